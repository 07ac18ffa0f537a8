import { describeStores } from '../support/stores';
import { openConsole } from './support';

const KEY = 'sk_live_0123456789abcdefghijklmnopqrstuv';
const FIRST = { ledger: 'credits', days: 3, offsets: { statements: 0, history: 0 } };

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
      history: { total: 2 },
    });
    expect(JSON.stringify(subject) + text).not.toContain(KEY);
    for (const bad of [{ days: 401 }, { by: 'route' }, { ledger: 'other' }, { subject: {} }])
      expect((await client.send('account', { ...FIRST, subject, ...bad })).status).toBe(400);
  });
});
