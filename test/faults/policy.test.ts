import {
  circuitBreaker,
  concurrency,
  createLimiter,
  quotaPacks,
  slidingWindow,
  StoreError,
} from '@headgate/core';
import { until } from '../support/until';
import { rateRules } from './programs/rules';
import { CUT_OFF, FROZEN, KILLED, OUT_OF_MEMORY, READ_ONLY, type Scene, startScene } from './support/faults';
import { everyRule, openStore, type Store, times } from './support/store';

type Limiter = ReturnType<typeof createLimiter>;

let scene: Scene;
let store: Store;
let untilUp: () => Promise<unknown>;

beforeEach(async () => {
  scene = await startScene();
  ({ store, untilUp } = openStore(scene.link.url));
  await createLimiter({ name: 'warm-up', store, limit: 1, window: '1h' }).consume('ann');
});

const limiterOf = (rules: any, options = {}) =>
  createLimiter({ name: 'api', store, by: 'user', rules, ...options });
const hourly = (options = {}) => slidingWindow({ limit: 1, window: '1h', ...options });

/** The verdicts on two calls in a row, both decided without Redis. The first one fails and keeps its permit. */
async function twoCalls(limiter: Limiter) {
  const first = await limiter.consume('ann');
  if (first.rules.rule?.state) await first.settle('failure');
  const second = await limiter.consume('ann');
  expect([first.degraded, second.degraded]).toEqual([true, true]);
  return [first, second].map(({ allowed, reason }) => (allowed ? 'allowed' : reason));
}

describe('onStoreError', () => {
  const ALLOW = ['allowed', 'allowed'];
  const DENY = ['store', 'store'];

  // Each rule lets one call pass.
  const RULES = [
    ...Object.keys(rateRules(1)).map((kind) => ({
      kind,
      make: (options: object) => rateRules(1, options)[kind],
      local: ['allowed', 'limit'],
      byDefault: 'local',
    })),
    {
      kind: 'breaker',
      make: (options: object) => circuitBreaker({ failures: 1, ...options }),
      local: ['allowed', 'circuit-open'],
      byDefault: 'local',
    },
    {
      kind: 'permits',
      make: (options: object) => concurrency({ limit: 1, ...options }),
      local: ['allowed', 'concurrency'],
      byDefault: 'deny',
    },
    {
      kind: 'packs',
      make: (options: object) =>
        quotaPacks({ name: 'credits', store, by: 'user', free: { limit: 1, per: 'day' }, ...options }),
      local: DENY,
      byDefault: 'deny',
    },
  ];
  const POLICIES = ['local', 'allow', 'deny'];

  test.each(RULES)("for $kind is the rule's own, else the limiter's, else $byDefault", async (rule) => {
    const verdicts = { local: rule.local, allow: ALLOW, deny: DENY };
    const option = (onStoreError?: string) => (onStoreError ? { onStoreError } : {});
    scene.link.cut();

    for (const own of [undefined, ...POLICIES]) {
      for (const limiters of [undefined, ...POLICIES]) {
        const name = `${own}-${limiters}`;
        const limiter = limiterOf({ rule: rule.make(option(own)) }, { name, ...option(limiters) });
        const expected = verdicts[own ?? limiters ?? rule.byDefault];
        expect({ own, limiters, got: await twoCalls(limiter) }).toEqual({ own, limiters, got: expected });
      }
    }
  });

  test('deny names its rules, asks for a retry in a second, and costs nothing under the local rules', async () => {
    const limiter = limiterOf({ hits: hourly(), permits: concurrency({ limit: 1 }) });
    scene.link.cut();

    for (let call = 0; call < 3; call++) {
      const decision = await limiter.consume('ann');
      expect(decision).toMatchObject({
        allowed: false,
        reason: 'store',
        deniedBy: ['permits'],
        retryAfterMs: 1000,
      });
    }
  });

  test("deny gives way to another rule's reason", async () => {
    const limiter = limiterOf({ permits: concurrency({ limit: 1 }), hits: hourly({ limit: 0 }) });
    scene.link.cut();

    expect(await limiter.consume('ann')).toMatchObject({ reason: 'cost', deniedBy: ['permits', 'hits'] });
  });

  test('deny does not make a shadow limiter refuse', async () => {
    const limiter = limiterOf({ hits: hourly() }, { shadow: true, onStoreError: 'deny' });
    scene.link.cut();

    expect(await limiter.consume('ann')).toMatchObject({ allowed: true, degraded: true, reason: 'store' });
  });

  test('local admits exactly the limit out of calls that were all waiting on Redis', async () => {
    const limiter = limiterOf(rateRules(5));
    scene.redis.freeze();

    const decisions = await times(50, () => limiter.consume('ann'));

    expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(5);
  });

  test('local counts are not forgotten between outages', async () => {
    const limiter = limiterOf({ hits: hourly() });
    scene.link.cut();
    expect(await twoCalls(limiter)).toEqual(['allowed', 'limit']);
    scene.link.restore();
    await untilUp();
    scene.link.cut();

    expect(await twoCalls(limiter)).toEqual(['limit', 'limit']);
  });
});

