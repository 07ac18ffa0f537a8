import { once } from 'node:events';
import { createServer } from 'node:http';
import { WebSocket } from 'ws';
import { UNAVAILABLE_REASONS } from '../../packages/core/src/model/decision';
import { refuseWith, runSample, sampleOf } from '../support/manual';
import { describeStores } from '../support/stores';
import { until } from '../support/until';

const sample = sampleOf('sockets-and-workers.md', 'WebSockets');

describeStores((world) => {
  let server, sockets, messages, handleMessage, clients: WebSocket[];

  beforeEach(async () => {
    [server, handleMessage, clients] = [createServer(), jest.fn(), []];
    const declared = { server, store: world.store, userOf: ({ url }) => url.slice(1), handleMessage };
    ({ sockets, messages } = runSample(
      `${sample}; Object.assign(exports, { sockets, messages });`,
      declared,
    ));
    await once(server.listen(0, '127.0.0.1'), 'listening');
  });
  afterEach(async () => {
    for (const client of clients) client.terminate();
    await once(server.close(), 'close');
  });

  async function connect(user: string) {
    const client = new WebSocket(`ws://127.0.0.1:${server.address().port}/${user}`);
    clients.push(client);
    await once(client, 'open');
    return client;
  }
  const untilFree = (count: number) =>
    until(`${count} are free`, async () => (await sockets.peek('ann')).remaining === count);

  test('a user has three sockets, and gets a place back however one ends', async () => {
    const [closing, cut] = [await connect('ann'), await connect('ann'), await connect('ann')];
    await expect(connect('ann')).rejects.toThrow('429');
    await expect(connect('')).rejects.toThrow('401');
    await connect('bob');
    closing.close();
    cut.terminate();
    await untilFree(2);
  });

  test('a socket that is lost while its permit is being decided keeps none', async () => {
    server.on('upgrade', (_req, socket) => socket.destroy());
    const decided = new Promise((resolve) => sockets.on('decision', resolve));
    await expect(connect('ann')).rejects.toThrow();
    expect(await decided).toMatchObject({ allowed: true });
    await untilFree(3);
  });

  test('a flood of messages is cut off after twenty', async () => {
    const client = await connect('ann');
    for (let count = 0; count < 30; count++) client.send('hello');
    expect((await once(client, 'close'))[0]).toBe(1008);
    expect(handleMessage).toHaveBeenCalledTimes(20);
  });

  test.each(UNAVAILABLE_REASONS)('a refusal for %s does not blame the client', async (reason) => {
    const client = await connect('ann');
    await Promise.all([connect('ann'), connect('ann'), messages.consume('ann', { cost: 20 })]);
    for (const limiter of [sockets, messages]) refuseWith(limiter, reason);
    await expect(connect('ann')).rejects.toThrow('503');
    client.send('hello');
    expect((await once(client, 'close'))[0]).toBe(1013);
  });

  test('closing the store asks clients to reconnect', async () => {
    const closed = once(await connect('ann'), 'close');
    await world.store.close();
    expect((await closed)[0]).toBe(1012);
  });
});
