import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RedisServer } from '../../support/redis-server';

const page = readFileSync(join(__dirname, '../../../docs/redis.md'), 'utf8');

/** Runs the `ACL SETUSER` command of docs/redis.md, with what its table adds in the rows whose titles have these words. */
export async function addDocumentedUser(servers: RedisServer[], rows: string[] = [], username = 'headgate') {
  const lines = page.split('\n');
  const command = lines.find((line) => line.startsWith(`ACL SETUSER ${username} `))!;
  const additions = rows.map((title) => {
    const row = lines.find((line) => line.startsWith('| ') && line.split('|')[1].includes(title))!;
    return /`(\+.*)`/.exec(row)![1].replaceAll('\\|', '|');
  });
  const words = [command, ...additions].join(' ').split(' ');
  await Promise.all(servers.map((server) => server.command(...words)));
  return { username, password: words.find((word) => word.startsWith('>'))!.slice(1) };
}

/** What the servers have denied, apart from the `CLIENT` commands that clients try and do without. */
export async function deniedCommands(...servers: RedisServer[]) {
  const entries: string[][] = (
    await Promise.all(servers.map((server) => server.command('ACL', 'LOG')))
  ).flat();
  return entries
    .map((entry) => entry[entry.indexOf('object') + 1])
    .filter((name) => !name.startsWith('client|'));
}
