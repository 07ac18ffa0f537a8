// Random set-ups of express-rate-limit, and random traffic for them.
import fc from 'fast-check';

/** Stands for a callback, so that a failing scenario can be printed. */
const callback = (name: keyof typeof CALLBACKS) => ({ callback: name });

export const CALLBACKS = {
  limitByPlan: (req: any) => (req.get('x-user') === 'ann' ? 3 : 1),
  noneOrAll: (req: any) => (req.get('x-user') === 'ann' ? Infinity : 0),
  laterLimitInText: async () => '2',
  user: (req: any) => req.get('x-user') ?? 'guest',
  laterUserAndPath: async (req: any) => `${req.get('x-user')} ${req.path}`,
  address: (req: any) => req.ip,
  isBob: (req: any) => req.get('x-user') === 'bob',
  laterIsMissing: async (req: any) => req.path === '/status/404',
  isBelow500: (_req: any, res: any) => res.statusCode < 500,
  laterIs200: async (_req: any, res: any) => res.statusCode === 200,
  messageWithInfo: (req: any) => ({ error: 'slow down', used: req.rateLimit?.used }),
  laterMessage: async () => '<p>Slow down</p>',
  messageThatAnswers: (_req: any, res: any) => void res.end('answered'),
  fails: () => Promise.reject(new Error('The callback failed')),
  subnetByUser: (req: any) => (req.get('x-user') === 'ann' ? 64 : 48),
  laterSeconds: async () => 7,
  policyByUser: async (req: any) => `plan-${req.get('x-user')}`,
  answers: (req: any, res: any, _next: any, options: any) => {
    const { resetTime, current } = req[options.requestPropertyName];
    res.status(options.statusCode).json({ message: options.message, resetTime, current });
  },
  letsIn: (_req: any, _res: any, next: any) => next(),
  passesError: (_req: any, _res: any, next: any) => next(new Error('Refused')),
  throws: () => {
    throw new Error('The handler failed');
  },
  showsCount: (req: any, res: any, _next: any, options: any) => {
    const key = options.keyGenerator(req, res);
    void Promise.resolve(key).then((key) => options.store.get(key).then((count: any) => res.json(count)));
  },
};

const of = fc.constantFrom as (...values: any[]) => fc.Arbitrary<any>;
/** Leaves an option out in about `share` of the set-ups. */
const unset = (share: number, arbitrary: fc.Arbitrary<any>) =>
  fc.oneof({ arbitrary: of(undefined), weight: share * 10 }, { arbitrary, weight: 10 - share * 10 });

const limits = of(
  ...[0, 1, 1, 2, 3, '2', 1.5, -1, 1e15, Infinity],
  ...(['limitByPlan', 'noneOrAll', 'laterLimitInText'] as const).map(callback),
);

const optionsOf7 = {
  windowMs: unset(0.2, of(1000, 1500, 59_999, 90_000, 900_000, 3_600_000, 9e6, 864e5, 7 * 864e5)),
  limit: unset(0.5, limits),
  max: unset(0.2, limits),
  message: unset(
    0.4,
    of(
      ...['Wait', '', { error: 'slow down' }, ['a'], null],
      ...(['messageWithInfo', 'laterMessage', 'messageThatAnswers'] as const).map(callback),
    ),
  ),
  statusCode: unset(0.7, of(200, 403, 503)),
  legacyHeaders: unset(0.4, fc.boolean()),
  headers: unset(0.8, fc.boolean()),
  standardHeaders: unset(0.2, of(true, false, 'draft-6', 'draft-7', 'draft-8', 'draft-8')),
  identifier: unset(0.7, of('api', callback('policyByUser'))),
  requestPropertyName: unset(0.8, of('quota')),
  keyGenerator: unset(0.6, of(...(['user', 'laterUserAndPath', 'address'] as const).map(callback))),
  skip: unset(0.7, of(callback('isBob'), callback('laterIsMissing'))),
  skipFailedRequests: unset(0.6, fc.boolean()),
  skipSuccessfulRequests: unset(0.6, fc.boolean()),
  requestWasSuccessful: unset(0.6, of(callback('isBelow500'), callback('laterIs200'))),
  handler: unset(
    0.5,
    of(...(['answers', 'answers', 'letsIn', 'passesError', 'throws', 'showsCount'] as const).map(callback)),
  ),
  passOnStoreError: unset(0.8, fc.boolean()),
};

const optionsOf8 = {
  ...optionsOf7,
  // In version 7 this would be an unhandled rejection.
  message: fc.oneof(
    { arbitrary: optionsOf7.message, weight: 9 },
    { arbitrary: of(callback('fails')), weight: 1 },
  ),
  ipv6Subnet: unset(0.5, of(32, 64, false, callback('subnetByUser'))),
  retryAfter: unset(0.7, of(0, 30, callback('laterSeconds'))),
};

const ADDRESSES = ['192.0.2.1', '192.0.2.2', '2001:db8:0:1::1', '2001:db8:0:1::2', '2001:db8:0:2::1'];
const PATHS = ['/status/200', '/status/200', '/status/302', '/status/404', '/throws', '/breaks', '/hangs'];

const request = fc.record({
  path: of(...PATHS),
  address: unset(0.5, of(...ADDRESSES)),
  user: unset(0.5, of('ann', 'bob')),
});

const step = fc.oneof(
  { weight: 12, arbitrary: fc.record({ request }) },
  { weight: 2, arbitrary: fc.record({ waitMs: of(1, 499, 1000, 30_000) }) },
  // To just before, exactly at and just after the end of a window that starts now.
  { weight: 1, arbitrary: fc.record({ waitWindowAnd: of(-1, 0, 1) }) },
  {
    weight: 2,
    arbitrary: fc.record({
      method: of('getKey', 'getKey', 'resetKey'),
      key: of('127.0.0.1', '192.0.2.1', '2001:db8::/56', 'ann', 'guest'),
    }),
  },
);

export type Scenario = { limiters: Record<string, any>[]; steps: Record<string, any>[] };

export function scenarios(version: 7 | 8): fc.Arbitrary<Scenario> {
  return fc.record({
    limiters: fc.array(fc.record(version === 7 ? optionsOf7 : optionsOf8), { minLength: 1, maxLength: 2 }),
    steps: fc.array(step, { minLength: 12, maxLength: 20 }),
  });
}
