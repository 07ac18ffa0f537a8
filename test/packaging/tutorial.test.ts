// Follows docs/tutorial.md in an empty folder, with free ports in place of its own.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { blocksOf, commandsOf } from '../support/manual';
import { reservePort } from '../support/ports';
import { startRedis } from '../support/redis-server';
import { until } from '../support/until';
import { ROOT, run, scratchFolder, vendorFolder } from './project';

jest.setTimeout(300_000);

const folder = scratchFolder();
let redis, appPorts: { port: number; release(): void }[];
let servers: ChildProcess[] = [];
let source = '';

beforeAll(async () => {
  redis = await startRedis();
  appPorts = [await reservePort(), await reservePort()];
});
afterAll(async () => {
  await stopServers();
  for (const { release } of appPorts) release();
  await redis.stop();
});

function localized(text: string): string {
  const places = {
    3000: appPorts[0].port,
    3001: appPorts[1].port,
    6399: redis.port,
    '/path/to/headgate': ROOT,
  };
  return text.replace(/\b(3000|3001|6399)\b|\/path\/to\/headgate/g, (name) => places[name]);
}

/** The suite has run this command already, and other tests are reading what it built. */
const PACK = 'npm --prefix /path/to/headgate run tarballs -- vendor';

function shell(command: string) {
  const script = localized(command.replace(PACK, `cp -R '${vendorFolder()}' vendor`));
  return run(folder, ['sh', '-ec', script]);
}

async function stopServers() {
  await Promise.all(servers.map((server) => server.kill() && once(server, 'exit')));
  servers = [];
}

/** Saves server.mjs and restarts both processes, as `node --watch` does. A block with imports replaces the file. */
async function save(code: string) {
  source = code.startsWith('import') ? code : source + code;
  writeFileSync(join(folder, 'server.mjs'), localized(source));
  await stopServers();
  for (const { port } of appPorts) {
    const env = { ...process.env, NODE_PATH: '', PORT: String(port) };
    servers.push(spawn(process.execPath, ['server.mjs'], { cwd: folder, env, stdio: 'ignore' }));
  }
  for (const { port } of appPorts)
    await until('the server listens', () => fetch(`http://127.0.0.1:${port}`).catch(() => false));
}

async function follow(heading: string) {
  for (const block of blocksOf('tutorial.md', heading)) {
    if (block.language === 'sh') await shell(block.text);
    if (block.language === 'js') await save(block.text);
    for (const { command, prints } of commandsOf(block)) expect(await shell(command)).toMatch(prints);
  }
}

test('each step prints what the page shows', async () => {
  expect.assertions(10);
  await follow('1. Install');
  await follow('2. Limit a route');
  await follow('3. Share the limit between processes');
  await follow('4. Limit each user by plan');
  await follow('5. Sell credits');
  await redis.kill();
  await follow('6. Stop Redis');
});
