import { concurrency, quotaPacks } from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import { openConsole } from '../console/support';
import { hourly, published, useServices } from './support';

const service = useServices();
const ANN = { user: 'ann', plan: 'free', ip: '203.0.113.9' };

test('only an exemption that says so lifts a ban, and each override names its rules', async () => {
  const { store, run } = service();
  const rules = { hourly: hourly(100), total: hourly(999, { by: [] }) };
  const limiter = await published(store, { rules }, ANN);
  await limiter.override({ user: 'ann' }, { block: true });
  expect((await run('override add api plan=free --factor 0.25')).stdout).toContain(
    'plan free: hourly × 0.25',
  );
  await run('override add api user=ann plan=free --exempt');
  const { stdout } = await run('inspect api user=ann plan=free');
  expect(stdout).toContain('Refused: blocked by an override');
  expect(stdout).toMatch(/no effect .* exempt from hourly and total/);
  await run('override add api user=ann plan=free --exempt --over-bans');
  expect((await run('inspect api user=ann plan=free')).stdout).toContain('Allowed');
  expect((await run('override add api ip=::ffff:0:0/96 --block')).code).toBe(5);
});

test('a banned subject is listed once, and a reset says that the ban remains', async () => {
  const { store, run } = service();
  const rules = { hourly: hourly(9), slots: concurrency({ limit: 3 }), total: hourly(99, { by: [] }) };
  const limiter = await published(store, { rules });
  const { id } = await limiter.override({ user: 'eve' }, { block: true });
  for (let call = 0; call < 4; call++) await limiter.consume('eve');
  await limiter.top('refused');
  const [top, reset, history] = await Promise.all([run('top'), run('reset api eve'), run('history')]);
  expect(top.stdout).toMatch(/^.*\n +4 +api +blocked by an override +user eve\n$/);
  expect(reset.stdout).toContain(`The ban remains: override ${id} blocks user eve`);
  expect(history.stdout).toMatch(/\d{4}-\d\d-\d\d \d\d:\d\d:\d\d, /);

  const ops = await openConsole({ store });
  const eve = { limiter: '1:api', subject: { user: 'eve' } };
  expect((await ops.call('limiter', { limiter: '1:api', span: '5m' })).refused).toEqual([
    { subject: eve.subject, rules: [], calls: 4, isBanned: true },
  ]);
  expect(await ops.call('reset', { ...eve, rule: 'hourly' })).toMatchObject({ ban: { id } });
});

test('leads from a name or an address to the pair that a login rule has locked out', async () => {
  const { store, run } = service();
  const rules = {
    account: hourly(1, { by: ['ip', 'username'], blockFor: '15m' }),
    address: hourly(100, { by: 'ip' }),
  };
  const ann = { ip: '203.0.113.9', username: 'ann' };
  const limiter = await published(store, { name: 'login', rules }, ann);
  for (const subject of [ann, ...Array(2).fill({ ...ann, username: "a'; b" })])
    await limiter.consume(subject);
  await limiter.top('refused');
  const [inspection, partial] = await Promise.all([run('inspect login ann'), run('reset login 203.0.113.9')]);
  expect(inspection.stdout).toMatch(/(hour|59 minutes.*) +1 +account +ip=203.0.113.9 username=ann\n$/);
  expect(partial.stdout).toContain('Not reset: account, which needs the username.');
  expect(partial.stdout).toContain(`ip=203.0.113.9 'username=a'\\''; b'`);
  expect((await run('reset login ip=203.0.113.9 username=ann')).stdout).not.toContain('Not reset');
  expect((await createOperator(store).inspect('1:login', ann)).verdict).toBe('allowed');
});

test('the command finds the range that holds an address, and says what an override leaves alone', async () => {
  const { store, run } = service();
  const credits = quotaPacks({ name: 'credits', store, by: 'user', free: { limit: 9, per: 'day' } });
  const limiter = await published(
    store,
    { rules: { hourly: hourly(9), credits } },
    { user: 'ann', ip: '203.0.113.9' },
  );
  for (const ip of ['198.51.100.0/24', '192.0.2.0/24']) await limiter.override({ ip }, { block: true });
  const [found, factor, months] = await Promise.all([
    run('override list --filter 198.51.100.7'),
    run('override add api user=ann --factor 2'),
    run('override add api user=ann --block --for 1mo'),
  ]);
  expect(found.stdout.match(/\S+\/24/g)).toEqual(['198.51.100.0/24']);
  expect(factor.stdout).toContain('This leaves credits as they are.');
  expect(months.stderr).toMatch(/give days, as in '30d'\.\n$/);
});
