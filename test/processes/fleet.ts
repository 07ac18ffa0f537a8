import { Child } from '../support/child';
import { startRedis } from '../support/redis-server';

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

/** Runs a redis-server for the file, and gives a function that starts workers with one shared limiter. */
export function useFleet() {
  let redis: Awaited<ReturnType<typeof startRedis>>;
  const running: Child[] = [];

  beforeAll(async () => {
    redis = await startRedis();
  });
  afterEach(async () => {
    await Promise.all(running.splice(0).map((worker) => worker.kill()));
    await redis.command('FLUSHALL');
  });
  afterAll(() => redis.stop());

  /** `skews` are the errors of the workers' clocks, in ms. */
  return async (count: number, rules: RuleSpecs, skews: number[] = []): Promise<Child[]> => {
    const start = (index: number) =>
      new Child(require.resolve('./worker.cjs'), [redis.url, `${skews[index] ?? 0}`]);
    const workers = Array.from({ length: count }, (_, index) => start(index));
    running.push(...workers);
    await Promise.all(workers.map((worker) => worker.call('configure', 'api', rules)));
    return workers;
  };
}
