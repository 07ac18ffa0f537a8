import { parseArgs } from 'node:util';
import { runScenario, type Schedule } from './harness/rounds';
import type { Result, Scenario } from './harness/scenario';
import { checkWritable, writeDocs } from './report/docs';
import { formatMarkdown, table } from './report/markdown';
import { SCENARIOS, TABLES } from './scenarios';

const USAGE = `Usage: pnpm bench [name…] [options]

  name…        Run these scenarios; part of a name picks all that contain it
  --only TEXT  Run the contenders whose names contain this; may be repeated
  --rounds N   Turns per contender (default 3)
  --seconds S  Timed length of a turn (default 1)
  --write      Rewrite the published tables whose scenarios all ran, and the charts
  --list       List the scenarios, grouped by table`;

const OPTIONS = {
  only: { type: 'string', multiple: true },
  rounds: { type: 'string', default: '3' },
  seconds: { type: 'string', default: '1' },
  write: { type: 'boolean' },
  list: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

const MAX_SECONDS = 30;

function parseSchedule(rounds: string, seconds: string): Schedule {
  if (!/^[1-9]\d*$/.test(rounds)) throw new Error(`--rounds takes a whole number from 1, not "${rounds}".`);
  if (!(Number(seconds) > 0 && Number(seconds) <= MAX_SECONDS)) {
    throw new Error(`--seconds takes a number above 0 and up to ${MAX_SECONDS}, not "${seconds}".`);
  }
  return { rounds: Number(rounds), seconds: Number(seconds) };
}

/** The items that any filter picks, or all without one. A whole name picks that item alone. */
function matching<T extends { name: string }>(items: T[], filters: string[]): T[] {
  if (filters.length === 0) return items;
  const picks = (text: string, name: string): boolean =>
    items.some((item) => item.name === text)
      ? name === text
      : name.toLowerCase().includes(text.toLowerCase());
  return items.filter(({ name }) => filters.some((text) => picks(text, name)));
}

function select(names: string[], only: string[]): Scenario[] {
  const unknown = names.find((name) => matching(SCENARIOS, [name]).length === 0);
  if (unknown) throw new Error(`No scenario matches "${unknown}". See --list.`);
  const selected = matching(SCENARIOS, names)
    .map((scenario) => ({ ...scenario, contenders: matching(scenario.contenders, only) }))
    .filter(({ contenders }) => contenders.length > 0);
  if (selected.length === 0) throw new Error(`No contender matches "${only.join('" or "')}".`);
  return selected;
}

function list(): string {
  return Object.values(TABLES)
    .map((scenarios) => scenarios.map(({ name, title }) => `${name.padEnd(24)} ${title}`).join('\n'))
    .join('\n\n');
}

async function main(): Promise<void> {
  const { values, positionals: names } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const { only = [] } = values;
  if (values.help) return console.log(USAGE);
  if (values.list) return console.log(list());
  if (values.write && only.length > 0) throw new Error('--write publishes whole tables. Leave out --only.');
  const schedule = parseSchedule(values.rounds, values.seconds);
  const scenarios = select(names, only);
  if (values.write) checkWritable(scenarios);

  const results: Result[] = [];
  const failures: string[] = [];
  for (const scenario of scenarios) {
    try {
      const result = await runScenario(scenario, schedule);
      results.push(result);
      console.log(`\n${await formatMarkdown(table([result]))}`);
    } catch (error) {
      failures.push(`${scenario.name}: ${(error as Error).message}`);
    }
  }
  if (values.write) {
    const written = await writeDocs(results, schedule);
    console.log(`Tables written: ${written.join(', ') || 'none'}.`);
  }
  if (failures.length > 0) throw new Error(`Failed:\n${failures.join('\n')}`);
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
