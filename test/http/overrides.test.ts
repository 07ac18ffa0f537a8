import { circuitBreaker } from '@headgate/core';
import { catchWarnings, describeSites } from './site';

describeSites((site) => {
  test('a banned range gets 429 with the wait, also where no rule counts by address', async () => {
    site.authenticate();
    const { limiter } = site.guard({ by: 'user', limit: 5, window: '1h' });
    const other = site.world.limiter({ any: circuitBreaker() }, { store: site.world.peer() });
    expect(await site.statuses({ 'X-User': 'ann' })).toEqual([200]);

    const { id } = await other.override({ ip: '127.0.0.0/8' }, { block: true, for: '1h' });
    site.world.clock.advance(2000);

    const refusal = await site.get('/', { 'X-User': 'ann' });
    expect([refusal.status, refusal.headers['retry-after']]).toEqual([429, '3598']);
    await limiter.removeOverride(id);
    expect(await site.statuses({ 'X-User': 'ann' })).toEqual([200]);
  });

  test('matches on the user, the route and attributes that no rule reads', async () => {
    site.authenticate();
    const attributes = jest.fn(async (...args) => ({ plan: site.kit.io(...args).query.plan }));
    const { limiter } = site.guard({ limit: 1, window: '1h', attributes });
    expect(await site.statuses('/', '/')).toEqual([200, 429]);
    expect(attributes).not.toHaveBeenCalled();

    await limiter.override({ user: 'ann' }, { exempt: true });
    await limiter.override({ plan: 'pro', route: 'GET /' }, { limits: { default: 3 } });

    expect(await site.statuses({ 'X-User': 'ann' }, { 'X-User': 'bob' }, '/?plan=free')).toEqual([
      200, 429, 429,
    ]);
    expect((await site.get('/?plan=pro')).headers['ratelimit-policy']).toBe('"api";q=3;w=3600');
  });

  test.each([5, () => 5])(
    'an attribute that cannot be worked out fails no request, with the limit %p',
    async (limit) => {
      const warnings = catchWarnings();
      const middleware = site.limit({ limit, window: '1h' });
      site.app.use(site.kit.handler((io) => (io.signIn({ name: 'no id' }), io.next())));
      site.app.use(middleware);
      site.app.route('get', '/', site.ok);
      await middleware.limiter.override({ user: 'ann' }, { block: true });

      expect(await site.statuses('/', '/')).toEqual([200, 200]);
      expect(warnings.mock.calls).toEqual([
        [expect.stringContaining('An override matches on "user"'), expect.anything()],
      ]);
    },
  );
});
