import * as words from '.';

const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];

test.each([
  [0, '0 milliseconds'],
  [100, '100 milliseconds'],
  [SECOND, '1 second'],
  [1500, '1.5 seconds'],
  [59_600, '1 minute'],
  [90 * SECOND, '1 minute 30 seconds'],
  [57_495 * SECOND, '15 hours 58 minutes'],
  [2 * HOUR - 400, '2 hours'],
  [DAY - 10 * SECOND, '1 day'],
  [400 * DAY + 5 * MINUTE, '400 days'],
])('%d ms is %s', (ms, text) => expect(words.durationInWords(ms)).toBe(text));

test('a wait is rounded up, and a time past down', () => {
  expect([1, 1001].map(words.waitInWords)).toEqual(['1 second', '2 seconds']);
  expect([-50, 2000, 119 * SECOND, 3 * DAY].map((ms) => words.agoInWords(0, ms))).toEqual([
    'just now',
    'just now',
    '1 minute ago',
    '3 days ago',
  ]);
});

test('numbers keep what matters', () => {
  expect([1e12, 1234.567, 0.0005].map(words.numberInWords)).toEqual([
    '1,000,000,000,000',
    '1,234.57',
    '0.0005',
  ]);
  expect([0, 0.001, 0.5, 0.999, 1].map(words.shareInWords)).toEqual([
    '0%',
    'under 1%',
    '50%',
    'over 99%',
    '100%',
  ]);
});

test.each([
  [
    { type: 'fixed-window', settings: [{ limit: 100, window: MINUTE }] },
    '100 calls per minute, for each user',
  ],
  [
    {
      type: 'token-bucket',
      unit: 'tokens',
      by: [],
      settings: [{ limit: 50, refill: 5, window: 90 * SECOND }],
    },
    '5 tokens per 1 minute 30 seconds, in bursts of up to 50, shared by everybody',
  ],
  [
    { type: 'sliding-window', by: ['ip'], settings: [{ limit: 1, window: HOUR }], blockFor: [MINUTE, DAY] },
    '1 call per hour, for each address; going over blocks for 1 minute, then 1 day',
  ],
  [
    { type: 'concurrency', isDynamic: true, settings: [{ limit: 1 }, { limit: 5 }] },
    'set by the app for each call (lately 1 call at a time or 5 calls at a time), for each user',
  ],
  [
    { type: 'attempt-window', settings: [{ limit: 5, window: MINUTE }] },
    '5 calls per minute with refused calls counted, for each user',
  ],
  [{ type: 'attempt-window', settings: [{ limit: null, window: MINUTE }] }, 'no limit, for each user'],
  [{ type: 'fixed-window', settings: [] }, 'no limit, for each user'],
  [
    { type: 'from-the-future', settings: [{ holdMs: 2000, isStrict: true }] },
    'hold 2 seconds, strict: yes, for each user',
  ],
])('a rule: %j', (rule, text) => expect(words.ruleInWords({ by: ['user'], ...rule } as any)).toBe(text));

test.each([
  [{ match: {}, block: true }, 'everybody: blocked'],
  [{ match: { org: 'acme', ip: '::1' }, factor: 0.5 }, 'org acme and address ::1: limits × 0.5'],
  [{ match: { org: 'acme' }, limits: { a: 5000, b: 0 } }, 'org acme: a set to 5,000 and b set to 0'],
  [{ match: { org: 'acme' }, exempt: true, rules: ['a'] }, 'org acme: exempt from a'],
  [{ match: { org: 'acme' }, enforce: false }, 'org acme: counted but not refused'],
])('an override: %j', (override, text) => expect(words.overrideInWords(override as any)).toBe(text));

test('a reason that this release does not know is still readable', () => {
  expect(words.reasonInWords('too-hot')).toBe('too hot');
});

const rule = (more: object) => ({
  rule: 'hourly',
  missing: [],
  isEnforced: true,
  costs: { least: 1, most: 1 },
  blockedMs: 0,
  readings: [],
  ...more,
});
const BAN = { block: true, author: 'ana' };

test.each([
  [
    { verdict: 'allowed', rules: [rule({ missing: ['ip'] })] },
    'Allowed: a call would pass. Rules that count by address were not read.',
  ],
  [
    { verdict: 'unknown', rules: [rule({ missing: ['org', 'route'] })] },
    'Rules that count by org and route were not read.',
  ],
  [
    {
      reason: 'blocked',
      retryAfterMs: 15 * MINUTE,
      rules: [rule({ blockedMs: 1 }), rule({ rule: 'other' })],
    },
    'Refused: blocked under “hourly”. A call can pass again in 15 minutes.',
  ],
  [
    { reason: 'blocked', retryAfterMs: Infinity, ban: BAN },
    'Refused: blocked by an override from ana. Waiting will not help.',
  ],
  [
    {
      verdict: 'depends',
      reason: 'limit',
      rules: [rule({ isGuess: true, readings: [{ reason: 'limit', remaining: 0 }, {}] })],
    },
    'Perhaps refused: the limit of “hourly” is used up. It depends on the limit that the app gives each call under “hourly”. Only those seen lately were tried.',
  ],
  [
    { verdict: 'depends', ban: BAN, assumed: { ip: '198.51.100.0/24' } },
    'Refused if address is in 198.51.100.0/24, as in a recent call: blocked by an override from ana.',
  ],
  [
    { verdict: 'allowed', assumed: { plan: 'pro' } },
    'Allowed: a call would pass. That holds if plan is pro, as in a recent call.',
  ],
  [
    { reason: 'too-hot', alsoKnownAs: ['org'] },
    'Refused: too hot. The same id is also known as org: look that up by name.',
  ],
])('a verdict (%#)', (inspection, text) => {
  const whole = {
    subject: { user: 'ann', userOrIp: 'user:ann' },
    isKnown: true,
    recent: { allowed: 2, refused: 0, reasons: [] },
    verdict: 'refused',
    retryAfterMs: 0,
    alsoKnownAs: [],
    untried: [],
    assumed: {},
    unchecked: [],
    rules: [],
    related: [],
    ...inspection,
  };
  expect(words.verdictInWords(whole as any)).toBe(
    `In the last 5 minutes, user ann had 2 calls allowed. ${text}`,
  );
});

test('a process that was idle is not said to be alive', () => {
  expect(words.processInWords({ state: 'idle', seenAt: 0 } as any, 2 * MINUTE)).toBe(
    'idle when last heard 2 minutes ago, and may have ended since',
  );
});
