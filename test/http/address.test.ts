import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ConfigError } from '@headgate/core';
import { describeSites, subjectsOf, times } from './site';

const ONE = { limit: 1, window: '1m' };
const from = (address: string) => ({ 'X-Forwarded-For': address });

describeSites((site) => {
  test('a client is one client on any port', async () => {
    site.app.trust(1);
    site.guard(ONE);
    const clients = ['192.0.2.1:5001', '192.0.2.1:5002', '192.0.2.2:5001'];
    expect(await site.statuses(...clients.map(from))).toEqual([200, 429, 200]);
  });

  test('30 addresses in one IPv6 /64 are one client', async () => {
    site.app.trust(1);
    site.guard(ONE);
    const clients = Array.from({ length: 30 }, (_, index) => from(`2001:db8:0:1:${index}::${index + 1}`));
    expect(await site.statuses(...clients)).toEqual([200, ...times(29, 429)]);
  });

  test('a host cannot pose as IPv4 clients by choosing ISATAP identifiers', async () => {
    site.app.trust(1);
    site.guard(ONE);
    const clients = ['2001:db8::5efe:192.0.2.1', '2001:db8::200:5efe:192.0.2.2', '192.0.2.1'];
    expect(await site.statuses(...clients.map(from))).toEqual([200, 429, 200]);
  });

  test('a keyGenerator that returns the address counts as ip does', async () => {
    site.app.trust(1);
    site.guard({ ...ONE, keyGenerator: site.callback(({ ip }) => ip) });
    const clients = ['2001:db8::1', '2001:db8::2', '192.0.2.1:5001', '192.0.2.1:5002'];
    expect(await site.statuses(...clients.map(from))).toEqual([200, 429, 200, 429]);
  });

  test('ipKey spells an address as reset needs it', async () => {
    const { ipKey } = site.kit.adapter;
    site.app.trust(1);
    const { limiter } = site.guard(ONE);
    expect(await site.statuses(from('2001:db8::1'), from('2001:db8::1'))).toEqual([200, 429]);

    await limiter.reset(ipKey('2001:DB8::1'));
    expect(await site.statuses(from('2001:db8::1'))).toEqual([200]);
    expect([ipKey('::ffff:192.0.2.1'), ipKey('2001:db8::1', 64)]).toEqual(['192.0.2.1', '2001:db8::/64']);
    expect(() => ipKey('localhost')).toThrow(ConfigError);
  });

  test('behind one trusted hop, what the client prepends is ignored', async () => {
    site.app.trust(1);
    site.guard(ONE);
    const clients = [1, 2, 3].map((host) => from(`198.51.100.${host}, 192.0.2.1`));
    expect(await site.statuses(...clients)).toEqual([200, 429, 429]);
  });

  if (site.has('connection'))
    test('every form of an address gives one value, and anything else the socket', async () => {
      const expected = {
        '192.0.2.1': '192.0.2.1',
        '::ffff:192.0.2.1': '192.0.2.1',
        '::FFFF:c000:201': '192.0.2.1',
        '::ffff:192.0.2.1:80': '192.0.2.1',
        '[::ffff:192.0.2.1]:80': '192.0.2.1',
        '2001:DB8:0:1ff::1': '2001:db8:0:100::/56',
        '2001:0db8:0000:0100:0:0:0:2': '2001:db8:0:100::/56',
        '[2001:db8:0:200::1]:443': '2001:db8:0:200::/56',
        '2001:db8:0:400:0:0:0:1:443': '2001:db8:0:400::/56',
        '2001:db8:0:500::1:54321': '2001:db8:0:500::/56',
        '2001:db8:0:600::1:443': '2001:db8:0:600::/56',
        '0:0:0:0:0:ffff:c000:209:443': '192.0.2.9',
        '[2001:db8::1]': '2001:db8::/56',
        'fe80::1%eth0.1': 'fe80::/56',
        '64:ff9b::192.0.2.1': '192.0.2.1',
        '64:ff9b::c633:6407': '198.51.100.7',
        '64:ff9b:1:abc::192.0.2.3': '192.0.2.3',
        '64:ff9b:1:0:c0:2:100:0': '64:ff9b:1:0:c0:2:100:0/128',
        '::ffff:0:192.0.2.4': '192.0.2.4',
        '::192.0.2.5': '192.0.2.5',
        '::c000:206': '192.0.2.6',
        '2002:c000:207:ff00::1': '192.0.2.7',
        '2001:0:4136:e378:8000:63bf:3fff:fdd2': '192.0.2.45',
        '::1': '::/56',
        'for=192.0.2.8;proto=https': '192.0.2.8',
        'by=edge;For="[2001:db8:0:300::1]:4711"': '2001:db8:0:300::/56',
        'for=_hidden': '127.0.0.1',
        unknown: '127.0.0.1',
        '192.0.2.256': '127.0.0.1',
        '0x7f.2': '127.0.0.1',
        '3221225985': '127.0.0.1',
        '2001:db8::/32': '127.0.0.1',
      };
      site.app.trust(1);
      const subjects = subjectsOf(site.guard({ ...ONE, by: 'ip' }));
      await site.statuses(...Object.keys(expected).map(from));
      expect(subjects.map(({ ip }) => ip)).toEqual(Object.values(expected));
    });

  test.each([
    [16, '2001::/16'],
    [32, '2001:db8::/32'],
    [61, '2001:db8:1:ff8::/61'],
    [128, '2001:db8:1:fff::7/128'],
  ])('ipv6Subnet %i', async (ipv6Subnet, ip) => {
    site.app.trust(1);
    const subjects = subjectsOf(site.guard({ ...ONE, by: 'ip', ipv6Subnet }));
    await site.get('/', from('2001:db8:1:fff::7'));
    expect(subjects).toEqual([{ ip }]);
  });

  test.each([
    ['a hash', '9f86d081884c7d65'],
    ['a masked address', '192.0.2.xxx'],
    ['an address and more', '192.0.2.1|curl'],
  ])('an ip callback that returns %s is an error', async (_, result) => {
    site.guard({ ...ONE, ip: () => result });
    expect(await site.statuses('/')).toEqual([500]);
    expect(site.app.errors[0].message).toMatch(/Invalid result of ip.*"keyGenerator"/);
  });

  test('an ip callback may return a network from ipKey, or say that it knows no address', async () => {
    const results = [site.kit.adapter.ipKey('2001:db8::1'), 'unknown', ' ', null];
    const subjects = subjectsOf(site.guard({ ...ONE, by: 'ip', ip: () => results.shift() }));
    await site.statuses('/', '/', '/', '/');
    expect(subjects.map(({ ip }) => ip)).toEqual(['2001:db8::/56', '127.0.0.1', '127.0.0.1', '127.0.0.1']);
  });

  if (site.has('connection'))
    test('a Unix socket has no address, and the error says what to do', async () => {
      site.guard(ONE);
      const folder = await mkdtemp(join(tmpdir(), 'headgate-'));
      const socketPath = join(folder, 'http');
      const server = createServer(site.app.listener()).listen(socketPath);
      try {
        await once(server, 'listening');
        const [response] = await once(get({ socketPath, agent: false }), 'response');
        expect(response.resume().statusCode).toBe(500);
        expect(site.app.errors[0].message).toMatch(/Unix socket.*"ip" callback/);
      } finally {
        server.close();
        await rm(folder, { recursive: true });
      }
    });
});
