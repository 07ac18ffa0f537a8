import { userInfo } from 'node:os';
import { circuitBreaker, loadShedder, quotaPacks } from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import { until } from '../support/until';
import { headgate, hourly, published, start, useServices } from './support';

const service = useServices();
const ANN = { user: 'ann', plan: 'free', ip: '198.51.100.7' };

test('finds who is refused and why, and lifts the limit until the override is removed', async () => {
  const { store, run, json } = service();
  const limiter = await published(store, { rules: { hourly: hourly(1) } }, ANN);
  await limiter.consume(ANN);
  await limiter.top('refused');
  const [limiters, top, inspection] = await Promise.all([
    run('limiters'),
    run('top API'),
    run('inspect ann'),
  ]);
  expect(limiters.stdout).toContain('api: 1 allowed and 1 refused (50%) in the last 5 minutes');
  expect(limiters.stdout).toContain('hourly  1 call per hour, for each user');
  expect(top.stdout).toMatch(/^ +1 +api +hourly +user ann$/m);
  expect(inspection.stdout).toMatch(
    /^api: In the last 5 minutes, user ann had 1 call refused .* Refused: the limit of “hourly” is used up/,
  );

  const added = await json('override add api plan=free --factor 3x --for 2h --note', 'launch day');
  expect(added).toMatchObject({ author: userInfo().username, expiresAt: added.createdAt + 7_200_000 });
  await until('the limit is raised', async () => (await limiter.peek(ANN)).allowed);
  expect(await limiter.consume(ANN)).toMatchObject({ override: added.id, rules: { hourly: { limit: 3 } } });
  expect((await run('override list')).stdout).toMatch(/plan free +hourly × 3 +for another .* launch day/);

  expect((await run(`override remove ${added.id} 0123456789ab`)).code).toBe(4);
  await json(`override remove ${added.id} --author bo`);
  await until('the limit is back', async () => !(await limiter.peek(ANN)).allowed);
  expect((await run('history')).stdout).toMatch(/bo +Removed an override.*\n.*Added .* Note: launch day/);
});

test('tells an id with outer spaces from the one without, by its quotes', async () => {
  const { store, run, json } = service();
  const limiter = await published(store, { rules: { hourly: hourly(1) } }, ANN);
  const reason = async (user: string) => (await limiter.consume({ user })).reason;
  expect([await reason('ann '), await reason('ann ')]).toEqual([undefined, 'limit']);
  await limiter.top('refused');
  expect((await run('top api')).stdout).toMatch(/hourly +user "ann "$/m);

  await json('reset api', '"ann "');
  expect([await reason('ann '), await reason('ann')]).toEqual([undefined, 'limit']);

  await json('override add api --block', ' user="ann " ');
  await until('the id is banned', async () => (await reason('ann ')) === 'blocked');
  expect(await reason('ann')).toBe('limit');
});

test('takes an id with an invisible character as it shows it', async () => {
  const { store, run, json } = service();
  const limiter = await published(store, { rules: { hourly: hourly(1) } }, ANN);
  const reason = async (user: string) => (await limiter.consume({ user })).reason;
  expect([await reason('a\u200bnn'), await reason('a\u200bnn')]).toEqual([undefined, 'limit']);
  await limiter.top('refused');
  const [, shown] = /hourly +user (.*u200b.*)$/m.exec((await run('top api')).stdout)!;

  await json('reset api', `user=${shown}`);

  expect([await reason('a\u200bnn'), await reason('ann')]).toEqual([undefined, 'limit']);
});

test('does not say that a load shedder has no limit', async () => {
  const { store, run } = service();
  await published(store, { rules: { load: loadShedder(), hourly: hourly(1) } }, ANN);
  expect((await run('inspect ann')).stdout).toMatch(/load .* each process decides by its own load/);
});

test('blocks a range, steers only the shadow with --shadow, and resets a subject', async () => {
  const { store, json } = service();
  const limiter = await published(store, { rules: { hourly: hourly(1, { blockFor: '1d' }) } }, ANN);
  const shadow = await published(store, { shadow: true, rules: { hourly: hourly(5) } });
  expect((await limiter.consume(ANN)).allowed).toBe(false);
  await Promise.all([
    json('override add api 203.0.113.0/24 --block'),
    json('override add api ann --limit 1,500 --shadow'),
    json('reset api ann'),
  ]);
  const visitor = { user: 'bo', ip: '203.0.113.9' };
  await until('the range is blocked', async () => (await limiter.peek(visitor)).reason === 'blocked');
  await until('the shadow follows', async () => (await shadow.peek(ANN)).rules.hourly?.limit === 1500);
  expect(await limiter.consume(ANN)).toMatchObject({ allowed: true, rules: { hourly: { limit: 1 } } });
});

