import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { createLimiter, quotaPacks } from '@headgate/core';
import { exported } from '../conformance/packs/support';
import { startLink } from '../support/link';
import { HOST, reservePort } from '../support/ports';
import { type RedisServer, startRedis } from '../support/redis-server';
import { addDocumentedUser, deniedCommands } from './support/acl';
import { afterTest, forTest } from './support/cleanup';
import { makeClient, NODE_REDIS } from './support/clients';
import { openStore, PATIENT } from './support/store';
import { longTour, slowTour, tour } from './support/tour';

describe('TLS', () => {
  async function startTlsRedis() {
    const directory = mkdtempSync(join(tmpdir(), 'headgate-tls-'));
    afterTest(() => rmSync(directory, { recursive: true }));
    const [key, certificate] = ['key.pem', 'certificate.pem'].map((file) => join(directory, file));
    const request = `req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=redis -addext subjectAltName=IP:${HOST}`;
    execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', certificate], { stdio: 'pipe' });

    const { port, release } = await reservePort();
    afterTest(release);
    const files = ['--tls-key-file', key, '--tls-cert-file', certificate];
    await forTest(startRedis({ args: ['--tls-port', String(port), '--tls-auth-clients', 'no', ...files] }));
    return { url: `rediss://${HOST}:${port}`, ca: readFileSync(certificate, 'utf8') };
  }

  test.each(NODE_REDIS)('serves every rule and method through $name', async ({ library }) => {
    const { url, ca } = await startTlsRedis();
    const client = makeClient({
      library,
      factory: 'createClient',
      options: { url, socket: { tls: true, ca } },
    });
    await tour(openStore(await client.connect(), PATIENT).store, 'api');
  });

  test('a rediss:// URL whose certificate is not trusted is an outage that names the cause', async () => {
    const { store } = openStore((await startTlsRedis()).url);
    const down = new Promise((resolve) => store.on('down', resolve));

    const decision = await createLimiter({ name: 'api', store, limit: 5, window: '1h' }).consume('ann');

    expect(decision).toMatchObject({ allowed: true, degraded: true });
    expect(inspect(await down)).toMatch(/self.signed certificate/);
  });
});

describe('an ACL user with only what docs/redis.md lists', () => {
  /** Gives the user's name and password as they go into a URL. */
  async function addUser(redis: RedisServer) {
    const { username, password } = await addDocumentedUser([redis]);
    await redis.command('ACL', 'SETUSER', 'default', 'off'); // Its open connection keeps working.
    return `${username}:${encodeURIComponent(password)}`;
  }

  test('can use every rule and method, and recover from an outage', async () => {
    const redis = await forTest(startRedis());
    const link = await forTest(startLink(redis));
    const { store, untilUp } = openStore(`redis://${await addUser(redis)}@${HOST}:${link.port}`);

    await tour(store, 'before');
    await slowTour(store, 'slow');
    link.cut();
    await createLimiter({ name: 'during', store, limit: 5, window: '1h' }).consume('ann');
    await redis.command('SCRIPT', 'FLUSH');
    link.restore();
    await untilUp();
    await tour(store, 'after');

    expect(await deniedCommands(redis)).toEqual([]);
  });

  test('can keep long logs and many packs', async () => {
    const redis = await forTest(startRedis());
    let now = Date.parse('2030-01-01T00:00:00Z');
    const url = `redis://${await addUser(redis)}@${HOST}:${redis.port}`;

    await longTour(openStore(url, { ...PATIENT, now: () => now }).store, 'long', (ms) => (now += ms));

    expect(await deniedCommands(redis)).toEqual([]);
  });

  test.each(['get', 'mget'])(
    'is one outage, not one per call, when %s is not on the list',
    async (command) => {
      const redis = await forTest(startRedis());
      const credentials = await addUser(redis);
      await redis.command('ACL', 'SETUSER', credentials.split(':')[0], `-${command}`);
      const { store, events } = openStore(`redis://${credentials}@${HOST}:${redis.port}`);
      const limiter = createLimiter({ name: 'api', store, limit: 100, window: '1h' });

      for (let call = 0; call < 20; call++) {
        const decisions = await Promise.all([limiter.consume(`ann${call}`), limiter.consume(`bob${call}`)]);
        expect(decisions).toMatchObject(Array(2).fill({ allowed: true, degraded: true }));
        await sleep(20);
      }

      expect(events).toEqual(['down']);
    },
  );

  test('never acts as the default user when the password is wrong', async () => {
    const redis = await forTest(startRedis());
    const credentials = await addUser(redis);
    await redis.command('ACL', 'SETUSER', 'default', 'on');
    const { store } = openStore(`redis://${credentials}-mistyped@${HOST}:${redis.port}`);
    const limiter = createLimiter({ name: 'api', store, limit: 100, window: '1h' });

    for (let call = 0; call < 5; call++) {
      expect((await limiter.consume('ann')).degraded).toBe(true);
      await sleep(200);
    }
    await expect(exported(quotaPacks({ name: 'credits', store, by: 'user' }))).rejects.toThrow('WRONGPASS');
    expect(await redis.command('KEYS', '*')).toEqual([]);
  });

  test('is an outage that names the cause, and not the password, when the password is wrong', async () => {
    const redis = await forTest(startRedis());
    const { store } = openStore(`redis://${await addUser(redis)}-mistyped@${HOST}:${redis.port}`);
    const down = new Promise((resolve) => store.on('down', resolve));

    const decision = await createLimiter({ name: 'api', store, limit: 5, window: '1h' }).consume('ann');

    expect(decision).toMatchObject({ allowed: true, degraded: true });
    expect(inspect(await down)).toContain('WRONGPASS');
    expect(inspect(await down)).not.toContain('mistyped');
  });
});
