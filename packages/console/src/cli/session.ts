import { userInfo } from 'node:os';
import type { Store } from '@headgate/core';
import { parseAuthorship } from '@headgate/core/internal';
import {
  type ChangeOptions,
  createOperator,
  type Operator,
  type PublishedLimiter,
} from '@headgate/core/operator';
import type { Command } from 'commander';
import { spelled } from '../spelling';
import { type ConnectionOptions, openStore } from './connection';
import { textOf } from './input/values';
import { jsonLine, print } from './output/terminal';

export interface GlobalOptions extends ConnectionOptions {
  json?: boolean;
}

/** What every command works with. */
export interface Session {
  readonly store: Store;
  readonly operator: Operator;
  readonly limiters: readonly PublishedLimiter[];
  /** The store's time when the command began. */
  readonly now: number;
  /** Who makes a change, and why. */
  readonly authorship: ChangeOptions & { author: string };
  /** Prints a result as JSON, or as the lines that `inWords` makes of it once its values are spelled for typing. */
  show<Result>(result: Result, inWords: (shown: Result) => string[]): Promise<void>;
}

/** Connects as the options of the command say. The connection lasts as long as the process. */
export async function openSession(command: Command): Promise<Session> {
  const options = command.optsWithGlobals<GlobalOptions & ChangeOptions>();
  const authorship = parseAuthorship({ ...options, author: options.author?.trim() || systemUser() });
  const store = await openStore(options);
  const operator = createOperator(store);
  const [limiters, now] = await Promise.all([operator.limiters(), operator.now()]);
  return {
    store,
    operator,
    limiters,
    now,
    authorship,
    show: (result, inWords) => print(options.json ? [jsonLine(result)] : inWords(spelled(result))),
  };
}

function systemUser(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under a user that has no name.
    return `user ${process.getuid?.()}`;
  }
}

/** Adds the options that the history records. */
export function recorded(command: Command): Command {
  return command
    .option('--note <text>', 'why, for the history', textOf)
    .option('--author <name>', 'who, for the history (default: your user name)', textOf);
}

/** The end of a command's help. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  headgate ${line}`).join('\n')}`;
}
