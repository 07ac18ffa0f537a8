import {
  circuitBreaker,
  concurrency,
  createLimiter,
  fixedWindow,
  quotaPacks,
  redisStore,
  slidingCounter,
  slidingWindow,
  tokenBucket,
} from '@headgate/core';

/** Noon on a fixed day. The samples were saved with the clock at this time. */
export const SAVED_AT = Date.UTC(2027, 0, 15, 12);
export const LONG_SUBJECT = `{é}${'x'.repeat(100)}`;

/** Limiters that between them use every stored format. */
export function openLimiters(client) {
  const clock = { time: SAVED_AT };
  const store = redisStore(client, { timeout: '20s', now: () => clock.time });
  const limiter = (name, rules, options = {}) => createLimiter({ name, store, rules, ...options });
  const packs = quotaPacks({
    name: 'credits',
    store,
    by: 'key',
    secret: false,
    timeZone: 'Asia/Shanghai',
    free: { limit: 5, per: 'day' },
  });
  return {
    clock,
    store,
    packs,
    rates: limiter('rates', {
      fixed: fixedWindow({ limit: 100, window: '1h' }),
      aligned: fixedWindow({ limit: 100, window: '1h', align: 'clock' }),
      counter: slidingCounter({ limit: 100, window: '1h' }),
      bucket: tokenBucket({ capacity: 100, refill: 7, per: '1h' }),
      log: slidingWindow({ limit: 100, window: '1h' }),
    }),
    long: limiter('long', { log: slidingWindow({ limit: 1600, window: '1h' }) }),
    login: limiter(
      'login',
      { tries: fixedWindow({ limit: 1, window: '1s', blockFor: ['1m', '1h', '1d'] }) },
      { by: ['ip', 'username'] },
    ),
    trial: limiter('trial', { all: fixedWindow({ limit: 9, window: '1h', by: [] }) }, { shadow: true }),
    slots: limiter('slots', { slots: concurrency({ limit: 5, lease: '10m' }) }),
    upstream: limiter('upstream', { up: circuitBreaker({ by: 'key', failures: 2, probes: 2 }) }),
    spend: limiter('spend', { packs }),
  };
}

export const INTRUDER = { ip: '192.0.2.1', username: 'root' };

/** Leaves a sample of every format in Redis. Closing the store that it returns frees the permits. */
export async function writeSamples(client) {
  const { clock, store, packs, rates, long, login, trial, slots, upstream, spend } = openLimiters(client);
  const at = (offset) => (clock.time = SAVED_AT + offset);
  const fail = async (key) => (await upstream.consume(key)).settle('failure');

  for (let hit = 0; hit < 800; hit++) {
    at(-1_000_000 + hit * 1000);
    await long.consume('steady', { cost: 1 + (hit % 2) });
  }
  at(-600_000);
  await rates.consume('plain', { cost: 20 });
  at(-40_000);
  await fail('probing');
  await fail('probing');

  at(0);
  await rates.consume('plain', { cost: 3 });
  await rates.consume(LONG_SUBJECT, { cost: 4 });
  await (await rates.consume('overdrawn')).adjust(107);
  await rates.consume('cleared', { cost: 50 });
  await rates.reset('cleared');
  await login.consume(INTRUDER);
  await login.consume(INTRUDER);
  await trial.consume('anyone', { cost: 4 });
  await slots.consume('busy', { cost: { slots: 2 } });
  await slots.consume('busy');
  await fail('shaky');
  await fail('open');
  await fail('open');
  await (await upstream.consume('probing')).settle();
  await upstream.consume('probing');

  await spend.consume('visitor', { cost: 2 });
  await packs.grant('customer', { id: 'monthly', limit: 100, per: 'month', expiresAt: Date.UTC(2028, 0) });
  await packs.grant('customer', { id: 'top-up ✓', limit: 1e12, per: 'total', used: 7 });
  await packs.grant('customer', { id: 'later', limit: 30, per: 'day', startsAt: Date.UTC(2027, 1) });
  await packs.revoke('customer', 'refunded');
  await spend.consume('customer', { cost: 12 });
  for (let id = 0; id < 17; id++)
    await packs.grant('collector', { id, limit: 1, per: 'total', used: Number(id < 16) });
  return store;
}
