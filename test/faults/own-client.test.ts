import { createLimiter } from '@headgate/core';
import { HOST } from '../support/ports';
import { until } from '../support/until';
import { afterTest } from './support/cleanup';
import { startScene } from './support/faults';
import { openStore, PATIENT } from './support/store';

const namesIn = (commands: Buffer) =>
  [...String(commands).matchAll(/^\*\d+\r\n\$\d+\r\n(\w+)/gm)].map(([, name]) => name);

test.each(['', '/0'])(
  "the store's own client sends nothing before its first script, with the path '%s'",
  async (path) => {
    const { link } = await startScene();

    const sent = await link.record(() => {
      const { store } = openStore(link.url + path, PATIENT);
      return createLimiter({ name: 'api', store, limit: 5, window: '1h' }).consume('ann');
    });

    expect(namesIn(sent)[0]).toMatch(/^EVAL/);
  },
);

test("the store's own client logs in and selects a database in one round trip", async () => {
  const { redis, link } = await startScene();
  await redis.command('ACL', 'SETUSER', 'app', 'on', '>secret', '~*', '+@all');
  link.stall('replies');

  const beforeAnyReply = await link.record(() => {
    openStore(`redis://app:secret@${HOST}:${link.port}/2`, PATIENT);
    return until('the server has answered', link.isHolding);
  });

  expect(namesIn(beforeAnyReply)).toEqual(['AUTH', 'SELECT']);
});

test('the first call goes on as soon as the client is ready, with no timer in between', async () => {
  const { redis } = await startScene();
  jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate', 'clearImmediate', 'performance', 'Date'] });
  const { store } = openStore(redis.url, PATIENT);
  afterTest(() => jest.useRealTimers());

  const decision = await createLimiter({ name: 'api', store, limit: 5, window: '1h' }).consume('ann');

  expect(decision).toMatchObject({ degraded: false, remaining: 4 });
});
