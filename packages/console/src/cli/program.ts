import { Command, CommanderError, Option } from 'commander';
import { capitalized, problemInWords } from '../words';
import { addCircuit } from './commands/circuit';
import { addConsole } from './commands/console';
import { addHistory } from './commands/history';
import { addInspect } from './commands/inspect';
import { addLimiters } from './commands/limiters';
import { addOverride } from './commands/override';
import { addPacks } from './commands/packs';
import { addReset } from './commands/reset';
import { addTop } from './commands/top';
import { EXIT, EXIT_CODES_HELP, exitCodeOf, misuse } from './exit';
import { withoutLogins } from './input/redis-url';
import { durationOf, textOf } from './input/values';
import { ClosedPipe, jsonLine, tell, write } from './output/terminal';
import { examples, type GlobalOptions } from './session';
import { addErase } from './upkeep/erase';
import { addMigrate } from './upkeep/migrate';

const COMMANDS = [
  addConsole,
  addLimiters,
  addInspect,
  addTop,
  addOverride,
  addReset,
  addCircuit,
  addPacks,
  addHistory,
  addErase,
  addMigrate,
];

function createProgram(): Command {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- the file is outside the compiled folder
  const { version } = require('@headgate/core/package.json') as { version: string };
  return new Command('headgate')
    .description("Sees and steers a service's limiters, through the Redis that they use.")
    .version(version)
    .addOption(
      new Option('--redis <url>', 'the server, any node of a Cluster, or a sentinel').env('REDIS_URL'),
    )
    .addOption(
      new Option('--prefix <text>', "the store's prefix")
        .env('HEADGATE_PREFIX')
        .default('hg')
        .argParser(textOf),
    )
    .option('--key-prefix <text>', "the keyPrefix of the service's Redis client", textOf)
    .option('--sentinel <name>', 'the name under which the sentinel knows the primary', textOf)
    .addOption(
      new Option('--timeout <duration>', 'how long to wait for a silent Redis')
        .default(2000, '2s')
        .argParser(durationOf('--timeout')),
    )
    .option('--json', 'print JSON')
    .configureHelp({ showGlobalOptions: true })
    .addHelpText(
      'after',
      examples(
        'limiters --redis redis://127.0.0.1:6379',
        'inspect acme',
        'override add api org=acme --factor 3 --for 2h --note "launch day"',
        'help override',
      ) + `\n\n${EXIT_CODES_HELP}`,
    );
}

/** Runs the command line, and resolves to its exit code once all output has been written. */
export async function run(args: string[]): Promise<number> {
  // Each write learns of its own failure.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  let help = '';
  const collect = (text: string): void => void (help += text);
  const program = createProgram()
    .exitOverride()
    .configureOutput({ writeOut: collect, writeErr: collect, outputError: () => {} });
  for (const add of COMMANDS) add(program);

  /** The parser throws for `--help`, `--version` and a missing command too. */
  async function explain(error: unknown): Promise<number> {
    if (!(error instanceof CommanderError)) throw error;
    if (help === '')
      throw misuse(
        `${capitalized(error.message.replace(/^error: |\.$/g, '')).replace('\n', ' ')}. See --help.`,
      );
    await write(error.exitCode === 0 ? process.stdout : process.stderr, help);
    return error.exitCode === 0 ? EXIT.done : EXIT.misuse;
  }

  try {
    return await program.parseAsync(args, { from: 'user' }).then(() => EXIT.done, explain);
  } catch (error) {
    if (error instanceof ClosedPipe) return error.exitCode;
    const [message, exitCode] = [
      withoutLogins(problemInWords((error as Error).message), args),
      exitCodeOf(error),
    ];
    await tell(
      program.opts<GlobalOptions>().json ? jsonLine({ error: message, exitCode }) : `headgate: ${message}`,
    );
    return exitCode;
  }
}
