// Mounts the console beside a limiter, and has the installed command reset a client that is refused.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createConsole } from '@headgate/console';
import { createLimiter, redisStore } from '@headgate/core';

async function main() {
  const store = redisStore(process.env.REDIS_URL!, { timeout: '10s' });
  const limiter = createLimiter({ name: 'api', store, by: 'user', limit: 1, window: '1h' });
  await limiter.consume('ann');
  await limiter.top('allowed');

  const server = createServer(createConsole({ store, authorize: () => 'bo' }));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/admin/`;
  const page = await (await fetch(url)).text();
  const assets: Record<string, boolean> = {};
  for (const [query, name] of page.matchAll(/\?asset=(\w+)/g)) {
    const response = await fetch(url + query);
    assets[name] = response.ok && (await response.text()).length > 100;
  }

  const headgate = (...args: string[]) =>
    JSON.parse(execFileSync('node_modules/.bin/headgate', [...args, '--json'], { encoding: 'utf8' }));
  const before = headgate('inspect', 'ann')[0].verdict;
  headgate('reset', 'api', 'ann');
  console.log(JSON.stringify({ assets, before, allowed: (await limiter.consume('ann')).allowed }));
  server.close();
  await store.close();
}

void main();
