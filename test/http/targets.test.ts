// `block`, `reset` and `peek` on a middleware's limiter.
import { circuitBreaker, ConfigError, createLimiter, fixedWindow } from '@headgate/core';
import { describeSites } from './site';

const NINE = { limit: 9, window: '1m' } as const;
const from = (address: string, user = '') => ({ 'X-Forwarded-For': address, 'X-User': user });

describeSites((site) => {
  beforeEach(() => {
    site.app.trust(1);
    site.authenticate();
  });

  describe.each(['key', 'ip', 'userOrIp'])('by %s', (by) => {
    test.each([
      ['2001:db8::1', '2001:db8::2'],
      ['2001:DB8::1/56', '2001:db8::2'],
      ['::ffff:192.0.2.1', '192.0.2.1'],
      [' 192.0.2.1:443', '64:ff9b::192.0.2.1'],
    ])('%j names the client at %s', async (typed, address) => {
      const { limiter } = site.guard({ ...NINE, by });
      await limiter.block(typed, '1h');
      expect(await site.statuses(from(address), from('198.51.100.7'))).toEqual([429, 200]);
      expect((await limiter.peek({ [by]: typed })).allowed).toBe(false);
      await limiter.reset({ [by]: typed });
      expect(await site.statuses(from(address))).toEqual([200]);
    });

    test.each(['198.51.100.0/24', '2001:db8::/32'])('the range %s is an error', async (range) => {
      await expect(site.guard({ ...NINE, by }).limiter.block(range, '1h')).rejects.toThrow(/Pass one client/);
    });
  });

  test('by userOrIp, a bare id is a user', async () => {
    await site.guard({ ...NINE, by: 'userOrIp' }).limiter.block(42, '1h');
    expect(await site.statuses(from('192.0.2.1', '42'), from('192.0.2.1'))).toEqual([429, 200]);
  });

  test("a ready limiter takes the middleware's ipv6Subnet, in direct calls too, and no second one", async () => {
    const limiter = createLimiter({ name: 'ready', store: site.world.store, limit: 1, window: '1m' });
    const { rateLimit } = site.kit.adapter;
    site.app.use(rateLimit({ limiter, ipv6Subnet: 64 }), site.ok);

    await limiter.block('2001:db8::1', '1h');
    await limiter.consume('2001:db8:0:1::1');
    const clients = ['2001:db8::2', '2001:db8:0:1::2', '2001:db8:0:2::2'];
    expect(await site.statuses(...clients.map((address) => from(address)))).toEqual([429, 429, 200]);
    expect(() => rateLimit({ limiter })).toThrow(/ipv6Subnet of 64/);
  });

  test("a keyGenerator's IPv6 address is a client, and its other keys stay apart", async () => {
    const { limiter } = site.guard({
      ...NINE,
      limit: 1,
      keyGenerator: site.header('X-Key'),
    });
    await limiter.block('2001:db8::1', '1h');
    const keys = [
      '2001:db8::2',
      '10.0.0.1:80',
      '10.0.0.1:81',
      '00:1a:2b:3c:4d:5e:6f:70',
      '00:1a:2b:3c:4d:5e:6f:71',
    ];
    expect(await site.statuses(...keys.map((key) => ({ 'X-Key': key })))).toEqual([429, 200, 200, 200, 200]);
  });

  const several = () => ({
    address: fixedWindow({ ...NINE, by: 'ip' }),
    user: fixedWindow({ ...NINE, by: 'user' }),
    route: fixedWindow({ ...NINE, by: 'route' }),
    all: fixedWindow({ ...NINE, by: [] }),
    upstream: circuitBreaker({ failures: 1, by: 'tenant' }),
  });
  const attributes = site.callback(({ req }) => ({
    tenant: 'acme',
    account: req.headers['x-user'],
    plan: 'free',
  }));

  test.each([
    ['the default key', () => NINE],
    ['a limit that is a function', () => ({ ...NINE, by: 'userOrIp', limit: () => 9, attributes })],
    ["an attribute of the program's", () => ({ ...NINE, by: 'account', attributes })],
    ['several rules', () => ({ rules: several(), attributes })],
  ])("with %s, a decision event's subject blocks that client and no other", async (_, options) => {
    const { limiter } = site.guard(options());
    const subjects: unknown[] = [];
    limiter.on('decision', (_: unknown, subject: unknown) => subjects.push(subject));
    const [ann, bob] = [from('2001:db8::1', 'ann'), from('192.0.2.2', 'bob')];
    await site.statuses(ann);

    await limiter.block(subjects[0], '1h');
    expect(await site.statuses(ann, bob)).toEqual([429, 200]);
    await limiter.reset(JSON.parse(JSON.stringify(subjects[0])));
    expect(await site.statuses(ann)).toEqual([200]);
  });

  test('a misspelled attribute is still an error', async () => {
    const { limiter } = site.guard({ rules: several(), attributes });
    await expect(limiter.reset({ ip: '192.0.2.1', usr: 'ann' })).rejects.toThrow(ConfigError);
  });
});
