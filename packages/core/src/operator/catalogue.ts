import { invalid, show } from '../errors';
import { StoreSync } from '../limiter/store-sync';
import { PROCESSES } from '../limiter/traffic/process-reporter';
import { LIMITERS } from '../limiter/traffic/publisher';
import type { LimiterDescription, ProcessReport } from '../limiter/traffic/types';
import { namespaceOf } from '../model/namespace';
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

/** A ledger, as the limiter that was the last to publish it has it. */
export interface PublishedLedger {
  readonly name: string;
  readonly by: string;
  readonly isSecret: boolean;
  readonly packs: QuotaPacks;
  readonly standIn: StandIn;
}

/** All limiters and the ledgers that they spend from, each by its namespace. */
export interface Published {
  readonly limiters: ReadonlyMap<string, StandIn>;
  readonly ledgers: ReadonlyMap<string, PublishedLedger>;
}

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

  async ledger(name: string): Promise<PublishedLedger> {
    const ledgers = [...(await this.all()).ledgers.values()];
    const ledger = ledgers.find((one) => one.name === name);
    if (ledger) return ledger;
    const known = ledgers.map((one) => one.name).sort();
    throw invalid('ledger', name, `Use one that a published limiter spends from: ${show(known)}.`);
  }

  async all(): Promise<Published> {
    const oldestFirst = (await this.limiters()).toSorted((a, b) => a.seenAt - b.seenAt);
    const standIns = oldestFirst.map((limiter) => new StandIn(this.store, limiter));
    const ledgers = new Map<string, PublishedLedger>();
    for (const standIn of standIns) {
      for (const rule of standIn.limiter.rules) {
        const {
          ledger: name,
          by: [by],
        } = rule;
        if (name === undefined) continue;
        const isSecret = standIn.secrets.settings.attributes[by] === true;
        ledgers.set(namespaceOf('packs', name, this.store), {
          name,
          by,
          isSecret,
          packs: standIn.ledgerOf(rule),
          standIn,
        });
      }
    }
    return { limiters: new Map(standIns.map((standIn) => [standIn.limiter.id, standIn])), ledgers };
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
    latest.secrets ??= limiter.secrets;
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
