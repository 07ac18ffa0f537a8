import { ConfigError } from '@headgate/core';
import { DAY, HOUR, MINUTE } from '../../support/clock';
import { describeStores } from '../../support/stores';
import { exported, startRun, usage } from './support';

const date = (text: string) => new Date(text);
const brief = (lines) => lines.map(({ id, to, used }) => `${id} ${to.toISOString().slice(0, 10)} ${used}`);

describeStores((world) => {
  function open(options = {}, limiterOptions = {}) {
    const credits = world.packs({ lease: '10m', ...options });
    const limiter = world.limiter({ credits }, limiterOptions);
    const charges: number[] = [];
    credits.on('charge', ({ amount }) => charges.push(amount));
    return { credits, limiter, charges };
  }
  beforeEach(() => world.clock.set('2027-01-05T12:00Z'));

  describe('statements', () => {
    test("January's overage is stated whether or not the account is used again", async () => {
      const { credits, limiter } = open({ free: { limit: 10, per: 'day' }, timeZone: 'Europe/Berlin' });
      await credits.grant('a', { id: 'sub', limit: 100, per: 'month' });
      await credits.grant('a', { id: 'overage', limit: Infinity, per: 'month' });
      await limiter.consume('a', { cost: 410 });
      expect(await credits.statements('a')).toEqual([]);
      world.clock.set('2027-02-01T00:00Z');
      const line = {
        key: expect.any(String),
        revision: 1,
        from: date('2026-12-31T23:00Z'),
        to: date('2027-01-31T23:00Z'),
      };
      const untouched = await credits.statements('a');
      expect(untouched).toEqual([
        { ...line, id: 'overage', limit: Infinity, used: 300 },
        { ...line, id: 'sub', limit: 100, used: 100 },
      ]);
      await limiter.consume('a');
      expect(await credits.statements('a')).toEqual(untouched);
      world.clock.advance(400 * DAY);
      expect(await credits.statements('a')).toEqual([]);
    });

    test('a revocation and an expiry end a period, and usage that a change of plan moved is stated once', async () => {
      const { credits, limiter } = open();
      await credits.grant('a', { id: 'trial', limit: 5, per: 'total', expiresAt: date('2027-01-07') });
      await credits.grant('a', { id: 'basic', limit: 100, per: 'month' });
      await limiter.consume('a', { cost: 35 });
      await credits.grant('a', { id: 'pro', limit: 1000, per: 'month', replaces: 'basic' });
      world.clock.set('2027-01-20');
      await credits.revoke('a', 'pro');
      expect(brief(await credits.statements('a'))).toEqual(['trial 2027-01-07 5', 'pro 2027-01-20 30']);
    });

    test.each([false, true])(
      'a late charge or refund raises the revision (renewed: %s)',
      async (isRenewed) => {
        const { credits, limiter } = open();
        await credits.grant('a', { id: 'sub', limit: 100, per: 'month' });
        world.clock.set('2027-01-31T23:59Z');
        const early = await limiter.consume('a', { cost: 10 });
        const [served, failed] = [await startRun(limiter, 20), await startRun(limiter, 40)];
        world.clock.advance(MINUTE);
        if (isRenewed) await limiter.consume('a');
        const [line] = await credits.statements('a');
        expect(line).toMatchObject({ used: 10, revision: 1 });
        await failed.fail();
        expect(await credits.statements('a')).toEqual([line]);
        await served.succeed();
        expect(await credits.statements('a')).toEqual([{ ...line, used: 30, revision: 2 }]);
        await early.adjust(0);
        await served.decision.adjust(0);
        await limiter.consume('a');
        expect(await credits.statements('a')).toEqual([{ ...line, used: 0, revision: 3 }]);
      },
    );

    test('a spent pack in the archive is stated when it expires, and can be refunded then', async () => {
      const { credits, limiter } = open();
      await credits.grant('a', { id: 'gift', limit: 5, per: 'total', expiresAt: date('2027-01-07') });
      const decision = await limiter.consume('a', { cost: 5 });
      for (let id = 0; id < 17; id++) await credits.grant('a', { id, limit: 1, per: 'total' });
      expect(await usage(credits)).not.toHaveProperty('gift');
      world.clock.set('2027-01-08');
      expect(await credits.statements('a')).toMatchObject([{ id: 'gift', used: 5, revision: 1 }]);
      await decision.adjust(2);
      expect(await credits.statements('a')).toMatchObject([{ id: 'gift', used: 2, revision: 2 }]);
    });

    test('periods that paid a debt while the account was idle are stated in order, and take back its refund', async () => {
      const { credits, limiter } = open();
      await credits.grant('a', { id: 'overage', limit: 50, per: 'month', priority: 1 });
      await credits.grant('a', { id: 'sub', limit: 10, per: 'month' });
      const decision = await limiter.consume('a');
      await decision.adjust(135);
      world.clock.set('2027-06-01');
      const february = [
        'overage 2027-02-01 50',
        'sub 2027-02-01 10',
        'overage 2027-03-01 50',
        'sub 2027-03-01 10',
      ];
      expect(brief(await credits.statements('a'))).toEqual([
        ...february,
        'overage 2027-04-01 5',
        'sub 2027-04-01 10',
      ]);
      await decision.adjust(123);
      expect(brief(await credits.statements('a'))).toEqual([
        ...february,
        'overage 2027-04-01 0',
        'sub 2027-04-01 3',
      ]);
    });

    test('allStatements gives the lines that ended in a range, each with its account and a key of its own', async () => {
      const { credits, limiter } = open();
      for (const account of ['a', 'Zoë']) await credits.grant(account, { id: 'sub', limit: 9, per: 'month' });
      for (const time of ['2027-01-05', '2027-02-05', '2027-03-05']) {
        world.clock.set(`${time}T12:00Z`);
        for (const account of ['a', 'Zoë']) await limiter.consume(account);
      }
      const lines = [];
      for await (const line of credits.allStatements({ from: date('2027-02-01'), to: date('2027-03-01') }))
        lines.push(line);
      expect(lines.map(({ account }) => account).sort()).toEqual(['Zoë', 'a']);
      expect(lines).toContainEqual({ account: 'a', ...(await credits.statements('a'))[1] });
      expect(lines[0].key).not.toBe(lines[1].key);
    });
  });

  describe('usage and history', () => {
    const BOOKS = { labels: ['route'], history: 5, free: { limit: 1e6, per: 'day' } };

    test("count final charges on their day in the ledger's zone, and corrections on the day of their charge", async () => {
      const { credits, limiter, charges } = open({ ...BOOKS, timeZone: 'Asia/Tokyo' });
      const decision = await limiter.consume({ key: 'a', route: 'POST /chat' }, { cost: 80 });
      await limiter.run({ key: 'a', route: null }, () => {}, { cost: 7 });
      await limiter
        .run({ key: 'a', route: 'x' }, () => Promise.reject(new Error()), { cost: 500 })
        .catch(() => {});
      world.clock.advance(3 * HOUR);
      await limiter.run({ key: 'a', route: 'a=b' }, (_, call) => call.adjust(3), { cost: 100 });
      await decision.adjust(50);
      expect(charges).toEqual([80, 7, 3, -30]);
      expect(await credits.usage('a')).toEqual([
        { day: '2027-01-05', used: 57 },
        { day: '2027-01-06', used: 3 },
      ]);
      expect(await credits.usage('a', { by: 'route', to: date('2027-01-05T15:00Z') })).toEqual([
        { day: '2027-01-05', value: 'POST /chat', used: 50 },
        { day: '2027-01-05', value: null, used: 7 },
      ]);
      const at = new Date(world.clock.now());
      expect((await credits.history('a')).slice(0, 2)).toEqual([
        { seq: 4, at, type: 'refund', amount: -30, packs: { free: -30 }, labels: { route: 'POST /chat' } },
        { seq: 3, at, type: 'charge', amount: 3, packs: { free: 3 }, labels: { route: 'a=b' } },
      ]);
      world.clock.advance(37 * DAY);
      expect([await credits.usage('a', { by: 'route' }), (await credits.usage('a')).length]).toEqual([[], 2]);
      world.clock.advance(365 * DAY);
      expect([await credits.usage('a'), await credits.history('a')]).toEqual([[], []]);
    });

    test('values past the first 100 of a day are summed as one, and refunded there', async () => {
      const { credits, limiter } = open(BOOKS);
      const calls = await Promise.all(
        Array.from({ length: 104 }, (_, route) => limiter.consume({ key: 'a', route })),
      );
      await calls[103].adjust(0);
      await calls[0].adjust(2);
      const rows = await credits.usage('a', { by: 'route' });
      expect([rows.length, rows[0], rows[100]]).toMatchObject([
        101,
        { value: '0', used: 2 },
        { value: null, used: 3 },
      ]);
      expect((await credits.history('a')).map(({ seq }) => seq)).toEqual([106, 105, 104, 103, 102]);
      expect((await credits.history('a', { before: 104 })).map(({ seq }) => seq)).toEqual([103, 102]);
    });

    test('a long history is whole, with its grants and revocations', async () => {
      const { credits, limiter } = open({ history: 1200 });
      await credits.grant('a', { id: 'metered', limit: Infinity, per: 'month' });
      await Promise.all(Array.from({ length: 1100 }, () => limiter.consume('a')));
      await credits.revoke('a', 'metered');
      const history = await credits.history('a');
      expect(history.map(({ seq }) => seq)).toEqual(history.map((_, at) => 1102 - at));
      expect([history[0], history[1101]]).toMatchObject([
        { type: 'revoke', amount: 0, packs: { metered: 0 } },
        { type: 'grant', amount: Infinity, packs: { metered: Infinity } },
      ]);
      for (const [options, from, to] of [
        [{ count: 3 }, 0, 3],
        [{ count: 700, before: 1100 }, 3, 703],
        [{ count: 10, before: 3 }, 1100, 1102],
        [{ before: 1 }, 0, 0],
      ] as const)
        expect(await credits.history('a', options)).toEqual(history.slice(from, to));
      for (const bad of [{ count: 0 }, { before: '5' }, { limit: 5 }])
        await expect(credits.history('a', bad as never)).rejects.toThrow(ConfigError);
    });

    test('a secret is kept as its fingerprint, and any text is safe', async () => {
      const { credits, limiter } = open({ ...BOOKS, labels: ['apiKey', 'model'] });
      await limiter.consume({ key: 'a', apiKey: 'sk_live_0123456789abcdef', model: '"\0\ud800*' });
      const [{ labels }] = await credits.history('a');
      expect(labels).toEqual({ apiKey: expect.stringMatching(/^…cdef#/), model: '"\0\ufffd*' });
    });
  });

  describe('charge ids', () => {
    async function openFunded(options = {}) {
      const opened = open(options);
      await opened.credits.grant('a', { id: 'p', limit: 100, per: 'total' });
      const start = (chargeId: string, cost = 10) =>
        startRun(
          { run: (subject, work) => opened.limiter.run(subject, work, { cost, chargeId }) } as never,
          cost,
        );
      const reasonFor = async (chargeId: string) => (await opened.limiter.consume('a', { chargeId })).reason;
      return { ...opened, start, reasonFor };
    }

    test.each([10, 0])(
      'one that is under way or billed at %i is a duplicate until keepIds has passed',
      async (cost) => {
        const { credits, limiter, start, reasonFor } = await openFunded({ keepIds: '1h' });
        const run = await start('job', cost);
        expect(await limiter.consume('a', { chargeId: 'job' })).toMatchObject({
          reason: 'duplicate',
          retryAfterMs: Infinity,
        });
        await run.succeed();
        world.clock.advance(HOUR - 1);
        expect([await reasonFor('job'), await usage(credits)]).toEqual(['duplicate', { p: cost }]);
        world.clock.advance(1);
        expect([await credits.adjust('a', 'job', 5), await reasonFor('job')]).toEqual([false, undefined]);
      },
    );

    test('of equal calls at one moment only one passes, and a duplicate holds up no waiting call', async () => {
      const { limiter } = await openFunded();
      const calls = ['x', 'x', 'y', 'x', 'z'].map((chargeId) =>
        limiter.consume('a', { chargeId, wait: '1m' }),
      );
      expect((await Promise.all(calls)).map(({ allowed }) => allowed)).toEqual([
        true,
        false,
        true,
        false,
        true,
      ]);
    });

    test('that of a call which failed, was refunded or has lapsed is free, and is billed only once', async () => {
      const { credits, limiter, start, reasonFor, charges } = await openFunded();
      await (await start('failed')).fail();
      await (await limiter.consume('a', { chargeId: 'refunded' })).adjust(0);
      const stuck = await start('lapsed');
      world.clock.advance(10 * MINUTE);
      for (const id of ['failed', 'refunded', 'lapsed']) expect(await reasonFor(id)).toBeUndefined();
      await stuck.succeed();
      expect([await usage(credits), charges]).toEqual([{ p: 3 }, [1, -1, 1, 1, 1]]);
    });

    test("another process's adjust is safe to repeat, stands after the call's end, and keeps the id", async () => {
      const { credits, start, reasonFor, charges } = await openFunded({ labels: [], history: 9 });
      const worker = world.packs({ store: world.peer(), labels: [], history: 9 });
      worker.on('charge', ({ amount, chargeId }) => charges.push([chargeId, amount] as never));
      const [late, early] = [await start('late'), await start('early')];
      await early.succeed();
      for (let times = 0; times < 2; times++) {
        expect(await worker.adjust('a', 'late', 130)).toBe(true);
        expect(await worker.adjust('a', 'early', 0)).toBe(true);
      }
      await late.fail();
      await early.decision.adjust(50);
      expect([await usage(credits), charges]).toEqual([
        { p: 100, owed: 30 },
        [10, ['late', 130], ['early', -10]],
      ]);
      expect([await reasonFor('early'), await worker.adjust('a', 'unknown', 1)]).toEqual([
        'duplicate',
        false,
      ]);
      expect([await credits.usage('a'), (await credits.history('a')).length]).toMatchObject([
        [{ used: 130 }],
        4,
      ]);
    });
  });

  test('a backup has all the books, even of an account with only the free pack, and forget erases them', async () => {
    const { credits, limiter } = open({
      labels: ['route'],
      history: 9,
      keepIds: '35d',
      free: { limit: 5, per: 'day' },
    });
    await credits.grant('a', { id: 'sub', limit: 100, per: 'month' });
    await limiter.consume({ key: 'a', route: 'r' }, { cost: 25, chargeId: 'job' });
    await limiter.consume({ key: 'b', route: null }, { cost: 2, chargeId: 'job' });
    await credits.grant('a', { id: 'pro', limit: 200, per: 'month', replaces: 'sub' });
    world.clock.set('2027-02-02');
    const read = (account: string) =>
      Promise.all([
        credits.statements(account),
        credits.usage(account, { by: 'route' }),
        credits.history(account),
      ]);
    const [records, before] = [await exported(credits), [await read('a'), await read('b')]];
    for (const account of ['a', 'b']) expect(await credits.forget(account)).toBe(true);
    expect([await read('a'), await credits.adjust('a', 'job', 1), await exported(credits)]).toEqual([
      [[], [], []],
      false,
      [],
    ]);
    for (let times = 0; times < 2; times++) await credits.import(records);
    expect([await exported(credits), [await read('a'), await read('b')]]).toEqual([records, before]);
    expect((await limiter.consume({ key: 'b', route: 'r' }, { chargeId: 'job' })).reason).toBe('duplicate');
    await credits.adjust('a', 'job', 15);
    const [statements, days, [entry]] = await read('a');
    expect([statements, days, entry]).toMatchObject([
      [{ id: 'pro', used: 10, revision: 2 }],
      [{ used: 15 }],
      { seq: 4 },
    ]);
  });

  test('bad input is a ConfigError, and writes nothing', async () => {
    const { credits, limiter } = open({ labels: ['route'], free: { limit: 5, per: 'day' } });
    const backwards = { from: date('2027-02-01'), to: date('2027-01-01') };
    const record = { version: 1, account: 'a', owed: 0, packs: [], free: [], endedIds: [] };
    const attempts: [RegExp, () => unknown][] = [
      [/256 bytes/, () => limiter.consume({ key: 'a', route: 'r' }, { chargeId: 'é'.repeat(129) })],
      [/256 bytes/, () => credits.adjust('a', '', 1)],
      [/cost/, () => credits.adjust('a', 'job', -1)],
      [/'route' is no attribute/, () => limiter.consume('a')],
      [/ends before it starts/, () => credits.usage('a', backwards)],
      [/ends before it starts/, () => credits.allStatements(backwards)[Symbol.asyncIterator]().next()],
      [/'route'/, () => credits.usage('a', { by: 'model' })],
      [/option "history"/, () => credits.history('a')],
      [/option "labels"/, () => world.packs().usage('a')],
      [/35 days/, () => world.packs({ keepIds: '36d' })],
      [/history/, () => world.packs({ history: 10_001 })],
      [/label/, () => world.packs({ labels: [''] })],
      [
        /has none/,
        () => world.limiter(undefined, { limit: 1, window: '1m' }).consume('a', { chargeId: 'x' }),
      ],
      [/day/, () => credits.import([{ ...record, usage: [{ day: '2027-02-30', used: 1 }] }] as never)],
    ];
    for (const [message, attempt] of attempts) {
      const error = await (async () => attempt())().catch((thrown) => thrown);
      expect([error, error.message]).toEqual([expect.any(ConfigError), expect.stringMatching(message)]);
    }
    expect(await exported(credits)).toEqual([]);
  });
});
