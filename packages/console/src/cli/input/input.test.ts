import { Readable } from 'node:stream';
import { checkedLines, linesOf } from '../backup/records';
import { findLimiter } from './limiters';
import { parseRedisUrl, withoutLogins } from './redis-url';
import { parseTarget } from './subjects';
import { countOf, factorOf, limitsOf, textOf } from './values';

const limiter = (by: string[], attributes: string[] = []): any => ({
  name: 'api',
  rules: [{ by }],
  attributes,
});
const API = limiter(['user'], ['plan', 'ip']);

test.each([
  [['plan=free', ' User = ann '], API, { plan: 'free', user: 'ann' }],
  [['address=198.51.100.0/24'], API, { ip: '198.51.100.0/24' }],
  [['2001:db8::/32'], API, { ip: '2001:db8::/32' }],
  [['ann'], limiter(['user', 'route', 'userOrIp']), { user: 'ann' }],
  [['198.51.100.7'], limiter(['key']), { key: '198.51.100.7' }],
  [['YWJjZA=='], limiter(['key']), { key: 'YWJjZA==' }],
  [['key=YWJjZGU='], limiter(['key']), { key: 'YWJjZGU=' }],
])('reads the subject %j', (words, described, subject) => {
  expect(parseTarget(words, described)).toEqual(subject);
});

test.each([
  [['paln=free'], API, 'Those known: user, plan, ip'],
  [['plan='], API, 'has no value'],
  [['plan=free', 'plan=pro'], API, 'twice'],
  [['plan=free,user=ann'], API, 'separate words'],
  [['plan', 'free'], API, 'only name=value pairs'],
  [['*'], API, 'taken as an id'],
  [[' '], API, 'empty'],
  [['42'], limiter(['user', 'org']), 'user, org'],
  [['198.51.100.0/24'], limiter(['key']), 'no ip'],
])('refuses the subject %j', (words, described, cause) => {
  expect(() => parseTarget(words, described)).toThrow(cause);
});

test('reads numbers as they are typed, but guesses none', () => {
  expect(['1500', '1,500', '1_500'].map(countOf)).toEqual([1500, 1500, 1500]);
  expect(['3', '3x', '×3', '.5'].map(factorOf)).toEqual([3, 3, 3, 0.5]);
  expect(limitsOf('hourly=1,000,daily=5')).toEqual([
    ['hourly', 1000],
    ['daily', 5],
  ]);
  for (const text of ['1.500', '1,5', '', '-1', '10k']) expect(() => countOf(text)).toThrow('whole number');
  for (const text of ['1,5', '50%', '']) expect(() => factorOf(text)).toThrow('such as 3');
  expect(() => textOf('--shadow')).toThrow('value is missing');
});

test('never takes a shadow for the limiter of that name', () => {
  const shadow: any = { name: 'api', shadow: true };
  expect(() => findLimiter([shadow], 'api', {})).toThrow('Add --shadow');
  expect(findLimiter([shadow], 'api (shadow)', {})).toBe(shadow);
});

test('reads a URL with or without its scheme', () => {
  expect(parseRedisUrl(' cache:7000\n')).toMatchObject({ url: 'redis://cache:7000', tls: false });
  expect(parseRedisUrl('rediss://ops:a%2Fb@[::1]/3')).toMatchObject({
    host: '::1',
    port: 6379,
    tls: true,
    database: 3,
    login: { username: 'ops', password: 'a/b' },
  });
});

test.each([
  'redis://ops:12/sesame@h',
  'redis://:open#sesame@h',
  'redis://:open sesame%@h',
  'http://:sesame@h',
  'ops:open/sesame@h',
])('neither uses nor prints the broken URL %s', (url) => {
  expect(() => parseRedisUrl(url)).toThrow(/^(?!.*sesame).*not valid/);
  expect(withoutLogins(`Unknown command '${url}'`, [url])).toMatch(/^(?!.*sesame).*…@h'$/);
});

test('reads records whose characters are split between chunks, and names what is not a record', async () => {
  const line = JSON.stringify({ version: 1, account: 'é\u2028', owed: 0, packs: [], free: [], endedIds: [] });
  const read = (text: string) =>
    Readable.from(
      checkedLines(Readable.from([...Buffer.from(text)].map((byte) => Buffer.of(byte))), 'user'),
    ).toArray();
  expect(await read(`\ufeff${line}\r\n \n\ufeff${line}`)).toEqual([line, line]);
  await expect(read(`[${line}]`)).rejects.toThrow(/a JSON array.*jq -c '\.\[\]'$/);
  await expect(read(`${line}\n${line.slice(0, -1)}`)).rejects.toThrow('Line 2: It ends inside a record');
  await expect(read(`${line}\r${line}`)).rejects.toThrow('carriage returns');
  await expect(read(`${line},`)).rejects.toThrow('ends with a comma');
  await expect(read('null')).rejects.toThrow('Line 1');
});

test('a line may be as long as the export of a very large account', async () => {
  const megabytes = Array(80).fill(Buffer.alloc(2 ** 20, 'x'));
  const { value } = await linesOf(Readable.from(megabytes)).next();
  expect(value.length).toBe(80 * 2 ** 20);
});
