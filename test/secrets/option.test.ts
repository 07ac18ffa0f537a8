import { ConfigError, fixedWindow, quotaPacks } from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import { rateLimit } from '@headgate/express';
import { rateLimit as compat } from '@headgate/express/compat';
import { exported } from '../conformance/packs/support';
import { describeStores } from '../support/stores';
import { API, FINGERPRINT, KEY } from './support';

const hourly = (options = {}) => fixedWindow({ limit: 1, window: '1h', ...options });
const HIDDEN = expect.stringMatching(/^…(.{4})?#[\w-]{22}$/);

describeStores((world) => {
  async function listed(limiter, subject) {
    await limiter.consume(subject);
    return Object.values((await limiter.top('allowed'))[0].subject)[0];
  }

  test.each([
    ...[
      'apiKey',
      'X-API-Key',
      'access_token',
      'clientSecret',
      'password',
      'Authorization',
      'sessionCookie',
    ].map((by) => [by, 'abc', undefined, true]),
    ...['tokens', 'tokenType', 'session', 'user'].map((by) => [by, KEY, undefined, false]),
    ['key', 'k'.repeat(19), undefined, false],
    ['key', 'k'.repeat(20), undefined, true],
    ['key', '2001:db8:1234:5600::/56', undefined, false],
    ['key', '::ffff:198.51.100.207', undefined, false],
    ['email', 'bob@example.com', ['email'], true],
    ['apiKey', KEY, ['email'], true],
    ['userOrIp', 'user:bob', ['user'], true],
    ['key', '198.51.100.7', ['ip'], true],
    ['apiKey', KEY, false, false],
    ['key', KEY, false, false],
  ] as any[])('by %s, %s with secret: %j is secret: %s', async (by, value, secret, isSecret) => {
    const limiter = world.limiter({ rate: hourly() }, { by, secret });
    expect(await listed(limiter, value)).toEqual(isSecret ? HIDDEN : value);
    expect((await limiter.consume({ [by]: value })).reason).toBe('limit');
  });

  test('only the fingerprint of a long secret shows its end', async () => {
    const limiter = world.limiter({ rate: hourly() }, { by: 'token' });
    const matchOf = async (token) => (await limiter.override({ token }, { block: true })).match.token;
    expect([await matchOf(KEY), await matchOf('hunter2')]).toEqual([
      FINGERPRINT,
      expect.stringMatching(/^…#/),
    ]);
  });

  test('a middleware and the compat entry take the option', async () => {
    const { store } = world;
    const main = rateLimit({ name: 'main', store, limit: 1, window: '1h', secret: false });
    expect(await listed(main.limiter, KEY)).toBe(KEY);
    expect(await listed(compat({ name: 'usual', store }).limiter, KEY)).toEqual(FINGERPRINT);
    expect(await listed(compat({ name: 'all', store, secret: ['key'] }).limiter, 'ann')).toEqual(HIDDEN);
  });

  test('a ban by fingerprint holds in a process that keeps nothing secret, and the other way round', async () => {
    const [hashing, plain] = [undefined, false as const].map((secret) =>
      world.limiter({ rate: hourly() }, { by: 'apiKey', secret, store: world.peer() }),
    );
    await hashing.override({ apiKey: 'one' }, { block: true });
    await plain.override({ apiKey: 'two' }, { block: true });
    await hashing.overrides();
    for (const limiter of [hashing, plain]) {
      const reasons = ['one', 'two', 'three'].map(async (key) => (await limiter.peek(key)).reason);
      expect(await Promise.all(reasons)).toEqual(['blocked', 'blocked', undefined]);
    }
  });

  test('a note keeps all but the secret that its change is about', async () => {
    const limiter = world.limiter({ rate: hourly() }, { by: 'apiKey' });
    const { match, note } = await limiter.override(
      { apiKey: KEY },
      { block: true, note: `${KEY}, not sk_live_other` },
    );
    expect(note).toBe(`${match.apiKey}, not sk_live_other`);
  });

  test.each([[true], ['email'], [['']], [[7]]])('secret: %j is refused', (secret: any) => {
    expect(() => world.limiter({ rate: hourly() }, { secret })).toThrow(/Invalid secret.*\['email'\]/);
  });

  describe('a ledger', () => {
    test.each(['key', 'apiKey'])('by %s must say whether it is secret', (by) => {
      expect(() => quotaPacks({ name: 'credits', store: world.store, by })).toThrow(
        /secret: true.*secret: false/,
      );
    });

    test('that would store a secret of its limiter whole is refused', () => {
      const packs = quotaPacks({ name: 'credits', store: world.store, by: 'email' });
      expect(() => world.limiter({ packs }, { secret: ['email'] })).toThrow(
        /'email' is secret.*secret: true/,
      );
    });

    test.each([
      ['org', true, FINGERPRINT],
      ['apiKey', false, KEY],
    ])(
      'by %s with secret: %s decides for its limiter, so a top subject leads to its account',
      async (by, secret, shown) => {
        const packs = world.packs({ by, secret, free: { limit: 5, per: 'day' } });
        const account: any = await listed(world.limiter({ rate: hourly(), packs }, { by }), KEY);
        const operator = createOperator(world.peer());
        await operator.grant('credits', account, { id: 'gift', limit: 10, per: 'total' });
        expect([account, (await packs.balance(KEY)).remaining]).toEqual([shown, 14]);
        expect((await operator.inspect(API, { [by]: account })).reason).toBe('limit');
      },
    );

    test('becomes secret by export and import', async () => {
      const whole = world.packs({ by: 'apiKey', secret: false });
      const hashed = world.packs({ name: 'hashed', by: 'apiKey', secret: true });
      const accounts = [KEY, KEY.repeat(4)];
      for (const account of accounts) await whole.grant(account, { id: 'paid', limit: 10, per: 'total' });
      await hashed.import(whole.export());
      for (const account of accounts) expect((await hashed.balance(account)).remaining).toBe(10);
      expect(JSON.stringify(await exported(hashed))).not.toContain(KEY);
    });
  });

  test('no error quotes a secret', async () => {
    const packs = world.packs({ by: 'apiKey', secret: true });
    const limiter: any = world.limiter({ rate: hourly() }, { by: ['apiKey', 'route'] });
    const record: any = { version: 1, account: KEY, owed: -1, packs: [], free: [], endedIds: [] };
    const mistakes = [
      limiter.consume(KEY),
      limiter.consume({ apiKey: [KEY, KEY], route: 'GET /' }),
      limiter.peek({ apiKey: KEY }),
      limiter.override(KEY, { block: true }),
      limiter.override({ apiKey: { value: KEY } }, { block: true }),
      packs.balance({ apiKey: KEY } as any),
      packs.import([record]),
      packs.import([JSON.stringify(record)] as any),
      world.packs({ by: 'userOrIp', secret: true }).balance(KEY),
    ];
    for (const error of await Promise.all(mistakes.map((mistake) => mistake.catch((error) => error)))) {
      expect(error).toBeInstanceOf(ConfigError);
      expect(error.message).not.toContain('Zq8Lm2');
    }
  });
});
