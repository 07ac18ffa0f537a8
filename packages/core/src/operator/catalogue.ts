// Reads what the processes on a store have said about their limiters and themselves.
import { PROCESSES } from '../limiter/traffic/process-reporter';
import { LIMITERS } from '../limiter/traffic/publisher';
import type { LimiterDescription, ProcessReport } from '../limiter/traffic/types';
import type { StoreHandle } from '../model/store';
import { readNotices } from '../tables/notices';
import { Table } from '../tables/table';
import type { PublishedLimiter, PublishedProcess } from './types';

/** Limiters of one name may differ in their rules. Those that were posted this close to the latest are in use. */
const IN_USE_MS = 600_000;
/** A busy process reports every second. */
const SILENT_AFTER_MS = 5000;

/** Newest first. */
async function read<Notice>(
  store: StoreHandle,
  { table, keepMs }: typeof LIMITERS,
): Promise<{ now: number; notices: (Notice & { seenAt: number })[] }> {
  const [now, json] = await new Table(store, table).send(readNotices(keepMs));
  const posted = (JSON.parse(json) as [number, Notice | null][]).sort(([a], [b]) => b - a);
  return { now, notices: posted.flatMap(([seenAt, notice]) => (notice ? { ...notice, seenAt } : [])) };
}

export async function readLimiters(store: StoreHandle): Promise<PublishedLimiter[]> {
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

export async function readProcesses(store: StoreHandle): Promise<PublishedProcess[]> {
  const { now, notices } = await read<ProcessReport>(store, PROCESSES);
  const stateOf = ({ isBusy, outage, seenAt }: (typeof notices)[number]): PublishedProcess['state'] => {
    if (isBusy && now - seenAt > SILENT_AFTER_MS) return 'silent';
    if (outage && outage.endedAt === undefined) return 'outage';
    return isBusy ? 'busy' : 'idle';
  };
  const processes = notices.map((report) => ({ ...report, state: stateOf(report) }));
  return processes.sort((a, b) => a.host.localeCompare(b.host) || a.pid - b.pid || a.id.localeCompare(b.id));
}
