import { fixedWindow } from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import { rateLimit } from '@headgate/express';
import { useRedis, World } from '../support/stores';
import { openConsole } from './support';

const SECRET_PART = 'Zq8Lm2Xw7Rt4Vb9N';
const world = new World(useRedis().backend, { realTime: true });

/** A console on a store of its own, as behind a load balancer. It fails if an answer holds the secret. */
async function anotherConsole() {
  const ops = await openConsole({ store: world.peer() });
  const send = ops.send.bind(ops);
  ops.send = async (...args) => {
    const answer = await send(...args);
    expect(answer.text).not.toContain(SECRET_PART);
    return answer;
  };
  return ops;
}

test.each([
  ['stands in Redis keys', `sk_live_${SECRET_PART}c3f1`, []],
  ['is too long for that', `sk_live_${SECRET_PART.repeat(20)}c3f1`, []],
  ['is counted with a long route', `sk_live_${SECRET_PART.repeat(2)}c3f1`, ['route']],
])(
  'a key that %s is never shown, yet any process can look it up, reset, grant to and ban it',
  async (_name, apiKey, more) => {
    const packs = world.packs({ by: 'apiKey', free: { limit: 9, per: 'month' } });
    const api = world.limiter(
      { hourly: fixedWindow({ limit: 1, window: '1h' }), packs },
      { by: ['apiKey', ...more] },
    );
    const reason = async (key = apiKey) =>
      (await api.consume({ apiKey: key, route: 'POST /v1/reports/:id/exports' })).reason;
    expect([await reason(), await reason()]).toEqual([undefined, 'limit']);

    const [first, second] = [await anotherConsole(), await anotherConsole()];
    const limiter = await first.idOf('api');
    const target = await first.mostRefused(limiter);
    expect(target.subject.apiKey).toBe('sk_l…c3f1');
    const inspect = async () => (await second.call('inspect', target))[0].inspection;
    expect(await inspect()).toMatchObject({
      verdict: 'refused',
      rules: [target, { balance: { remaining: 8 } }],
    });

    await second.call('reset', { limiter, rule: 'hourly', ...target });
    const account = { subject: { apiKey: target.subject.apiKey }, handles: target.handles };
    await second.call('grant', {
      ledger: 'credits',
      ...account,
      id: `sk_test_${SECRET_PART}`,
      limit: 5,
      per: 'total',
    });
    expect((await packs.balance(apiKey)).limit).toBe(14);
    const { id, handle } = (await inspect()).rules[1].balance.packs.find(({ limit }) => limit === 5);
    expect(await first.call('revoke', { ledger: 'credits', ...account, id, handle })).toBe(true);

    await second.call('addOverride', {
      limiter,
      ...account,
      effect: { block: true },
      note: `Leaked: ${apiKey}.`,
    });
    await api.overrides();
    expect([await reason(), await reason(apiKey.replace('Lm', 'Lx'))]).toEqual(['blocked', undefined]);
    const [{ id: banId, note }] = (await inspect()).overrides;
    expect(note).toBe('Leaked: sk_l…c3f1.');
    await first.call('removeOverride', { id: banId });
    await api.overrides();
    expect(await reason()).toBeUndefined();
    expect((await first.call('history')).changes).toHaveLength(5);
  },
);

describe('a masked value cannot be drawn out', () => {
  const token = `x-${SECRET_PART}`;
  let ops, limiter, target;

  beforeEach(async () => {
    const api = world.limiter({ hourly: fixedWindow({ limit: 1, window: '1h' }) }, { by: 'token' });
    await api.consume(token);
    await api.override({ token }, { block: true });
    ops = await anotherConsole();
    limiter = await ops.idOf('api');
    target = await ops.call('mask', { subject: { token } });
  });

  test('by its handle under another attribute', async () => {
    const answer = await ops.send('inspect', {
      subject: { org: '' },
      handles: { org: target.handles.token },
    });
    expect(answer.status).toBe(400);
  });

  test('by a limiter that takes its attribute for another', async () => {
    const { limiter: byAddress } = rateLimit({ name: 'site', store: world.store, limit: 5, window: '1h' });
    await byAddress.consume('198.51.100.7');
    await ops.idOf('site');
    const findings = await ops.call(
      'inspect',
      await ops.call('mask', { subject: { key: `abcd${SECRET_PART}` } }),
    );
    const { subject, handles } = findings[1].inspection;
    expect((await ops.call('mask', { subject, handles })).subject).toEqual({ key: 'abc…b9N', ip: 'abc…b9N' });
  });

  test('by the filter, which takes only the whole value', async () => {
    const found = async (filter) => (await ops.call('overrides', { filter, offset: 0 })).total;
    expect([await found(token.slice(0, 8)), await found(token), await found(target.subject.token)]).toEqual([
      0, 1, 1,
    ]);
  });

  test('by an error that quotes it', async () => {
    const subject = { ip: `Bearer ${SECRET_PART}` };
    const { status, error } = await ops.send('addOverride', { limiter, subject, effect: { block: true } });
    expect([status, error]).toEqual([400, expect.stringMatching(/Invalid "ip" in match: 'Bea…/)]);
  });

  test('by a note that repeats it', async () => {
    await ops.call('reset', {
      limiter,
      rule: 'hourly',
      ...target,
      note: `${token} asked, with Bearer a${SECRET_PART}`,
    });
    expect((await ops.call('history')).changes[0].note).toMatch(/^x-Z…b9N asked, with .*…/);
  });

  test('by the note of a removal', async () => {
    const [{ id }] = (await ops.call('overrides', { filter: '', offset: 0 })).items;
    await ops.call('removeOverride', { id, note: `${token} is fine` });
    expect((await ops.call('history')).changes[0].note).toBe('x-Z…b9N is fine');
  });

  test('by a URL in a note', async () => {
    const note = `see redis://app:${SECRET_PART}@cache/0`;
    await ops.call('reset', { limiter, rule: 'hourly', ...target, note });
    expect((await ops.call('history')).changes[0].note).toBe('see redis://…@cache/0');
  });

  test('nor mistaken for the real one when it is typed', async () => {
    const answer = await ops.send('addOverride', {
      limiter,
      subject: target.subject,
      effect: { block: true },
    });
    expect([answer.status, answer.error]).toEqual([400, expect.stringMatching(/is masked/)]);
  });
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
  const [{ inspection: typed }] = await ops.call('inspect', {
    subject: { '': ` ${target.subject.user} ` },
  });
  const [{ inspection: picked }] = await ops.call('inspect', target);
  await ops.call('reset', { limiter, rule: 'hourly', ...target });

  expect([target.subject, typed.subject, picked.subject]).toEqual(Array(3).fill({ user: shown }));
  expect([await reason(user), await reason('ann')]).toEqual([undefined, 'limit']);
});
