import { Child } from '../../harness/child';
import type { Turn } from '../../harness/scenario';
import { Link } from '../latency/link';
import { type Call, type LimiterName, machineTime, type PlannedCall } from './limiters';
import type { MemberRequest } from './member';

/** Time for every member to read its plan before the first call is due. */
const LEAD_MS = 100;

export interface Fleet {
  /** Deals each plan's calls out to the members in turn, and gives what became of them. */
  run(...plans: PlannedCall[][]): Promise<Call[]>;
  end(): Promise<void>;
}

/** Starts processes that each open the limiter. They end with this one at the latest. */
export async function startFleet(turn: Turn, limiter: LimiterName, size: number): Promise<Fleet> {
  const members = Array.from(
    { length: size },
    () => new Child<MemberRequest, Call[]>(require.resolve('./member')),
  );
  async function run(...plans: PlannedCall[][]): Promise<Call[]> {
    const shares = members.map((_, own) =>
      plans.flatMap((plan) => plan.filter((_, call) => call % size === own)).sort((a, b) => a.atMs - b.atMs),
    );
    const startAt = machineTime() + LEAD_MS;
    const answers = members.map((member, own) => member.ask({ limiter, turn, startAt, plan: shares[own] }));
    return (await Promise.all(answers)).flat();
  }
  await run();
  return { run, end: async () => void (await Promise.all(members.map((member) => member.end()))) };
}

/** The same turn, with its servers at the far end of a link. */
export async function overLink(turn: Turn, roundTripMs: number): Promise<Turn> {
  const link = new Link();
  link.roundTripMs = roundTripMs;
  const servers = turn.servers.map(async (server) => ({
    ...server,
    url: await link.leadTo(server.url),
    announced: new URL(server.url).host,
  }));
  return { ...turn, servers: await Promise.all(servers) };
}

/** Evenly spaced calls. */
export function steady(perSecond: number, seconds: number, keyOf: (call: number) => string): PlannedCall[] {
  const length = Math.ceil(perSecond * seconds);
  return Array.from({ length }, (_, call) => ({ key: keyOf(call), atMs: (call * 1000) / perSecond }));
}

export function unwaitedPercent(calls: Call[]): number {
  return (100 * calls.filter(({ waited }) => !waited).length) / calls.length;
}
