import { ConfigError, fixedWindow } from '@headgate/core';
import { DAY, HOUR, START } from '../../support/clock';
import { describeStores } from '../../support/stores';
import { exported, openLedger, restoreAll, startRun, usage } from './support';

const OPTIONS = { free: { limit: 10, per: 'day' }, thresholds: [0.5] } as const;
const PACK = { id: 'p', limit: 5, per: 'total' } as const;
const ODD_NAMES = ['Zoë {1}', '#hash', 'x'.repeat(300), '\ud800', '"', 'a b?[c]\\', '007'];
const record = (account: string, fields = {}) =>
  ({
    version: 1,
    account,
    owed: 0,
    packs: [{ ...PACK, used: 0 }],
    free: [],
    endedIds: [],
    ...fields,
  }) as never;

describeStores((world) => {
  async function busyLedger() {
    const ledger = openLedger(world, OPTIONS);
    const { credits, limiter } = ledger;
    await credits.grant('a', {
      id: 'basic',
      limit: 50,
      per: 'month',
      startsAt: START - 10 * DAY,
      timeZone: 'Europe/Berlin',
    });
    await credits.grant('a', { id: 'pro', limit: 100, per: 'month', replaces: 'basic' });
    await credits.grant('a', { id: 17, limit: 9, per: 'total', priority: 3, startsAt: START + 9 * DAY });
    await credits.grant('a', { ...PACK, id: 'trial', expiresAt: START + 1 });
    await credits.revoke('a', 'refunded');
    world.clock.advance(HOUR);
    await limiter.consume('a', { cost: 70 });
    await (await limiter.consume('debtor')).adjust(25);
    await limiter.consume('visitor', { cost: 2 });
    return ledger;
  }

  test('an export holds everything, as plain JSON', async () => {
    const [resetsAt, renewal] = [START + DAY, Date.parse('2024-01-31')];
    expect(await exported((await busyLedger()).credits)).toEqual([
      {
        version: 1,
        account: 'a',
        owed: 0,
        packs: [
          { id: '17', limit: 9, per: 'total', used: 0, priority: 3, startsAt: START + 9 * DAY },
          {
            id: 'pro',
            limit: 100,
            per: 'month',
            used: 60,
            resetsAt: renewal,
            notified: 0.5,
            timeZone: 'Europe/Berlin',
            anniversary: '2023-12-31T01:00:00.000',
          },
        ],
        free: [{ per: 'day', used: 10, resetsAt, notified: 0.5 }],
        endedIds: ['basic', 'refunded', 'trial'],
        revokedEarly: ['refunded'],
        successors: [{ id: 'basic', resetsAt: renewal, replacedBy: { id: 'pro', resetsAt: renewal } }],
      },
      {
        version: 1,
        account: 'debtor',
        owed: 15,
        firstOwedAt: START + HOUR,
        packs: [],
        free: [{ per: 'day', used: 10, resetsAt, notified: 0.5 }],
        endedIds: [],
      },
      {
        version: 1,
        account: 'visitor',
        owed: 0,
        packs: [],
        free: [{ per: 'day', used: 2, resetsAt }],
        endedIds: [],
      },
    ]);
  });

  test('an import loses nothing, and a second one changes nothing', async () => {
    const original = await busyLedger();
    const copy = openLedger(world, { ...OPTIONS, name: 'copy' });
    expect(await copy.credits.import(original.credits.export())).toEqual({ imported: 3, skipped: 0 });
    expect(await exported(copy.credits)).toEqual(await exported(original.credits));
    expect(await copy.credits.grant('a', { ...PACK, id: 'refunded' })).toBe(false);
    await copy.limiter.consume('a');
    expect(copy.events).toEqual([]);
    expect(await copy.credits.import(original.credits.export())).toEqual({ imported: 0, skipped: 3 });
    expect(await usage(copy.credits)).toEqual({ free: 10, pro: 61 });
    await original.limiter.consume('a');
    world.clock.set('2024-04-01');
    for (const { limiter } of [original, copy]) await limiter.consume('a', { cost: 20 });
    expect(await exported(copy.credits)).toEqual(await exported(original.credits));
  });

  test.each([0, 600])(
    'an account that has run into debt since the loss gets its packs back, and they pay, with %i more ids',
    async (count) => {
      const { credits, limiter } = openLedger(world);
      await credits.grant('a', { id: 'plan', limit: 100, per: 'day' });
      await limiter.consume('a', { cost: 7 });
      world.clock.advance(DAY);
      await limiter.consume('a', { cost: 10 });
      const [statements, [backup]] = [await credits.statements('a'), await exported(credits)];
      backup.endedIds.push(...Array(count).keys());
      await credits.forget('a');
      await (await limiter.consume('a', { cost: 0 })).adjust(25);
      expect((await credits.balance('a')).owed).toBe(25);

      expect(await credits.import([backup])).toEqual({ imported: 1, skipped: 0 });

      expect(await credits.import([backup])).toEqual({ imported: 0, skipped: 1 });
      expect(await usage(credits)).toEqual({ plan: 35 });
      expect(await credits.statements('a')).toEqual(statements);
      expect((await exported(credits))[0].endedIds).toHaveLength(count);
    },
  );

  test('a debtor gets its packs back however many statements come before them', async () => {
    const { credits, limiter } = openLedger(world);
    const ended = Array.from({ length: 600 }, (_, id) => ({ ...PACK, id, used: 5, expiresAt: START + DAY }));
    await credits.import([record('a', { packs: [...ended, { ...PACK, used: 0 }] })]);
    world.clock.advance(DAY);
    const [backup] = await exported(credits);
    expect(backup.statements).toHaveLength(600);
    await credits.forget('a');
    await (await limiter.consume('a', { cost: 0 })).adjust(2);

    expect(await credits.import([backup])).toEqual({ imported: 1, skipped: 0 });

    expect(await usage(credits)).toEqual({ p: 2 });
  });

  test('the debts from before and after a loss add up, and neither comes twice', async () => {
    const { credits, limiter } = openLedger(world);
    await (await limiter.consume('a', { cost: 0 })).adjust(3);
    const records = [
      record('a', { owed: 12, packs: [], endedIds: ['p'] }),
      record('b', { owed: 12, packs: [] }),
    ];

    expect(await credits.import(records)).toEqual({ imported: 2, skipped: 0 });
    expect(await credits.import(records)).toEqual({ imported: 0, skipped: 2 });

    expect([(await credits.balance('a')).owed, (await credits.balance('b')).owed]).toEqual([15, 12]);
  });

  test('a debt that has outlived a step back to an older state is not added to the record that has paid it', async () => {
    const warnings = jest.spyOn(process, 'emitWarning').mockImplementation(() => {});
    const { credits, limiter } = openLedger(world);
    const runIntoDebt = async (cost: number) => (await limiter.consume('a', { cost: 0 })).adjust(cost);
    await runIntoDebt(25);
    const older = await exported(credits);
    world.clock.advance(DAY);
    await credits.grant('a', { ...PACK, limit: 100 });
    const latest = await exported(credits);
    await credits.forget('a');
    await credits.import(older);

    expect(await credits.import(latest)).toEqual({ imported: 0, skipped: 1 });
    expect(warnings.mock.calls).toEqual([[expect.stringContaining('{a}'), expect.anything()]]);

    await credits.forget('a');
    await runIntoDebt(5);
    expect(await credits.import(latest)).toEqual({ imported: 1, skipped: 0 });
    expect(await usage(credits)).toEqual({ p: 30 });
    warnings.mockRestore();
  });

  test('an account that has had a grant or a revocation is left as it is, and named if it lacks a pack', async () => {
    const { credits } = openLedger(world);
    await credits.grant('whole', PACK);
    await credits.grant('granted', { ...PACK, id: 'since' });
    await credits.revoke('revoked', 'since');
    const before = await exported(credits);
    const warned: unknown[][] = [];
    const spy = jest.spyOn(process, 'emitWarning').mockImplementation((...args) => void warned.push(args));

    const result = await credits
      .import(['whole', 'granted', 'revoked'].map((name) => record(name)))
      .finally(() => spy.mockRestore());

    expect(result).toEqual({ imported: 0, skipped: 3 });
    expect(await exported(credits)).toEqual(before);
    expect(warned.sort()).toEqual(
      [/^Record 2 .* \{granted\}/, /^Record 3 .* \{revoked\}/].map((message) => [
        expect.stringMatching(message),
        expect.objectContaining({ code: 'HEADGATE_PACKS_SKIPPED' }),
      ]),
    );
  });

  test('an export has the statements that no call has written yet', async () => {
    const { credits } = openLedger(world);
    const spent = { ...PACK, used: 5, expiresAt: START + DAY };
    const others = Array.from({ length: 16 }, (_, id) => ({ ...PACK, id, used: 0 }));
    await credits.import([record('archived', { packs: [{ ...spent, archived: true }, ...others] })]);
    await credits.grant('expired', spent);
    await credits.grant('renewed', { ...PACK, used: 5, per: 'day' });
    world.clock.advance(DAY);
    expect(await exported(credits)).toMatchObject(Array(3).fill({ statements: [{ id: 'p', used: 5 }] }));
  });

  test('names that keys hold as hashes come out whole, or as the hash if nobody told them', async () => {
    const { credits, limiter } = openLedger(world, OPTIONS);
    for (const name of ODD_NAMES) await credits.grant(name, PACK);
    await limiter.consume('Åsa', { cost: 3 });
    const records = await exported(credits);
    expect(records.flatMap(({ account }) => account ?? [])).toEqual(ODD_NAMES.toSorted());
    const copy = world.packs({ ...OPTIONS, name: 'copy' });
    await copy.import(records);
    expect([await exported(copy), await usage(copy, 'Åsa')]).toEqual([records, { free: 3 }]);
  });

  test("a ledger exports only its own accounts, whatever its name's characters", async () => {
    const names = ['c?', 'c1', '[c]1', 'c\\1'];
    for (const name of names) await world.packs({ name }).grant(`of ${name}`, PACK);
    await world.limiter({ rate: fixedWindow({ limit: 1, window: '1h' }) }, { name: 'c1' }).consume('b');
    for (const name of names)
      expect(await exported(world.packs({ name }))).toMatchObject([{ account: `of ${name}` }]);
  });

  test('what is only reserved is left out', async () => {
    const { credits, limiter } = openLedger(world);
    await credits.grant('a', PACK);
    await limiter.consume('a');
    await (await startRun(limiter, 2)).decision.adjust(50);
    expect(await exported(credits)).toMatchObject([{ owed: 0, packs: [{ used: 1 }] }]);
  });

  test('after a restore, a refund reaches the packs that paid its debt, through a chargeback too', async () => {
    const { credits, limiter } = openLedger(world);
    await credits.grant('a', PACK);
    await limiter.consume('a', { cost: 5, chargeId: 'job' });
    await credits.adjust('a', 'job', 20);
    await credits.grant('a', { ...PACK, id: 'q', limit: 8 });
    await credits.grant('a', { ...PACK, id: 'r', limit: 100 });
    await credits.revoke('a', 'q', { reclaim: true });
    await restoreAll(credits);
    expect(await usage(credits)).toEqual({ p: 5, r: 15 });
    await credits.adjust('a', 'job', 2);
    expect(await usage(credits)).toEqual({ p: 2, r: 0 });
  });

  test('payments of a debt that is only reserved are left out, and its id can still be billed', async () => {
    const { credits, limiter } = openLedger(world);
    await credits.grant('a', PACK);
    await (await limiter.consume('a', { cost: 4 })).adjust(8);
    await credits.grant('a', { ...PACK, id: 'q' });
    const copy = world.packs({ name: 'copy' });
    const work = async (_signal, decision) => {
      await decision.adjust(30);
      await credits.grant('a', { ...PACK, id: 'r', limit: 100 });
      await copy.import(await exported(credits));
    };
    await limiter.run('a', work, { chargeId: 'job' });
    expect(await exported(copy)).toMatchObject([{ repayments: [{ id: 'q', amount: 3 }] }]);
    expect(await copy.adjust('a', 'job', 10)).toBe(true);
    expect(await usage(copy)).toEqual({ p: 5, q: 5, r: 8 });
  });

  test("a debtor's free pack pays for the days between the export and the import", async () => {
    const { credits, limiter } = openLedger(world, OPTIONS);
    await (await limiter.consume('a')).adjust(100);
    await restoreAll(credits, () => world.clock.advance(3 * DAY));
    expect(await usage(credits)).toEqual({ free: 10, owed: 60 });
  });

  test('a restored balance lists the same spent packs', async () => {
    const { credits, limiter } = openLedger(world);
    for (let id = 10; id < 28; id++) await credits.grant('a', { ...PACK, id });
    for (const cost of [10, 5]) await limiter.consume('a', { cost });
    const balance = await credits.balance('a');
    await restoreAll(credits);
    expect(await credits.balance('a')).toEqual(balance);
  });

  test('an account with thousands of ids, and hundreds of accounts, make the round trip', async () => {
    const packs = Array.from({ length: 1200 }, (_, id) => ({
      ...PACK,
      id: `p${1000 + id}`,
      used: id < 3 ? 1 : 5,
      priority: 2,
      ...(id >= 3 && { archived: true }),
    }));
    const endedIds = packs.map(({ id }) => `old-${id}`);
    const records = [record('a', { packs, endedIds }), ...packs.slice(0, 700).map(({ id }) => record(id))];
    const { credits } = openLedger(world);
    expect(await credits.import(records)).toEqual({ imported: 701, skipped: 0 });
    expect(await exported(credits)).toEqual(records);
    expect(await usage(credits)).toEqual({ p1000: 1, p1001: 1, p1002: 1 });
  });

  test('an anniversary may have a space before its time', async () => {
    const pack = { ...PACK, used: 0, per: 'month', resetsAt: START + DAY };
    const { credits } = openLedger(world);
    await credits.import([record('a', { packs: [{ ...pack, anniversary: '2023-12-11 12:00:00.000' }] })]);
    expect(await exported(credits)).toMatchObject([{ packs: [{ anniversary: '2023-12-11T12:00:00.000' }] }]);
  });

  test('a customer who has used the free pack since the loss gets the purchases back', async () => {
    const { credits, limiter } = openLedger(world, OPTIONS);
    await limiter.consume('a', { cost: 3 });
    expect(await credits.import([record('a')])).toEqual({ imported: 1, skipped: 0 });
    expect(await usage(credits)).toEqual({ free: 3, p: 0 });
  });

  test.each([
    ['a line that was not parsed', '{"version":1}', /JSON.parse/],
    ['null', null, /Pass an object/],
    ['another version', record('b', { version: 2 }), /version/],
    ['no account', record(undefined), /account/],
    ['a bad hash', record(undefined, { accountHash: '#a}' }), /accountHash/],
    ['a missing list', record('b', { endedIds: undefined }), /of 'b'.*endedIds/],
    ['an unknown field', record('b', { debt: 4 }), /"debt"/],
    ['a negative debt', record('b', { owed: -1 }), /owed/],
    ['an id twice', record('b', { endedIds: ['p'] }), /'p' comes twice/],
    [
      'successors in a circle',
      record('b', {
        endedIds: ['x', 'y'],
        successors: ['xy', 'yx'].map(([id, next]) => ({
          id,
          resetsAt: 1,
          replacedBy: { id: next, resetsAt: 1 },
        })),
      }),
      /'x' is its own successor/,
    ],
    ['a payment of nothing', record('b', { repayments: [{ id: 'p', resetsAt: 0 }] }), /amount/],
    ['a value with no label', record('b', { usage: [{ day: '2024-01-09', value: 'x', used: 1 }] }), /label/],
    [
      'units of a period with no pack',
      record('b', { repayments: [{ amount: 1, resetsAt: START }] }),
      /Invalid id/,
    ],
    ['a limit as text', record('b', { packs: [{ ...PACK, used: 0, limit: '5' }] }), /limit/],
    ['no usage', record('b', { packs: [PACK] }), /used/],
    ['no end of period', record('b', { packs: [{ ...PACK, used: 0, per: 'day' }] }), /resetsAt/],
    ['an ambiguous zone', record('b', { packs: [{ ...PACK, used: 0, timeZone: 'BST' }] }), /ambiguous/],
    [
      '30 February',
      record('b', {
        packs: [{ ...PACK, used: 0, per: 'month', resetsAt: START, anniversary: '2023-02-30T00:00:00.000' }],
      }),
      /anniversary/,
    ],
  ])(
    'a record with %s is named, writes nothing, and the import can be run again',
    async (_name, damaged, cause) => {
      const { credits } = openLedger(world);
      const error = await credits
        .import([record('a'), damaged as never, record('c')])
        .catch((thrown) => thrown);
      expect(error).toBeInstanceOf(ConfigError);
      expect(error.message).toMatch(/^Cannot import record 2\b/);
      expect(error.message).toMatch(cause);
      expect(await exported(credits)).toEqual([record('a')]);
      expect(await credits.import(['a', 'b', 'c'].map((name) => record(name)))).toEqual({
        imported: 2,
        skipped: 1,
      });
    },
  );

  test('an import takes records only as fast as it writes them, and passes on a failure of its source', async () => {
    const { credits } = openLedger(world);
    async function* source() {
      for (let index = 0; index < 120; index++) yield record(`n${index}`);
      expect(await usage(credits, 'n60')).toEqual({ p: 0 });
      throw new Error('The disk failed');
    }
    await expect(credits.import(source())).rejects.toThrow('The disk failed');
    expect(await exported(credits)).toHaveLength(120);
    for (const bad of [undefined, 'backup.jsonl', record('a')])
      await expect(credits.import(bad as never)).rejects.toThrow(ConfigError);
  });

  test('forget erases one account, which then starts afresh', async () => {
    const { credits, limiter } = await busyLedger();
    const results = await Promise.all(
      ['a', 'a', 'debtor', 'nobody'].map((account) => credits.forget(account)),
    );
    expect(results).toEqual([true, false, true, false]);
    expect(await exported(credits)).toMatchObject([{ account: 'visitor' }]);
    await limiter.consume('a', { cost: 4 });
    expect(await credits.grant('a', { ...PACK, id: 'refunded' })).toBe(true);
    expect(await usage(credits)).toEqual({ free: 4, refunded: 0 });
  });
});
