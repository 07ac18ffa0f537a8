import { circuitBreaker, concurrency, fixedWindow, slidingWindow, tokenBucket } from '@headgate/core';
import { describeSites } from './site';

const TEN = { limit: 10, window: '1m' };

describeSites((site) => {
  // NestJS gives no way here to turn off Express's own header, with which Node 20 drops cookies by itself.
  if (site.has('sockets') && !site.kit.name.startsWith('Nest on Express'))
    test('a proxy that passes on a list of headers keeps all its cookies', async () => {
      site.app.native.disable?.('x-powered-by');
      const list = ['Set-Cookie', 'a=1', 'set-cookie', 'b=2'];
      site.guard({ limit: 5, window: '1m' }, ({ res }) => void res.writeHead(200, list).end());
      const { headers } = await site.get();
      expect([headers['set-cookie'], headers.ratelimit]).toEqual([['a=1', 'b=2'], '"api";r=4;t=60']);
    });

  const { world, kit } = site;

  async function fields(path?: string) {
    const { headers } = await site.get(path);
    return [headers['ratelimit-policy'], headers.ratelimit];
  }

  async function legacyFields() {
    const { headers } = await site.get();
    return [headers['x-ratelimit-limit'], headers['x-ratelimit-remaining']];
  }

  test('packs without a ceiling are left out, in the legacy fields too', async () => {
    const metered = world.packs();
    site.guard({ rules: { metered }, keyGenerator: () => 'a', legacyHeaders: true });
    await metered.grant('a', { id: 'metered', limit: Infinity, per: 'month' });
    expect(await site.statuses('/')).toEqual([200]);
    expect([...(await fields()), ...(await legacyFields())]).toEqual(Array(4).fill(undefined));
  });

  test('each kind of rule is described, but for breakers and counts shared by everybody', async () => {
    site.guard({
      rules: {
        default: slidingWindow(TEN),
        burst: tokenBucket({ capacity: 10, refill: 2, per: '3s' }),
        slots: concurrency({ limit: 3 }),
        daily: world.packs({ free: { limit: 20, per: 'day' } }),
        total: fixedWindow({ ...TEN, by: [] }),
        db: circuitBreaker({ by: 'key' }),
      },
    });
    expect(await fields()).toEqual([
      '"api";q=10;w=60, "api.burst";q=10;w=15, "api.slots";q=3;qu="concurrent-requests", "api.daily";q=20',
      '"api";r=9;t=60, "api.burst";r=9;t=2, "api.slots";r=2, "api.daily";r=19;t=86400',
    ]);
  });

  test('a nameless limiter uses the names of its rules', async () => {
    const rules = { default: fixedWindow(TEN), brief: fixedWindow({ limit: 5, window: 500 }) };
    site.app.use(kit.adapter.rateLimit({ rules }), site.ok);
    expect((await fields())[0]).toBe('"default";q=10;w=60, "brief";q=5;w=1');
  });

  test('any name makes a valid Structured Field string', async () => {
    site.guard({ name: 'a"b\\c', rules: { 'é\r\nX: 1,😀': fixedWindow({ limit: 0, window: '1m' }) } });
    const { headers, text } = await site.get();

    expect(headers['ratelimit-policy']).toBe('"a\\"b\\\\c.%C3%A9%0D%0AX: 1,%F0%9F%98%80";q=0;w=60');
    expect(JSON.parse(text)['violated-policies']).toEqual(['a"b\\c.%C3%A9%0D%0AX: 1,%F0%9F%98%80']);
  });

  test('the policy follows the plan, and an unlimited plan has none', async () => {
    const limits: Record<string, number> = { free: 10, pro: 99, staff: Infinity };
    site.guard({
      limit: ({ plan }: any) => limits[plan],
      window: '1m',
      attributes: site.callback(({ query }) => ({ plan: query.plan })),
    });
    expect(await fields('/?plan=free')).toEqual(['"api";q=10;w=60', '"api";r=9;t=60']);
    expect(await fields('/?plan=pro')).toEqual(['"api";q=99;w=60', '"api";r=97;t=60']);
    expect(await fields('/?plan=staff')).toEqual([undefined, undefined]);
  });

  test('an overdrawn rule has 0 left', async () => {
    site.guard(TEN, async (io) => {
      await io.decision.adjust(50);
      io.reply(200);
    });
    await site.get();
    expect((await fields())[1]).toBe('"api";r=0;t=60');
  });

  test('two limiters on one store count separately, and both are in the headers', async () => {
    site.app.use(site.limit({ name: 'site', ...TEN }), site.limit({ limit: 1, window: '1h' }), site.ok);
    await site.get();
    expect(await fields()).toEqual([
      '"site";q=10;w=60, "api";q=1;w=3600',
      '"site";r=8;t=60, "api";r=0;t=3600',
    ]);
  });

  if (site.has('early headers'))
    test.each([
      ['an error', new Error('Broken')],
      // Hono makes no response for what is not an `Error`.
      ...(kit.name.startsWith('Hono') ? [] : [['a string', 'Broken']]),
    ])('they survive a handler that throws %s', async (_, error) => {
      site.app.use(site.limit({ name: 'site', ...TEN }));
      site.guard({ ...TEN, legacyHeaders: true }, () => Promise.reject(error));
      await site.get();
      const { status, headers } = await site.get();

      expect(status).toBe(500);
      expect(headers).toMatchObject({
        'ratelimit-policy': '"site";q=10;w=60, "api";q=10;w=60',
        ratelimit: '"site";r=8;t=60, "api";r=8;t=60',
        'x-ratelimit-remaining': '8',
      });
      // A shared error object must not carry one client's figures to another.
      expect(error).not.toHaveProperty('headers');
    });

  if (site.has('early headers'))
    test("an error's own headers are sent beside them", async () => {
      const error = Object.assign(new Error('Who?'), {
        status: 401,
        headers: { 'WWW-Authenticate': 'Basic' },
      });
      site.guard(TEN, () => Promise.reject(error));
      expect((await site.get()).headers).toMatchObject({
        'www-authenticate': 'Basic',
        ratelimit: '"api";r=9;t=60',
      });
    });

  test('standardHeaders: false leaves only Retry-After', async () => {
    site.guard({ limit: 1, window: '1m', standardHeaders: false });
    await site.get();
    const { headers } = await site.get();
    expect(Object.keys(headers).filter((name) => /ratelimit|retry/.test(name))).toEqual(['retry-after']);
  });

  test('the legacy reset is in epoch seconds', async () => {
    site.guard({ ...TEN, legacyHeaders: true });
    const before = Date.now();
    const { headers } = await site.get();

    expect(headers).toMatchObject({ 'x-ratelimit-limit': '10', 'x-ratelimit-remaining': '9' });
    expect(Number(headers['x-ratelimit-reset'])).toBeGreaterThanOrEqual(before / 1000 + 60);
    expect(Number(headers['x-ratelimit-reset'])).toBeLessThanOrEqual(Date.now() / 1000 + 61);
  });

  test('the legacy fields do not reveal a count shared by everybody', async () => {
    const rules = { total: fixedWindow({ limit: 3, window: '1m', by: [] }), own: fixedWindow(TEN) };
    site.guard({ rules, legacyHeaders: true });
    expect(await legacyFields()).toEqual(['10', '9']);
  });

  test('stacked, the legacy fields show the limiter with least left', async () => {
    const stack = [20, 5, 10].map((limit) =>
      site.limit({ name: `n${limit}`, limit, window: '1m', legacyHeaders: true }),
    );
    site.app.use(...stack, site.ok);
    expect(await legacyFields()).toEqual(['5', '4']);
  });
});
