import { execFileSync } from 'node:child_process';
import { blocksOf, commandsOf } from '../support/manual';

const [script, session] = blocksOf('choosing-a-limit.md', 'Choosing a limit');

const replay = (lines: string[]) =>
  execFileSync(process.execPath, ['--input-type=module', '-e', script.text], {
    cwd: __dirname,
    input: lines.join('\n'),
    encoding: 'utf8',
  });

const line = (address: string, time: string) =>
  `${address} - - [05/Jan/2027:${time}] "GET /api/items?ids[]=1 HTTP/1.1" 200 512 "-" "Mozilla/5.0"`;
const burst = (count: number, address: string, minute: number) =>
  Array<string>(count).fill(line(address, `09:0${minute}:00 +0000`));

test('the made-up log gives the output that the page shows', () => {
  const visitors = Array.from({ length: 50 }, (_, index) => burst(40, `192.0.2.${index + 1}`, 0));
  const scraper = Array.from({ length: 5 }, (_, minute) => burst(360, '203.0.113.9', minute));
  const log = [...visitors.flat(), ...burst(100, '198.51.100.7', 1), ...scraper.flat()];
  expect(replay(log)).toMatch(commandsOf(session)[0].prints);
});

test('joined logs, time zones and IPv6 count as they would live, and other lines are reported', () => {
  const log = [
    ...burst(30, '2001:db8::1', 5),
    ...burst(30, '2001:db8::2', 0),
    line('2001:db8::3', '10:00:30 +0100'),
    line('host.example', '09:00:00 +0000'),
    line('192.0.2.1', 'noon'),
    '{"level":"info"}',
  ];
  expect(replay(log).split('\n').slice(0, 3)).toEqual([
    '61 requests, 3 unreadable lines',
    '30 per 1m, clients refused: 1. 2001:db8::/56 (1)',
    '60 per 1m, clients refused: 0.',
  ]);
});
