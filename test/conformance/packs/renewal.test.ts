import { ConfigError } from '@headgate/core';
import { DAY, HOUR, START } from '../../support/clock';
import { describeStores } from '../../support/stores';
import { admitted } from '../helpers';
import { Calendar } from '../random/model/calendar';
import { openLedger, usage } from './support';

const at = Date.parse;

describeStores((world) => {
  /** Spends the pack, and follows the resets that the ledger names. */
  async function resets(pack, count, options = {}) {
    const { credits, limiter } = openLedger(world, options);
    await credits.grant('a', { id: 'plan', limit: 1, ...pack });
    const times = [];
    while (times.length < count) {
      world.clock.advance((await limiter.consume('a')).resetMs);
      times.push(new Date(world.clock.now()).toISOString().slice(0, 16));
    }
    return times;
  }

  test('100 a month, from 20 January to 20 February, is 100', async () => {
    const { credits, limiter } = openLedger(world);
    const times = { startsAt: at('2024-01-20'), expiresAt: at('2024-02-20') };
    await credits.grant('a', { id: 'plan', limit: 100, per: 'month', ...times });
    let total = 0;
    for (const day of ['2024-01-20', '2024-02-01', '2024-02-19', '2024-02-20']) {
      world.clock.set(day);
      total += await admitted(limiter, 101);
    }
    expect(total).toBe(100);
  });

  test.each([
    [
      'the 31st',
      { per: 'month', startsAt: at('2023-12-31T09:00Z') },
      ['2024-01-31T09:00', '2024-02-29T09:00', '2024-03-31T09:00', '2024-04-30T09:00'],
    ],
    [
      'a leap day',
      { per: 'year', startsAt: at('2020-02-29T09:00Z') },
      ['2024-02-29T09:00', '2025-02-28T09:00'],
    ],
    [
      'a Tuesday',
      { per: 'week', startsAt: at('2024-01-09T15:30Z') },
      ['2024-01-16T15:30', '2024-01-23T15:30'],
    ],
    [
      'the same local time',
      { per: 'month', startsAt: at('2024-01-05T08:00Z'), timeZone: 'Europe/Berlin' },
      ['2024-02-05T08:00', '2024-03-05T08:00', '2024-04-05T07:00'],
    ],
    ['Mondays', { per: 'week' }, ['2024-01-15T00:00', '2024-01-22T00:00']],
    ['New Year', { per: 'year', timeZone: 'Asia/Tokyo' }, ['2024-12-31T15:00', '2025-12-31T15:00']],
    ['the 1st, if asked', { per: 'month', startsAt: START - DAY, renews: 'calendar' }, ['2024-02-01T00:00']],
    ['midnight, for a day pack with a start', { per: 'day', startsAt: START - HOUR }, ['2024-01-11T00:00']],
  ])('a pack renews on %s', async (_name, pack, expected) => {
    expect(await resets(pack, expected.length)).toEqual(expected);
  });

  test("a pack without a zone follows the ledger's", async () => {
    const pack = { per: 'month', startsAt: at('2023-12-31T23:30Z') };
    expect(await resets(pack, 2, { timeZone: 'Europe/Berlin' })).toEqual([
      '2024-01-31T23:30',
      '2024-02-29T23:30',
    ]);
  });

  // Each start is a local time that daylight saving skips or repeats on some anniversary, or the end of a month.
  test.each([
    ['America/New_York', '2023-03-12T07:30Z'],
    ['America/New_York', '2023-10-29T05:30Z'],
    ['America/New_York', '2023-12-10T07:30Z'],
    ['Europe/London', '2023-12-31T01:30Z'],
    ['America/Santiago', '2023-12-31T03:00Z'],
    ['America/Havana', '2023-12-03T05:30Z'],
    ['Australia/Lord_Howe', '2023-12-30T15:15Z'],
    ['Africa/Casablanca', '2023-12-10T01:30Z'],
    ['America/Nuuk', '2023-12-31T01:30Z'],
    ['Pacific/Kiritimati', '2020-02-29T09:59:59.999Z'],
    ['Pacific/Pago_Pago', '2020-03-01T10:59Z'],
  ])('in %s from %s, every kind of period ends when Temporal says', async (timeZone, start) => {
    const startsAt = at(start);
    const origin = Calendar.localTime(startsAt, timeZone);
    const kinds = [
      ['day', 8],
      ['week', 56],
      ['month', 28],
      ['year', 32],
    ] as const;
    for (const [per, count] of kinds) {
      for (const renews of ['calendar', 'anniversary']) {
        // The zone is the pack's own for anniversaries and the ledger's for the calendar, and the reverse for months.
        const isOwn = (renews === 'anniversary') !== (per === 'month');
        const { credits, limiter } = openLedger(world, {
          name: per + renews,
          timeZone: isOwn ? 'UTC' : timeZone,
        });
        const calendar = new Calendar(per, timeZone, renews === 'anniversary' ? origin : undefined);
        world.clock.set(per === 'day' ? '2024-03-07' : START);
        await credits.grant('a', {
          id: 'p',
          limit: 1,
          per,
          startsAt,
          renews,
          timeZone: isOwn ? timeZone : undefined,
        });
        for (let period = 0; period < count; period++) {
          const end = calendar.end(world.clock.now());
          const { allowed, resetMs } = await limiter.consume('a');
          expect([per, renews, allowed, world.clock.now() + resetMs]).toEqual([per, renews, true, end]);
          world.clock.set(end);
        }
      }
    }
  });

  test('an account that was idle for 40 years renews at its local time', async () => {
    const { credits, limiter } = openLedger(world);
    await credits.grant('a', { id: 'p', limit: 1, per: 'day', timeZone: 'Europe/Berlin' });
    world.clock.set('2064-03-30T00:00Z');
    expect((await limiter.consume('a')).resetMs).toBe(22 * HOUR);
  });

  test("a change of the ledger's zone by an hour gives no extra allowance", async () => {
    await world.packs({ timeZone: 'Europe/Berlin' }).grant('a', { id: 'p', limit: 1, per: 'day', used: 1 });
    world.clock.advance(23 * HOUR);
    expect((await openLedger(world).limiter.consume('a')).resetMs).toBe(25 * HOUR);
  });

  test.each(['week', 'year'] as const)('the free pack can be per %s', async (per) => {
    const { credits, limiter } = openLedger(world, { free: { limit: 5, per } });
    const { resetMs } = await limiter.consume('a', { cost: 3 });
    world.clock.advance(resetMs - 1);
    expect(await usage(credits)).toEqual({ free: 3 });
    world.clock.advance(1);
    expect([await usage(credits), world.clock.now()]).toEqual([
      { free: 0 },
      at(per === 'week' ? '2024-01-15' : '2025-01-01'),
    ]);
  });

  test.each([
    [{ timeZone: 'BST' }, /ambiguous.*Europe\/London/],
    [{ timeZone: ' ist ' }, /ambiguous/],
    [{ timeZone: 'EST' }, /ambiguous/],
    [{ timeZone: 'Mars/Olympus' }, /IANA/],
    [{ timeZone: 8 }, /IANA/],
    [{ renews: 'anniversary' }, /startsAt/],
    [{ renews: 'monthly' }, /'anniversary', 'calendar'/],
    [{ priority: '1' }, /priority/],
    [{ priority: Infinity }, /priority/],
    [{ replaces: 'free' }, /replaces/],
    [{ replaces: 'p' }, /id of its own/],
  ])('a grant with %j is refused, and leaves its id unused', async (options, cause) => {
    const { credits } = openLedger(world);
    const pack = { id: 'p', limit: 5, per: 'month' } as const;
    const granting = credits.grant('a', { ...pack, ...options } as never);
    await expect(granting).rejects.toThrow(ConfigError);
    await expect(granting).rejects.toThrow(cause);
    expect(await credits.grant('a', pack)).toBe(true);
  });

  test("the ledger's zone is checked alike, and names with one meaning pass", () => {
    expect(() => world.packs({ timeZone: 'BST' })).toThrow(/ambiguous/);
    for (const timeZone of ['utc', 'GMT', 'CET', 'Japan', 'PRC', ' europe/london '])
      world.packs({ timeZone });
  });

  test('packs by userOrIp refuse an account that no request has', async () => {
    const credits = world.packs({ by: 'userOrIp' });
    const pack = { id: 'p', limit: 5, per: 'total' } as const;
    for (const call of [
      () => credits.grant('42', pack),
      () => credits.revoke(42, 'p'),
      () => credits.balance('42'),
      () => credits.forget('42'),
    ])
      await expect(call()).rejects.toThrow(/'user:42'/);
    expect([await credits.grant('user:42', pack), await credits.grant('ip:192.0.2.1', pack)]).toEqual([
      true,
      true,
    ]);
  });
});