describe('what the process has seen stays in force during an outage', () => {
  const elsewhere = (rules: any) => limiterOf(rules, { store: openStore(scene.redis.url).store });

  test('a block that it set', async () => {
    const limiter = limiterOf({ hits: hourly() });
    await limiter.block('ann', '1h');
    scene.link.cut();

    expect(await twoCalls(limiter)).toEqual(['blocked', 'blocked']);
    expect(await limiter.consume('bob')).toMatchObject({ allowed: true, degraded: true });
  });

  test('a block that another process set', async () => {
    const limiter = limiterOf({ hits: hourly() });
    await elsewhere({ hits: hourly() }).block('ann', '1h');
    expect(await limiter.consume('ann')).toMatchObject({ reason: 'blocked', degraded: false });
    await takeDown(limiter);

    expect(await twoCalls(limiter)).toEqual(['blocked', 'blocked']);
  });

  test('a block for an offence, with the time that is left of it', async () => {
    const limiter = limiterOf({ hits: hourly({ blockFor: '1d' }) });
    await limiter.consume('ann');
    await limiter.consume('ann');
    await takeDown(limiter);

    const decision = await limiter.consume('ann');

    expect(decision).toMatchObject({ reason: 'blocked', degraded: true });
    expect(decision.retryAfterMs / 3_600_000).toBeCloseTo(24, 1);
  });

  test('but not a block that it has reset since', async () => {
    const limiter = limiterOf({ hits: hourly() });
    await limiter.block('ann', '1h');
    await limiter.consume('ann');
    await limiter.reset('ann');
    scene.link.cut();

    expect(await twoCalls(limiter)).toEqual(['allowed', 'limit']);
  });

  test('but not a block that Redis has shown to be lifted', async () => {
    const limiter = limiterOf({ hits: hourly({ limit: 5 }) });
    await limiter.block('ann', '1h');
    await elsewhere({ hits: hourly({ limit: 5 }) }).reset('ann');
    await until('the reset is seen', async () => (await limiter.consume('ann')).allowed);
    scene.link.cut();

    expect(await twoCalls(limiter)).toEqual(['allowed', 'allowed']);
  });

  const breaker = () => ({ breaker: circuitBreaker({ by: [], failures: 1, openFor: '1h' }) });

  test('a circuit that its own call opened', async () => {
    const limiter = limiterOf(breaker());
    await (await limiter.consume('ann')).settle('failure');
    scene.link.cut();

    expect(await twoCalls(limiter)).toEqual(['circuit-open', 'circuit-open']);
  });

  test('a circuit that another process opened', async () => {
    const limiter = limiterOf(breaker());
    await (await elsewhere(breaker()).consume('bob')).settle('failure');
    expect(await limiter.consume('bob')).toMatchObject({ reason: 'circuit-open', degraded: false });
    scene.link.cut();

    expect(await twoCalls(limiter)).toEqual(['circuit-open', 'circuit-open']);
  });

  /** Outlasts any refusal that is merely remembered from a moment ago. */
  async function takeDown(limiter: Limiter) {
    scene.link.cut();
    await until('calls are decided locally', async () => (await limiter.consume('ann')).degraded);
  }
});

describe('the methods that need Redis', () => {
  test.each([FROZEN, KILLED, CUT_OFF])('reject with StoreError when it is $name', async (fault) => {
    const { limiter, packs, grant } = everyRule(store, 5);
    await fault.begin(scene);

    for (const moment of ['as the outage begins', 'once it is known']) {
      const results = await Promise.allSettled([
        limiter.peek('ann'),
        limiter.reset('ann'),
        limiter.block('ann', '1h'),
        grant('ann'),
        packs.revoke('ann', 'purchase'),
        packs.balance('ann'),
      ]);
      const rejected = { status: 'rejected', reason: expect.any(StoreError) };
      expect({ moment, results }).toEqual({ moment, results: Array(6).fill(rejected) });
    }
  });

  test.each([OUT_OF_MEMORY, READ_ONLY])('do not report a write to a server that is $name', async (fault) => {
    const { limiter, grant } = everyRule(store, 5);
    await fault.begin(scene);

    await expect(grant('ann')).rejects.toThrow(StoreError);
    await expect(limiter.block('ann', '1h')).rejects.toThrow(StoreError);
  });
});

describe('a call that Redis admitted', () => {
  test.each([FROZEN, KILLED, OUT_OF_MEMORY, READ_ONLY])(
    'can be adjusted and settled when it is $name',
    async (fault) => {
      const { limiter, grant } = everyRule(store, 5);
      await grant('ann');
      const decisions = await times(2, () => limiter.consume('ann'));
      await fault.begin(scene);

      for (const decision of decisions) {
        await expect(decision.adjust(2)).resolves.toBeUndefined();
        await expect(decision.adjust(0)).resolves.toBeUndefined();
        await expect(decision.settle('failure')).resolves.toBeUndefined();
      }
    },
  );

  test("gives run() its work's result although Redis died meanwhile", async () => {
    const limiter = limiterOf({ permits: concurrency({ limit: 1 }) });
    await expect(limiter.run('ann', () => scene.redis.kill().then(() => 'done'))).resolves.toBe('done');
  });

  test('has its signal aborted when its permit cannot be renewed', async () => {
    const { signal } = await limiterOf({ permits: concurrency({ limit: 1, lease: '1s' }) }).consume('ann');
    expect(signal.aborted).toBe(false);
    scene.redis.freeze();

    await until('the signal aborts', () => signal.aborted, 5000);
  });

  test('keeps its permit through an outage that is shorter than the lease', async () => {
    const limiter = limiterOf({ permits: concurrency({ limit: 1, lease: '1h' }) });
    const holder = await limiter.consume('ann');
    scene.link.cut();
    await limiter.consume('bob');
    scene.link.restore();
    await untilUp();

    expect(holder.signal.aborted).toBe(false);
    expect(await limiter.consume('ann')).toMatchObject({ reason: 'concurrency', degraded: false });
    await holder.settle();
    expect(await limiter.consume('ann')).toMatchObject({ allowed: true, degraded: false });
  });

  test('has its signal aborted when a restart has lost its permit', async () => {
    const { signal } = await limiterOf({ permits: concurrency({ limit: 1, lease: '2s' }) }).consume('ann');
    await scene.redis.restart({ empty: true });

    await until('the signal aborts', () => signal.aborted, 6000);
  });
});
