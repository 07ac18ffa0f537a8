import { Child } from '../support/child';
import { startCluster } from '../support/cluster';
import { type RedisServer, startRedis } from '../support/redis-server';

/** Rules by name, each as the name of its factory and the options for it. */
export type RuleSpecs = Record<string, [factory: string, options: object]>;

/** A worker's account of one decision. `ticket` names it in later jobs, and `at` is the true time. */
export interface Verdict {
  ticket: number;
  allowed: boolean;
  reason?: string;
  retryAfterMs: number;
  at: number;
}

export const consume = (worker: Child, options?: object) => worker.call<Verdict>('consume', options);

/** How many calls are allowed when every worker makes `rounds` times `width` at once. */
export async function race(workers: Child[], rounds: number, width: number): Promise<number> {
  const counts = await Promise.all(workers.map((worker) => worker.call<number>('race', rounds, width)));
  return counts.reduce((total, count) => total + count);
}

/** The calls that a job had allowed, and how many of those came from allotments. */
export interface Tally {
  allowed: number;
  allotted: number;
}

/** Has every worker do a job at once, and adds up their tallies. */
export async function sumOver(workers: Child[], job: string): Promise<Tally> {
  const tallies = await Promise.all(workers.map((worker) => worker.call<Tally>(job)));
  const total = (field: keyof Tally) => tallies.reduce((sum, tally) => sum + tally[field], 0);
  return { allowed: total('allowed'), allotted: total('allotted') };
}

/** Runs Redis for the file or group, and gives a function that starts workers with one shared limiter. It has the `servers`. */
export function useFleet({ cluster = false, timeout = '20s' } = {}) {
  const servers: RedisServer[] = [];
  const running: Child[] = [];

  beforeAll(async () => {
    servers.push(...(cluster ? (await startCluster()).nodes : [await startRedis()]));
  });
  afterEach(async () => {
    await Promise.all(running.splice(0).map((worker) => worker.kill()));
    await Promise.all(servers.map((server) => server.command('FLUSHALL')));
  });
  afterAll(() => Promise.all(servers.map((server) => server.stop())));

  /** `skews` are the errors of the workers' clocks, in ms. */
  const startWorkers = async (count: number, rules: RuleSpecs, skews: number[] = []): Promise<Child[]> => {
    const start = (index: number) =>
      new Child(require.resolve('./worker.cjs'), [
        JSON.stringify({ url: servers[0].url, skew: skews[index] ?? 0, cluster, timeout }),
      ]);
    const workers = Array.from({ length: count }, (_, index) => start(index));
    running.push(...workers);
    await Promise.all(workers.map((worker) => worker.call('configure', 'api', rules)));
    return workers;
  };
  return Object.assign(startWorkers, { servers });
}
