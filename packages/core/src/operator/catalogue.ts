import { invalid, show } from '../errors';
import { StoreSync } from '../limiter/store-sync';
import { PROCESSES } from '../limiter/traffic/process-reporter';
import { LIMITERS } from '../limiter/traffic/publisher';
import type { LimiterDescription, ProcessReport, RuleDescription } from '../limiter/traffic/types';
import type { StoreHandle } from '../model/store';
import type { QuotaPacks } from '../rules/quota-packs/types';
import { readNotices } from '../tables/notices';
import { Table } from '../tables/table';
import { StandIn } from './stand-in';
import type { PublishedLimiter, PublishedProcess } from './types';

/** Limiters of one name may differ in their rules. Those that were posted this close to the latest are in use. */
const IN_USE_MS = 600_000;
/** A busy process reports every second. */
const SILENT_AFTER_MS = 5000;

/** What the processes on a store have said about their limiters and themselves. This process speaks before each read. */
export class Catalogue {
  #nextRead: Promise<PublishedLimiter[]> | undefined;

  constructor(private readonly store: StoreHandle) {}

  async limiters(): Promise<PublishedLimiter[]> {
    await StoreSync.of(this.store).publisher.publishIfNew();
    // Those who ask together share one read, or a question about each limiter would read them all each time.
    return (this.#nextRead ??= Promise.resolve().then(() => {
      this.#nextRead = undefined;
      return readLimiters(this.store);
    }));
  }

  async processes(): Promise<PublishedProcess[]> {
    await StoreSync.of(this.store).publisher.publishIfNew();
    return readProcesses(this.store);
  }

  async standIn(id: string): Promise<StandIn> {
    const all = await this.limiters();
    const limiter = all.find((one) => one.id === id);
    if (limiter) return new StandIn(this.store, limiter);
    throw invalid('limiter', id, `Use the id of one that has published: ${show(all.map((one) => one.id))}.`);
  }

  async ledger(name: string): Promise<QuotaPacks> {
    const [standIn, rule] = await this.spenderOf(name);
    return standIn.ledgerOf(rule);
  }

  /** The limiter that has last published a rule which spends from the ledger, and that rule. */
  async spenderOf(ledger: string): Promise<[StandIn, RuleDescription]> {
    const limiters = (await this.limiters()).toSorted((a, b) => b.seenAt - a.seenAt);
    for (const limiter of limiters) {
      const rule = limiter.rules.find((one) => one.ledger === ledger);
      if (rule) return [new StandIn(this.store, limiter), rule];
    }
    const known = new Set(limiters.flatMap(({ rules }) => rules.flatMap((rule) => rule.ledger ?? [])));
    throw invalid(
      'ledger',
      ledger,
      `Use one that a published limiter spends from: ${show([...known].sort())}.`,
    );
  }
}

/** Newest first. */
async function read<Notice>(
  store: StoreHandle,
  { table, keepMs }: typeof LIMITERS,
): Promise<{ now: number; notices: (Notice & { seenAt: number })[] }> {
  const { now, notices: posted } = await readNotices<Notice | null>(new Table(store, table), keepMs);
  return { now, notices: posted.flatMap(([seenAt, notice]) => (notice ? { ...notice, seenAt } : [])) };
}

async function readLimiters(store: StoreHandle): Promise<PublishedLimiter[]> {
  const byId = new Map<string, PublishedLimiter>();
  for (const limiter of (await read<LimiterDescription>(store, LIMITERS)).notices) {
    const latest = byId.get(limiter.id);
    if (!latest) byId.set(limiter.id, limiter);
    if (!latest || latest.seenAt - limiter.seenAt > IN_USE_MS) continue;
    latest.rules.push(
      ...limiter.rules.filter(({ name }) => latest.rules.every((rule) => rule.name !== name)),
    );
    latest.attributes = [...new Set([...latest.attributes, ...limiter.attributes])];
    latest.clients ??= limiter.clients;
  }
  return [...byId.values()].sort((a, b) => a.name.localeCompare(b.name) || +a.shadow - +b.shadow);
}

async function readProcesses(store: StoreHandle): Promise<PublishedProcess[]> {
  const { now, notices } = await read<ProcessReport>(store, PROCESSES);
  const stateOf = ({ isBusy, outage, seenAt }: (typeof notices)[number]): PublishedProcess['state'] => {
    if (isBusy && now - seenAt > SILENT_AFTER_MS) return 'silent';
    if (outage && outage.endedAt === undefined) return 'outage';
    return isBusy ? 'busy' : 'idle';
  };
  const processes = notices.map((report) => ({ ...report, state: stateOf(report) }));
  return processes.sort((a, b) => a.host.localeCompare(b.host) || a.pid - b.pid || a.id.localeCompare(b.id));
}
