import { ConfigError } from '@headgate/core';
import { catchWarnings, describeSites, subjectsOf } from './site';

const ONE = { limit: 1, window: '1m' };
const from = (address: string) => ({ 'X-Forwarded-For': address });

describeSites((site) => {
  const isExpress = site.kit.name.startsWith('Express');

  async function expectRefusedSetUp(headers: Record<string, string>, message: RegExp) {
    expect(await site.statuses(headers)).toEqual([500]);
    expect(site.app.errors.at(-1)).toBeInstanceOf(ConfigError);
    expect(site.app.errors.at(-1).message).toMatch(message);
  }
  const namesSetting = new RegExp(site.kit.proxySetting);

  /** Makes the test's loopback connections report another peer. */
  function connectFrom(value: string) {
    site.app.use(
      site.kit.handler((io) => {
        Object.defineProperty(io.req.socket, 'remoteAddress', { value, configurable: true });
        return io.next();
      }),
    );
  }

  if (site.has('connection'))
    describe('a set-up that would merge clients', () => {
      test.each([
        '127.0.0.1',
        '::1',
        '::ffff:10.0.0.2',
        '172.17.0.1',
        '100.64.0.1',
        '169.254.1.1',
        'fd00::2',
      ])('an untrusted proxy at %s is an error', async (peer) => {
        connectFrom(peer);
        site.guard(ONE);
        await expectRefusedSetUp(from('192.0.2.1'), namesSetting);
        expect(await site.statuses('/')).toEqual([200]);
      });

      test.each([
        ['X-Real-IP', '192.0.2.1'],
        ['CF-Connecting-IP', '192.0.2.1'],
        ['Forwarded', 'for="[2001:db8::1]:80";proto=https, for=10.0.0.1'],
      ])('a trusted proxy that sends only %s is an error', async (name, value) => {
        site.app.trust(1);
        site.guard(ONE);
        await expectRefusedSetUp({ [name]: value }, new RegExp(`read ${name} in an "ip" callback`, 'i'));
      });

      test('trusting one of two proxies is an error', async () => {
        site.app.trust(1);
        site.guard(ONE);
        await expectRefusedSetUp(from('192.0.2.1, 10.0.0.2'), namesSetting);
      });

      test('a keyGenerator that returns the address is checked too', async () => {
        site.guard({ ...ONE, keyGenerator: site.callback(({ ip }) => ip) });
        await expectRefusedSetUp(from('192.0.2.1'), namesSetting);
      });

      test("an ip callback that returns the socket's address opts out", async () => {
        site.guard({ ...ONE, ip: site.callback(({ req }) => req.socket.remoteAddress) });
        expect(await site.statuses(from('192.0.2.1'), from('192.0.2.2'))).toEqual([200, 429]);
      });

      test('a public peer may write any header: it is ignored, and the app is warned once', async () => {
        const warn = catchWarnings();
        connectFrom('198.51.100.7');
        site.guard(ONE);
        expect(await site.statuses('/')).toEqual([200]);
        expect(warn).not.toHaveBeenCalled();
        expect(await site.statuses(from('192.0.2.1'), { 'X-Real-IP': '10.0.0.1' })).toEqual([429, 429]);
        expect(warn.mock.calls).toEqual([[expect.stringMatching(namesSetting), expect.anything()]]);
      });

      test('a CDN in front of the trusted proxy causes a warning', async () => {
        const warn = catchWarnings();
        site.app.trust(1);
        site.guard(ONE);
        await site.statuses(from('192.0.2.1, 198.51.100.7'));
        expect(warn).not.toHaveBeenCalled();
        await site.statuses({ ...from('192.0.2.1, 198.51.100.7'), 'CF-Connecting-IP': '192.0.2.1' });
        expect(warn.mock.calls).toEqual([[expect.stringContaining('cf-connecting-ip'), expect.anything()]]);
      });
    });

  describe('a set-up that would split a client', () => {
    if (site.has('proxy setting'))
      test.each(['all', Infinity, 20] as const)('trusting %s hops is an error', async (hops) => {
        site.app.trust(hops);
        site.guard(ONE);
        await expectRefusedSetUp(from('192.0.2.1'), namesSetting);
        await expectRefusedSetUp({}, namesSetting);
      });

    test('trusting more hops than a client came through is an error', async () => {
      site.app.trust(3);
      site.guard(ONE);
      await expectRefusedSetUp(
        from('192.0.2.1, 10.0.0.2'),
        /trusts 3 proxy hops, but a request came through 2/,
      );
    });

    if (site.has('proxy setting'))
      test('trusting every hop does not matter to a limiter that needs no address', async () => {
        site.app.trust('all');
        site.guard({ limit: () => 1, window: '1m', keyGenerator: () => 'k' });
        expect(await site.statuses('/', '/')).toEqual([200, 429]);
      });
  });

  test('two proxies serve clients, inside callers and health checks', async () => {
    site.app.trust(2);
    const subjects = subjectsOf(site.guard({ ...ONE, by: 'ip' }));
    await site.statuses(
      { ...from('10.9.9.9, 192.0.2.1, 10.0.0.2'), 'X-Real-IP': '10.0.0.2' },
      { ...from('10.0.0.7, 10.0.0.2'), 'X-Real-IP': '10.0.0.2' },
      from('10.0.0.8'),
      {},
    );
    expect(subjects.map(({ ip }) => ip)).toEqual(['192.0.2.1', '10.0.0.7', '10.0.0.8', '127.0.0.1']);
  });

  test("the ip callback's result is treated alike, and the framework's address stands in for none", async () => {
    site.app.trust(1);
    const subjects = subjectsOf(
      site.guard({ ...ONE, ip: site.callback(async ({ req }) => req.headers['x-client']) }),
    );
    await site.statuses({ 'X-Client': '192.0.2.9:80' }, { 'X-Client': 'unknown' }, from('192.0.2.1'));
    expect(subjects.map(({ key }) => key)).toEqual(['192.0.2.9', '127.0.0.1', '192.0.2.1']);
  });

  if (site.has('proxy setting'))
    test('an app with an ip callback may trust every hop, but never falls back to a forged address', async () => {
      site.app.trust('all');
      site.guard({ ...ONE, ip: site.header('X-Client') });
      expect(await site.statuses({ 'X-Client': '192.0.2.9', ...from('192.0.2.1') }, {})).toEqual([200, 200]);
      await expectRefusedSetUp(from('192.0.2.1'), namesSetting);
    });

  if (isExpress) {
    test("'trust proxy' as the text '1' is an error", async () => {
      site.app.native.set('trust proxy', '1');
      site.guard(ONE);
      await expectRefusedSetUp({}, /is the text '1'/);
    });

    test('trusting another subnet than the proxy is in is an error', async () => {
      site.app.native.set('trust proxy', '10.0.0.0/8');
      site.guard(ONE);
      await expectRefusedSetUp(from('192.0.2.1'), namesSetting);
    });
  } else if (site.kit.name.startsWith('Koa')) {
    test("maxIpsCount works as the text '1', but proxy as the text 'false' is an error", async () => {
      Object.assign(site.app.native, { proxy: true, maxIpsCount: '1' });
      site.guard(ONE);
      expect(await site.statuses(from('192.0.2.1'), from('192.0.2.2'))).toEqual([200, 200]);
      site.app.native.proxy = 'false';
      await expectRefusedSetUp({}, /is the text 'false'/);
    });

    test.each([
      ['X-Real-IP', ''],
      ['Forwarded', 'proto=https;for='],
    ])('proxyIpHeader may be %s', async (proxyIpHeader, prefix) => {
      Object.assign(site.app.native, { proxy: true, maxIpsCount: 1, proxyIpHeader });
      site.guard(ONE);
      const clients = [1, 2, 1].map((host) => ({ [proxyIpHeader]: `${prefix}192.0.2.${host}` }));
      expect(await site.statuses(...clients)).toEqual([200, 200, 429]);
    });
  }
});
