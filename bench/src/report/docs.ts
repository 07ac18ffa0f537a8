import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, machine, totalmem, type } from 'node:os';
import { join } from 'node:path';
import type { Schedule } from '../harness/rounds';
import type { Result } from '../harness/scenario';
import { hotKey, manyKeys, threeRules } from '../scenarios/speed';
import { chart } from './chart';
import { formatMarkdown, section, summary } from './markdown';

/** The repository, from bench/dist/bench/src/report. */
const ROOT = join(__dirname, '../../../../..');
const PAGE = join(ROOT, 'docs/benchmarks.md');
const CHART = join(ROOT, 'docs/images/benchmark.svg');
const CHARTED = [manyKeys, threeRules, hotKey].map(({ name }) => name);

/** Redraws the chart, and replaces what lies between the page's markers. */
export async function writeDocs(results: Result[], schedule: Schedule): Promise<void> {
  let page = readFileSync(PAGE, 'utf8');
  page = replaceBetween(page, 'summary', `${setting(schedule)}\n\n${summary(results)}`);
  page = replaceBetween(page, 'results', results.map(section).join('\n\n'));
  writeFileSync(PAGE, await formatMarkdown(page));
  writeFileSync(CHART, chart(results.filter(({ scenario }) => CHARTED.includes(scenario.name))));
}

function replaceBetween(page: string, marker: string, text: string): string {
  const [start, end] = [`<!-- ${marker}:start -->`, `<!-- ${marker}:end -->`];
  if (!page.includes(start) || !page.includes(end)) throw new Error(`${PAGE} needs ${start} and ${end}.`);
  return `${page.slice(0, page.indexOf(start))}${start}\n\n${text}\n\n${page.slice(page.indexOf(end))}`;
}

function setting({ rounds, seconds }: Schedule): string {
  const redis = execFileSync('redis-server', ['--version'], { encoding: 'utf8' }).match(/v=(\S+)/)![1];
  const packages = Object.keys(manifest('bench').dependencies)
    .filter((name) => !name.startsWith('@headgate/'))
    .map((name) => `${name} ${manifest(`bench/node_modules/${name}`).version}`);
  return (
    `Measured with \`pnpm bench --rounds ${rounds} --seconds ${seconds}\` on ${availableParallelism()} cores ` +
    `(${cpus()[0].model}, ${machine()}) with ${Math.round(totalmem() / 2 ** 30)} GiB, under ${type()}, ` +
    `Node ${process.versions.node} and Redis ${redis}. Packages: ${packages.join(', ')}.`
  );
}

function manifest(directory: string): { version: string; dependencies: Record<string, string> } {
  return JSON.parse(readFileSync(join(ROOT, directory, 'package.json'), 'utf8'));
}
