import * as core from '@headgate/core';
import supertest from 'supertest';
import { times, until } from '../http/site';
import { MINUTE } from '../support/clock';
import { runSample, sampleOf } from '../support/manual';
import { describeStores } from '../support/stores';

const sample = sampleOf('recipes.md', 'Login protection');

describeStores((world) =>
  describe.each(['express4', 'express'])('%s', (express) => {
    const passwordIsRight = jest.fn(async (name, password) => name === 'ann' && password === 'right');
    let recipe: any;

    beforeEach(() => {
      passwordIsRight.mockClear();
      const modules = {
        '@headgate/core': { ...core, redisStore: () => world.store },
        express: jest.requireActual(express),
      };
      recipe = runSample(
        `${sample}; exports.guard = guard;`,
        { passwordIsRight, cookieSecret: 's' },
        modules,
      );
    });

    async function statuses(...bodies: unknown[]) {
      const statuses = [];
      for (const body of bodies)
        statuses.push(
          (
            await supertest(recipe.app)
              .post('/login')
              .send(body as object)
          ).status,
        );
      return statuses;
    }
    const guess = (username: unknown, password: unknown = 'wrong') => ({ username, password });

    test('all spellings of a name share five guesses', async () => {
      const names = ['ann', 'ANN', ' ann', 'Ann\t\n', 'ａｎｎ', '\u00a0ann', 'aNn  '];
      expect(await statuses(...names.map((name) => guess(name)))).toEqual([...times(5, 401), 429, 429]);
      expect(passwordIsRight.mock.calls).toEqual(times(5, ['ann', 'wrong']));
    });

    test('what is no name and password is a 400, and no guess', async () => {
      const names = ['', '  ', null, undefined, 7, ['ann'], { $ne: '' }, { toString: 1 }];
      const bodies = [...names.map((name) => guess(name)), guess('ann', ['a', 'b']), undefined, [], 'a=b'];
      expect(await statuses(...bodies)).toEqual(times(bodies.length, 400));
      expect(passwordIsRight).not.toHaveBeenCalled();
    });

    test('a long or odd name is one more wrong guess', async () => {
      expect(await statuses(guess('a'.repeat(50_000)), guess('{a}|\0\ud800'))).toEqual([401, 401]);
    });

    test('60 addresses get ten guesses at an account, and do not lock its owner out', async () => {
      recipe.app.set('trust proxy', 1);
      const login = (from: number, body: object, cookie = '') =>
        supertest(recipe.app)
          .post('/login')
          .set({ 'X-Forwarded-For': `198.51.100.${from}`, cookie })
          .send(body);
      const right = guess('Ann', 'right');
      const [cookie] = (await login(100, right)).headers['set-cookie'][0].split(';');
      await until(
        async () => (await recipe.guard.limiter.peek({ username: 'ann', browser: 'new' })).remaining === 10,
      );
      passwordIsRight.mockClear();

      // Each also sends the cookie without its signature.
      await Promise.all(times(60, 0).map((_, from) => login(from, guess('ann'), 'knownAs=ann')));
      expect(passwordIsRight).toHaveBeenCalledTimes(10);
      expect([(await login(101, right, cookie)).status, (await login(101, right)).status]).toEqual([
        204, 429,
      ]);
      world.clock.advance(15 * MINUTE);
      expect((await login(101, right)).status).toBe(204);
    });

    test("a success clears the account's failures", async () => {
      expect(await statuses(...times(4, guess('ann')), guess(' Ann', 'right'))).toEqual([
        ...times(4, 401),
        204,
      ]);
      const subject = { ip: '127.0.0.1', username: 'ann' };
      await until(async () => (await recipe.guard.limiter.peek(subject)).rules.guesser.remaining === 5);
      expect(await statuses(...times(6, guess('ann')))).toEqual([...times(5, 401), 429]);
    });
  }),
);
