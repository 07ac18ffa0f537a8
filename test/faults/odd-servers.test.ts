import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { ConfigError, createLimiter } from '@headgate/core';
import { HOST } from '../support/ports';
import { type RedisServer, startRedis } from '../support/redis-server';
import { afterTest, forTest } from './support/cleanup';
import { everyRule, openStore, PATIENT } from './support/store';
import { longTour, tour } from './support/tour';

/** The URL of a relay that changes a real server's replies with `rewrite`, while that is set. */
async function startRewriter(redis: RedisServer, rewriter: { rewrite?: (reply: string) => string }) {
  const relay = createServer((client) => {
    const upstream = connect({ host: HOST, port: redis.port });
    client.on('error', () => {}).pipe(upstream.on('error', () => {}));
    upstream.setEncoding('latin1');
    upstream.on('data', (reply: string) => client.write(rewriter.rewrite?.(reply) ?? reply, 'latin1'));
    afterTest(() => [client.destroy(), upstream.destroy()]);
  });
  await once(relay.listen(0, HOST), 'listening');
  afterTest(() => relay.close());
  return `redis://${HOST}:${(relay.address() as AddressInfo).port}`;
}

const asText = (text: string) => `$${text.length}\r\n${text}\r\n`;

test.each([
  { form: 'digits', write: (digits: string) => digits },
  { form: 'decimals', write: (digits: string) => `${digits}.0` },
])('numbers that come as text with $form are read rightly', async ({ write }) => {
  const rewrite = (reply: string) => reply.replace(/^:(-?\d+)\r\n/gm, (_, digits) => asText(write(digits)));
  const url = await startRewriter(await forTest(startRedis()), { rewrite });
  let now = Date.parse('2030-01-01T00:00:00Z');
  const { store, events } = openStore(url, { ...PATIENT, now: () => now });

  await tour(store, 'api');
  await longTour(store, 'long', (ms) => (now += ms));
  const { packs } = everyRule(store, 5);
  await packs.grant('bob', { id: 16, limit: 5, per: 'total' });

  expect((await packs.balance('bob')).packs).toMatchObject([{ id: '16', limit: 5 }]);
  expect(events).toEqual([]);
});

test.each([
  { what: 'OK', reply: '+OK\r\n' },
  { what: 'nothing', reply: '$-1\r\n' },
  { what: 'an empty list', reply: '*0\r\n' },
  { what: 'words for numbers', reply: `*5\r\n:1\r\n:1\r\n${asText('many')}:0\r\n:0\r\n` },
  { what: 'empty text for numbers', reply: `*5\r\n:1\r\n:1\r\n${asText('')}:0\r\n:0\r\n` },
  { what: 'half a result', reply: '*4\r\n:1\r\n:1\r\n:5\r\n:0\r\n' },
  { what: 'results for two calls', reply: `*8\r\n${':1\r\n'.repeat(8)}` },
  { what: 'a refusal without its wait', reply: '*5\r\n:1\r\n:1\r\n*3\r\n:0\r\n:0\r\n:0\r\n:0\r\n:0\r\n' },
])('a reply that is $what is an outage, and never an allowed call', async ({ reply }) => {
  const rewriter: { rewrite?: () => string } = {};
  const { store, events } = openStore(await startRewriter(await forTest(startRedis()), rewriter));
  const limiter = createLimiter({ name: 'api', store, limit: 5, window: '1h', onStoreError: 'deny' });
  await limiter.consume('ann');

  rewriter.rewrite = () => reply;

  expect(await limiter.consume('ann')).toMatchObject({ allowed: false, degraded: true });
  expect(events).toEqual(['down']);
});

test.each([
  { what: 'more calls than were made', results: [-3, 1, 1, 1] },
  { what: 'its calls but has no results', results: [-2, 1, 1] },
])('a reply that counts $what is an outage, and never an allowed call', async ({ results }) => {
  const rewriter: { rewrite?: () => string } = {};
  const { store, events } = openStore(await startRewriter(await forTest(startRedis()), rewriter));
  const limiter = createLimiter({ name: 'api', store, limit: 5, window: '1h', onStoreError: 'deny' });
  await limiter.consume('ann');
  const values = [1, 1, ...results];

  rewriter.rewrite = () => `*${values.length}\r\n${values.map((value) => `:${value}\r\n`).join('')}`;

  const decisions = await Promise.all([limiter.consume('ann'), limiter.consume('ann')]);
  expect(decisions).toMatchObject(Array(2).fill({ allowed: false, degraded: true }));
  expect(events).toEqual(['down']);
});

test('where INFO is denied, grant names it and limiting goes on', async () => {
  const redis = await forTest(startRedis());
  await redis.command('ACL', 'SETUSER', 'default', '-info');
  const { store, events } = openStore(redis.url, PATIENT);
  const { grant, packs } = everyRule(store, 5);

  await expect(grant('ann')).rejects.toThrow(ConfigError);
  await expect(grant('ann')).rejects.toThrow(/INFO.*\+info/);

  expect((await packs.balance('ann')).packs).toEqual([]);
  expect(await createLimiter({ name: 'rate', store, limit: 5, window: '1h' }).consume('ann')).toMatchObject({
    degraded: false,
  });
  expect(events).toEqual([]);
});
