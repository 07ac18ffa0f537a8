import { createLimiter, quotaPacks } from '@headgate/core';
import { FakeClock } from '../support/clock';
import { describeStores, useRedis } from '../support/stores';
import { openConsole } from './support';

const KEY = 'sk_live_0123456789abcdefghijklmnopqrstuv';
const FIRST = { ledger: 'credits', days: 3, offset: 0 };

describeStores((world) => {
  test('a secret account opens by the fingerprint that a look-up gives, and its value stays out', async () => {
    const credits = world.packs({ by: 'apiKey', secret: true, labels: [], history: 5 });
    const limiter = world.limiter({ credits }, { by: 'apiKey' });
    await credits.grant(KEY, { id: 'plan', limit: 100, per: 'month' });
    await limiter.consume(KEY, { cost: 7 });
    await limiter.top('allowed');
    const client = await openConsole({ store: world.store, readOnly: true });
    const [{ inspection }] = await client.call('inspect', { subject: { apiKey: KEY } });
    const { subject } = inspection.rules[0];
    const { data, text } = await client.send('account', { ...FIRST, subject });
    expect(data).toMatchObject({
      balance: { remaining: 93 },
      usage: { days: [{ day: '2024-01-08', used: 0 }, { used: 0 }, { day: '2024-01-10', used: 7 }] },
      history: { entries: [{ seq: 2 }, { seq: 1 }], hasOlder: false },
    });
    expect(JSON.stringify(subject) + text).not.toContain(KEY);
    for (const bad of [{ days: 401 }, { by: 'route' }, { ledger: 'other' }, { subject: {} }])
      expect((await client.send('account', { ...FIRST, subject, ...bad })).status).toBe(400);
  });
});

describe('in Redis', () => {
  const redis = useRedis();

  test('the screen reads no more of a long history than it shows', async () => {
    const store = redis.backend(new FakeClock().now)();
    const free = { limit: 5000, per: 'day' } as const;
    const credits = quotaPacks({ name: 'credits', store, by: 'org', free, labels: [], history: 10_000 });
    const limiter = createLimiter({ name: 'api', store, by: 'org', rules: { credits } });
    await Promise.all(Array.from({ length: 3000 }, () => limiter.consume('acme')));
    await limiter.top('allowed');
    const client = await openConsole({ store });
    const [{ inspection }] = await client.call('inspect', { subject: { org: 'acme' } });
    await redis.command('CONFIG', 'RESETSTAT');
    const { history, usage } = await client.call('account', {
      ...FIRST,
      subject: inspection.rules[0].subject,
    });
    const stats = `${await redis.command('INFO', 'all')}`;
    await store.close();
    expect([history.entries.length, history.hasOlder, usage.days[2].used]).toEqual([10, true, 3000]);
    // The one scan is for the statements.
    expect(stats).toContain('cmdstat_hscan:calls=1,');
    expect(Number(/total_net_output_bytes:(\d+)/.exec(stats)[1])).toBeLessThan(20_000);
  });
});
