import { concurrency, ConfigError, fixedWindow, slidingWindow } from '@headgate/core';
import { describeStores } from '../support/stores';
import { left } from './helpers';

const LONG = 'x'.repeat(1_000_000);
const AWKWARD = [
  ...[
    'a',
    'A',
    ' a',
    'a ',
    ' ',
    'a:b',
    'a:',
    ':',
    '{',
    '}',
    '{}',
    '{a}',
    '}{',
    '%7B',
    '%',
    '\\',
    '*',
    '#',
    '|',
  ],
  ...[
    '\0',
    'a\0',
    '\r\n',
    '"]]--',
    '__proto__',
    'constructor',
    'undefined',
    'null',
    '0',
    '00',
    '1e3',
    '1000',
  ],
  ...['\u00e9', 'e\u0301', '日本語', '😀', '\ud800', '\ud801', '\udc00', '\ufffd'],
  ...[LONG, `${LONG}a`, `a${LONG}`, `${LONG}\ud800`, `${LONG}\ud801`],
];

describeStores((world) => {
  const once = () => ({ rate: fixedWindow({ limit: 1, window: '1m' }) });

  test('any text is a subject, and no two share anything', async () => {
    const limiter = world.limiter({
      ...once(),
      log: slidingWindow({ limit: 1, window: '1m' }),
      slots: concurrency({ limit: 1 }),
      credits: world.packs({ free: { limit: 1, per: 'day' } }),
    });
    const refusals = async () =>
      (await Promise.all(AWKWARD.map((subject) => limiter.consume(subject)))).map(
        ({ deniedBy }) => deniedBy.length,
      );
    expect(await refusals()).toEqual(AWKWARD.map(() => 0));
    expect(await refusals()).toEqual(AWKWARD.map(() => 4));
  });

  test('no text moves the border between two attributes', async () => {
    const limiter = world.limiter(once(), { by: ['first', 'second'] });
    const subjects = [':', '|', ',', '\0', '\\', '/', ' ', '","', '}{', '1:', 'b'].flatMap((border) => [
      { first: `a${border}b`, second: 'c' },
      { first: 'a', second: `b${border}c` },
    ]);
    for (const subject of subjects)
      expect([subject, (await limiter.consume(subject)).allowed]).toEqual([subject, true]);
  });

  test('no text moves the border between a limiter, a rule and a subject', async () => {
    const rule = fixedWindow({ limit: 1, window: '1m' });
    for (const border of ['.', '-', '_']) {
      for (const [name, ruleName, subject] of [
        [`a${border}b`, 'c', 'd'],
        ['a', `b${border}c`, 'd'],
        ['a', 'b', `c${border}d`],
      ]) {
        expect((await world.limiter({ [ruleName]: rule }, { name }).consume(subject)).allowed).toBe(true);
      }
    }
  });

  test('rules by different attributes do not share a count when the values are equal', async () => {
    const limiter = world.limiter({
      user: fixedWindow({ limit: 1, window: '1m', by: 'user' }),
      org: fixedWindow({ limit: 1, window: '1m', by: 'org' }),
    });
    await limiter.consume({ user: 1, org: 2 });
    expect((await limiter.consume({ user: 2, org: 1 })).allowed).toBe(true);
  });

  test("7, '7', 7n and their records are one subject", async () => {
    const limiter = world.limiter({ rate: fixedWindow({ limit: 10, window: '1m' }) }, { by: 'user' });
    for (const subject of [7, '7', { user: 7 }, { user: '7', other: 'x' }, { user: 7n }]) {
      await limiter.consume(subject);
    }
    expect(await left(limiter, 7)).toBe(5);
  });

  test('0 is a subject', async () => {
    const limiter = world.limiter(once());
    await limiter.consume(0);
    expect(await left(limiter, '0')).toBe(0);
  });

  test('a subject changed after the call does not move its refund', async () => {
    const limiter = world.limiter(once());
    const subject = { key: 'a' };
    const pending = limiter.consume(subject);
    subject.key = 'b';
    await limiter.consume(subject);
    await (await pending).adjust(0);
    expect([await left(limiter, 'a'), await left(limiter, 'b')]).toEqual([1, 0]);
  });

  test('an attribute that no rule needs may be anything', async () => {
    const subject = { key: 'a', plan: undefined, note: '' };
    expect((await world.limiter(once()).consume(subject)).allowed).toBe(true);
  });

  test('plain text is a ConfigError when `by` is several attributes', async () => {
    await expect(world.limiter(once(), { by: ['ip', 'user'] }).consume('a')).rejects.toThrow(ConfigError);
  });
});
