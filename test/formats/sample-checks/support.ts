import { createLimiter } from '@headgate/core';
import type { Program } from '../run-sample';

export interface SetUp {
  /** What the sample declares, beside or in place of `DECLARED`. */
  declared?: Record<string, unknown>;
  /** Text to replace in it, such as a port. The address of a single Redis is always replaced. */
  replace?: Record<string, unknown>;
  /** The samples that it continues. */
  after?: string[];
}

/** Runs a sample, and checks that it does what its page said. */
export type Check = (run: (setUp?: SetUp) => Promise<Program>, redisUrl: string) => unknown;

const answer = (_req: unknown, res: any) => res.send('done');

/** What the samples declare and leave to their reader. */
export const DECLARED = {
  authenticate(req: any, res: any, next: any) {
    req.user = res.locals.account = { id: 'u1', plan: 'free' };
    next();
  },
  adminOf: async (req: any) => req.get('X-Admin') && { email: 'ops@example.com' },
  verifySignature: (_req: unknown, _res: unknown, next: any) => next(),
  createLink: answer,
  showUser: answer,
  buildReport: async () => 'report',
  buildExport: async () => 'export',
  resize: async () => 'image',
  search: async () => ['found'],
  answer: async () => ({ text: 'hi', tokens: 120 }),
  complete: async () => ({ text: 'hi', tokens: 120 }),
  translate: async () => ({ text: 'hallo', words: 7 }),
  passwordIsRight: async (_username: string, password: string) => password === 'right',
  fetch: async () => Response.json({ found: true }),
  async *generate() {
    yield 'hi';
  },
};

/** The check for a sample that needs nothing set up first. */
export function ran(check: (program: Program) => unknown, setUp?: SetUp): Check {
  return async (run) => check(await run(setUp));
}

/** Sends a request until it is refused, and checks how many passed. It returns the refusal. */
export async function expectToPass(count: number, send: () => PromiseLike<any>, status = 200) {
  const responses = [];
  while (responses.length <= count) responses.push(await send());
  expect(responses.map((each) => each.status ?? each.statusCode)).toEqual([
    ...Array(count).fill(status),
    429,
  ]);
  return responses.at(-1);
}

export async function expectRedisToDecide({ values: { store } }: Program): Promise<void> {
  const limiter = createLimiter({ name: 'api', store, limit: 2, window: '1m' });
  expect(await limiter.consume('u1')).toMatchObject({ degraded: false, remaining: 1 });
}