test('holds and closes a circuit, and grants and revokes a pack', async () => {
  const { store, run, json } = service();
  const packs = quotaPacks({ name: 'credits', store, by: 'user' });
  const limiter = await published(store, { rules: { packs, bank: circuitBreaker({ by: [] }) } });
  await Promise.all([
    json('packs grant credits user=ann --limit 500 --id t1 -y'),
    json('circuit hold api --for 10m -y'),
  ]);
  expect((await limiter.peek('ann')).reason).toBe('circuit-open');
  expect((await run('inspect api ann')).stdout).toMatch(
    /pack t1: 500 left of 500 in total\n.*open: calls are refused/,
  );
  await json('circuit close api --yes');
  expect((await limiter.peek('ann')).allowed).toBe(true);
  await json('packs revoke credits ann t1');
  expect((await limiter.peek('ann')).reason).toBe('quota');
});

test("asks before it opens an account, and shows each pack's own renewal", async () => {
  const { store, run } = service();
  const packs = quotaPacks({ name: 'credits', store, by: 'user', free: { limit: 5, per: 'day' } });
  await published(store, { rules: { packs } }, ANN);
  const mistyped = await run('packs grant credits anm --limit 500');
  expect(mistyped).toMatchObject({ code: 5, stderr: expect.stringContaining('has no account anm') });
  expect((await run('inspect anm')).stdout).toMatch(/^api: Nothing is known of user anm.*\n$/);
  await run('packs grant credits ann --limit 500 --per month --id plan');
  const { stdout } = await run('inspect ann');
  expect(stdout).toMatch(/pack free: 4 left of 5 per day, renews in \d+ (hour|minute|second|day\n)/);
  expect(stdout).toMatch(/pack plan: 500 left of 500 per month, renews in (2[789]|3[01]) days/);
});

test('asks before a change that affects everybody', async () => {
  const { store, run, where } = service();
  await published(store, { rules: { total: hourly(9, { by: [] }), bank: circuitBreaker({ by: [] }) } }, ANN);
  const node = ['--import', 'data:text/javascript,process.stdin.isTTY=true'];
  const atTerminal = (input: string) =>
    headgate(['override', 'add', 'api', '--everybody', '--no-enforce', ...where], { node, input });
  const declined = await Promise.all([
    atTerminal('\n'),
    ...['override add api ip=0.0.0.0/0 --block', 'reset api --rule total', 'circuit hold api --for 1m'].map(
      (line) => run(line),
    ),
  ]);
  for (const result of declined)
    expect(result).toMatchObject({ code: 5, stderr: expect.stringContaining('affects everybody') });
  expect(await createOperator(store).history()).toEqual([]);
  expect((await atTerminal('Y\n')).code).toBe(0);
  expect(await createOperator(store).overrides()).toMatchObject([{ match: {}, enforce: false }]);
});

test('names the cause of bad input, and changes nothing', async () => {
  const { store, run } = service();
  await published(store, { rules: { hourly: hourly(1) } }, ANN);
  const cases = [
    ['override add api ann --factor 2 --for 2', 2, 'It has no unit'],
    ['override add api ann --factor 2 --block', 2, 'exactly one effect'],
    ['override add api --block --yes', 2, '--everybody'],
    ['override add api ip=198.51.100.0/33 --block --json', 2, '"exitCode":2'],
    ['override add apj ann --block', 4, 'Use any of: api'],
  ] as const;
  const results = await Promise.all(cases.map(([line]) => run(line)));
  expect(results).toEqual(
    cases.map(([, code, cause]) => ({ code, stdout: '', stderr: expect.stringContaining(cause) })),
  );
  expect(await createOperator(store).history()).toEqual([]);
});

test('prints no control characters, as a table or as JSON', async () => {
  const { store, run, json, where } = service();
  const subject = { user: 'ev\x1b[2J\x9b\u202eil\n', apiKey: 'correct-horse' };
  const limiter = await published(store, { rules: { pair: hourly(1, { by: ['user', 'apiKey'] }) } }, subject);
  await limiter.consume(subject);
  await limiter.top('refused');
  await json('override add api apiKey=correct-horse --block --note', 'correct-horse leaked\x07');
  const lines = [
    'top',
    'top --json',
    'history',
    'inspect correct-horse --json',
    'top apiKey=correct-horse\x1b',
  ];
  const results = await Promise.all(lines.map((line) => run(line)));
  for (const { stdout, stderr } of results) {
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cf}]/u);
  }
  expect(results[0].stdout).toContain('user "ev\\u001b[2J\\u009b\\u202eil\\u000a"');
  expect(JSON.parse(results[1].stdout)[0].subject.user).toBe(subject.user);

  const unread = start(['history', ...where]);
  unread.child.stdout.destroy();
  expect(await unread.ended).toMatchObject({ code: 0, stderr: '' });
});
