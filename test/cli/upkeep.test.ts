import { quotaPacks } from '@headgate/core';
import { RELEASED } from '../formats/versions';
import { KEY } from '../secrets/support';
import { hourly, published, useServices } from './support';

const service = useServices();

test.concurrent(
  'erase asks before it removes packs or a ban, and says what it has removed and left',
  async () => {
    const { store, run } = service();
    const packs = quotaPacks({ name: 'credits', store, by: 'user' });
    await packs.grant('bob', { id: 'paid', limit: 10, per: 'total' });
    const rules = { hourly: hourly(5), orgs: hourly(5, { by: 'org' }), packs };
    const limiter = await published(store, { rules }, { user: 'bob', org: 'bob' });
    const { id } = await limiter.override({ user: 'bob' }, { block: true });

    const [asked, mistyped] = await Promise.all([run('erase user=bob'), run('erase usr=bob')]);
    expect(asked).toMatchObject({
      code: 5,
      stderr: expect.stringContaining(`1 pack in credits and the ban ${id} in api`),
    });
    expect([mistyped.code, (await packs.balance('bob')).remaining]).toEqual([2, 9]);

    expect(await run('erase user=bob --yes')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(
        /^Removed 1 key, the account in credits, 1 override and .*\n.*still stored as org/,
      ),
    });
    expect((await run('history')).stdout).toMatch(/erased a value of user[^]*user \(erased\)/i);
  },
);

test.concurrent('migrate asks while a process of 0.2.0 is about, and adds up the counts', async () => {
  const { store, where, run } = service();
  const options = { name: 'api', by: 'apiKey', limit: 10, window: '1h' };
  const oldStore = RELEASED.redisStore(where[1], { prefix: where[3], timeout: '10s' });
  const old = RELEASED.createLimiter({ ...options, store: oldStore });
  await old.consume(KEY, { cost: 4 });
  await old.top('allowed');
  const limiter = await published(store, options, { apiKey: KEY });

  const asked = await run('migrate');
  await oldStore.close();
  expect(asked).toMatchObject({
    code: 5,
    stderr: expect.stringContaining('An earlier release may still run'),
  });
  expect(await run('migrate')).toMatchObject({
    code: 0,
    stdout: 'Hashed the secrets of 1 stored count and 1 mention.\n',
  });
  expect((await limiter.peek(KEY)).remaining).toBe(5);
});
