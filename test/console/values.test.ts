import { fixedWindow } from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import { useRedis, World } from '../support/stores';
import { openConsole } from './support';

const world = new World(useRedis().backend, { realTime: true });

/** A console on a store of its own, as behind a load balancer. */
const anotherConsole = () => openConsole({ store: world.peer() });

test('a note is shown as it was written', async () => {
  const api = world.limiter({ hourly: fixedWindow({ limit: 1, window: '1h' }) }, { by: 'user' });
  const note =
    'https://linear.app/acme/issue/OPS-4711/slow-down-2-noisy-customers, 9c73cd3a1f04d24a5e06e90e94380d206ca1b4b7';
  await api.override({ user: 'ann' }, { block: true, note });
  const ops = await anotherConsole();
  expect((await ops.call('overrides', { filter: 'noisy', offset: 0 })).items).toMatchObject([{ note }]);
  expect((await ops.call('history')).changes).toMatchObject([{ note }]);
});

test('the history can be shown after a program has given an account or a pack as a number', async () => {
  await world.limiter({ packs: world.packs() }).consume('a');
  const operator: any = createOperator(world.store);
  await operator.grant('credits', 42, { id: 7, limit: 5, per: 'total' });
  await operator.revoke('credits', 42, 7);
  expect((await (await anotherConsole()).call('history')).changes).toMatchObject([
    { action: 'revoke', account: '42', id: '7' },
    { action: 'grant', account: '42', id: '7' },
  ]);
});

test.each([
  ...[' ann', 'ann ', '"ann "', 'ann marie smith '].map((user) => [user, `"${user}"`]),
  ['ann\t', '"ann\\u0009"'],
  ['a\u200bnn', '"a\\u200bnn"'],
  ['a\u200cnn', '"a\\u200cnn"'],
  ['a…b', 'a…b'],
  ['n'.repeat(200), 'n'.repeat(200)],
])('an action on the id %j does not fall on ann', async (user, shown) => {
  const api = world.limiter({ hourly: fixedWindow({ limit: 1, window: '1h' }) }, { by: 'user' });
  const reason = async (id: string) => (await api.consume(id)).reason;
  expect([await reason('ann'), await reason(user), await reason(user)]).toEqual([
    undefined,
    undefined,
    'limit',
  ]);
  const ops = await anotherConsole();
  const limiter = await ops.idOf('api');

  const target = await ops.mostRefused(limiter);
  // The page sends what was typed through its address, and a form that is submitted again does so twice.
  const submit = (subject: object) => ops.call('conceal', { subject });
  const submitted = await submit((await submit({ '': ` ${target.subject.user} ` })).subject);
  const [{ inspection: typed }] = await ops.call('inspect', submitted);
  const [{ inspection: picked }] = await ops.call('inspect', target);
  await ops.call('reset', { limiter, rule: 'hourly', ...target });

  expect([target.subject, typed.subject, picked.subject]).toEqual(Array(3).fill({ user: shown }));
  expect([await reason(user), await reason('ann')]).toEqual([undefined, 'limit']);
});
