import { concurrency } from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import { openConsole } from '../console/support';
import { hourly, published, useServices } from './support';

const service = useServices();
const ANN = { user: 'ann', plan: 'free', ip: '203.0.113.9' };

test('an override that can lift a ban names it and asks first, and inspect then names the exception', async () => {
  const { store, run } = service();
  const limiter = await published(store, { rules: { hourly: hourly(100) } }, ANN);
  const mal = await limiter.override({ user: 'mal' }, { block: true });
  await limiter.override({ ip: '198.51.100.0/24' }, { block: true });
  const line = 'override add api plan=free --factor 0.25';
  const declined = await run(line);
  expect(declined.code).toBe(5);
  expect(declined.stderr).toContain(
    `2 bans, so banned calls that match it get in again: ${mal.id} (user mal) and`,
  );
  expect(await limiter.overrides()).toHaveLength(2);

  expect((await run(line, '--yes')).stdout).toContain('(address 198.51.100.0/24)');
  const [byUser, byAddress, ban] = await Promise.all([
    run('inspect api mal'),
    run('inspect api 198.51.100.7'),
    run('override add api ip=192.0.2.0/24 --block'),
  ]);
  for (const { stdout } of [byUser, byAddress])
    expect(stdout).toMatch(/^api: Refused unless plan is free: blocked/);
  expect(ban.stdout).toMatch(/escape this ban: \w+ \(plan free: limits × 0.25\)\.\n$/);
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
  expect(inspection.stdout).toMatch(/1 +account +ip=203.0.113.9 username=ann\n$/);
  expect(partial.stdout).toContain('Not reset: account, which needs the username.');
  expect(partial.stdout).toContain(`ip=203.0.113.9 'username=a'\\''; b'`);
  expect((await run('reset login ip=203.0.113.9 username=ann')).stdout).not.toContain('Not reset');
  expect((await createOperator(store).inspect('1:login', ann)).verdict).toBe('allowed');
});
