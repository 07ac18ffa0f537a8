import { fixedWindow, slidingWindow } from '@headgate/core';
import { catchWarnings, describeSites, Latch, rulesOf, times, until } from './site';

const TEN = { limit: 10, window: '1m' };

describeSites((site) => {
  const rules = () => ({
    a: slidingWindow(TEN),
    b: fixedWindow(TEN),
    paid: site.world.packs({ free: { limit: 10, per: 'day' } }),
  });

  /** What is left under a, b and paid after one response with that status. */
  async function leftAfter(status: number, options: object) {
    const middleware = site.guard({ rules: rules(), ...options });
    expect((await site.get(`/?status=${status}`)).status).toBe(status);
    const { a, b, paid } = await rulesOf(middleware);
    return [a.remaining, b.remaining, paid.remaining];
  }

  test.each([
    [{ skipSuccessfulRequests: true }, 200, [10, 10, 9]],
    [{ skipSuccessfulRequests: true }, 302, [9, 9, 9]],
    [{ skipSuccessfulRequests: true }, 401, [9, 9, 10]],
    [{ skipSuccessfulRequests: ['b', 'paid'] }, 201, [9, 10, 10]],
    [{ skipFailedRequests: true }, 400, [10, 10, 10]],
    [{ skipFailedRequests: true }, 302, [9, 9, 9]],
    [{ skipFailedRequests: true }, 200, [9, 9, 9]],
    [{ skipFailedRequests: ['paid'] }, 500, [9, 9, 10]],
    [{ skipFailedRequests: false, skipSuccessfulRequests: [] }, 500, [9, 9, 9]],
  ])('%j and status %i leave %j', async (options, status, left) => {
    expect(await leftAfter(status, options)).toEqual(left);
  });

  test.each([
    [302, [10, 9, 9]],
    [200, [9, 10, 10]],
  ])('requestWasSuccessful replaces both tests: status %i leaves %j', async (status, left) => {
    const options = {
      skipSuccessfulRequests: ['a'],
      skipFailedRequests: ['b'],
      requestWasSuccessful: async (...args: unknown[]) => site.kit.io(...args).res.statusCode === 302,
    };
    expect(await leftAfter(status, options)).toEqual(left);
  });

  test('a requestWasSuccessful that throws is a warning, and only packs are refunded, as on any error', async () => {
    const warn = catchWarnings();
    const requestWasSuccessful = () => Promise.reject(new Error('Broken'));
    expect(await leftAfter(500, { skipFailedRequests: true, requestWasSuccessful })).toEqual([9, 9, 10]);
    expect(warn).toHaveBeenCalledTimes(1);
  });

  test('a thrown error is a failed request', async () => {
    site.guard({ limit: 1, window: '1m', skipFailedRequests: true }, () =>
      Promise.reject(new Error('Broken')),
    );
    expect(await site.statuses('/', '/')).toEqual([500, 500]);
  });

  test('its own refusals earn no refund', async () => {
    site.guard({ limit: 1, window: '1m', skipFailedRequests: true });
    expect(await site.statuses('/', '/', '/')).toEqual([200, 429, 429]);
  });

  test.each([401, 302])(
    'of 20 parallel wrong passwords answered with %i, 5 reach the handler',
    async (status) => {
      const check = new Latch();
      site.guard({ limit: 5, window: '15m', skipSuccessfulRequests: true }, async (io) => {
        await check.wait();
        io.reply(status);
      });
      let answered = 0;
      const attempts = times(20, '/').map((path) => site.get(path).finally(() => answered++));
      await until(() => answered + check.arrived === 20);
      check.release();
      await Promise.all(attempts);

      expect(await site.statuses('/')).toEqual([429]);
      expect(check.arrived).toBe(5);
    },
  );
});
