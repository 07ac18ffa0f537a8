import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, machine, totalmem, type } from 'node:os';
import { join } from 'node:path';
import type { Schedule } from '../harness/rounds';
import type { Result, Scenario } from '../harness/scenario';
import { SCENARIOS, TABLES } from '../scenarios';
import { chart } from './chart';
import { formatMarkdown, table } from './markdown';
import { sheddingChart } from './shedding-chart';

/** The repository, from bench/dist/bench/src/report. */
const ROOT = join(__dirname, '../../../../..');
/** The headline tables, and the others. A table is on the page that has its markers. */
const PAGES = ['docs/benchmarks.md', 'bench/README.md'].map((path) => join(ROOT, path));
const CHART = join(ROOT, 'docs/images/benchmark.svg');
const SHEDDING_CHART = join(ROOT, 'docs/images/shedding.svg');

/** Throws if a run of these scenarios could not be published, so that nobody waits for it in vain. */
export function checkWritable(scenarios: Scenario[]): void {
  if (tablesFilledBy(scenarios).length === 0) {
    throw new Error('--write needs every scenario of at least one table. See --list.');
  }
  const published = splitAt('setting').inside.trim();
  if (scenarios.length < SCENARIOS.length && published && published !== setting()) {
    throw new Error(
      `The tables share one setting, and this one differs, so --write needs a whole run.\n` +
        `Page: ${published}\nHere: ${setting()}`,
    );
  }
}

/** Rewrites the tables whose scenarios all have a result, redraws the charts, and returns those tables' names. */
export async function writeDocs(results: Result[], { rounds, seconds }: Schedule): Promise<string[]> {
  const tables = tablesFilledBy(results.map(({ scenario }) => scenario));
  if (tables.length === 0) return [];
  await replaceBetween('setting', setting());
  for (const marker of tables) {
    const names = TABLES[marker].map(({ name }) => name);
    const shown = results.filter(({ scenario }) => names.includes(scenario.name));
    const command = `pnpm bench ${names.join(' ')} --rounds ${rounds} --seconds ${seconds}`;
    await replaceBetween(marker, `${table(shown)}\n\n\`${command}\``);
  }
  const pages = PAGES.map((path) => readFileSync(path, 'utf8')).join('\n');
  writeFileSync(CHART, chart(pages));
  writeFileSync(SHEDDING_CHART, sheddingChart(pages));
  return tables;
}

function tablesFilledBy(scenarios: Scenario[]): string[] {
  const names = new Set(scenarios.map(({ name }) => name));
  return Object.keys(TABLES).filter((marker) => TABLES[marker].every(({ name }) => names.has(name)));
}

/** The page that has these markers: up to and with the first, what lies inside them, and from the second on. */
function splitAt(marker: string): Record<'path' | 'before' | 'inside' | 'after', string> {
  const [start, end] = [`<!-- ${marker}:start -->`, `<!-- ${marker}:end -->`];
  for (const path of PAGES) {
    const page = readFileSync(path, 'utf8');
    if (!page.includes(start) || !page.includes(end)) continue;
    const [from, to] = [page.indexOf(start) + start.length, page.indexOf(end)];
    return { path, before: page.slice(0, from), inside: page.slice(from, to), after: page.slice(to) };
  }
  throw new Error(`${PAGES.join(' or ')} needs ${start} and ${end}.`);
}

async function replaceBetween(marker: string, text: string): Promise<void> {
  const { path, before, after } = splitAt(marker);
  writeFileSync(path, await formatMarkdown(`${before}\n\n${text}\n\n${after}`));
}

function setting(): string {
  const redis = execFileSync('redis-server', ['--version'], { encoding: 'utf8' }).match(/v=(\S+)/)![1];
  const packages = Object.keys(manifest('bench').dependencies)
    .filter((name) => !name.includes('headgate'))
    .map((name) => `${name} ${manifest(`bench/node_modules/${name}`).version}`);
  return (
    `Measured on ${availableParallelism()} cores ` +
    `(${cpus()[0].model}, ${machine()}) with ${Math.round(totalmem() / 2 ** 30)} GiB, under ${type()}, ` +
    `Node ${process.versions.node} and Redis ${redis}. Packages: ${packages.join(', ')}.`
  );
}

function manifest(directory: string): { version: string; dependencies: Record<string, string> } {
  return JSON.parse(readFileSync(join(ROOT, directory, 'package.json'), 'utf8'));
}
