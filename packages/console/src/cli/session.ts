import { userInfo } from 'node:os';
import type { Store } from '@headgate/core';
import {
  type ChangeOptions,
  createOperator,
  type Operator,
  parseAuthorship,
  type PublishedLimiter,
  type TextAttributes,
} from '@headgate/core/operator';
import type { Command } from 'commander';
import { maskValues } from '../masking';
import { type ConnectionOptions, openStore } from './connection';
import { textOf } from './input/values';
import { maskResult } from './output/masking';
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
  /** Who makes a change, and why. The note does not keep a credential of the subject's. */
  authorship(subject?: TextAttributes): ChangeOptions & { author: string };
  /** A copy of a result that is safe to show. */
  mask<Result>(result: Result): Result;
  /** Masks a result, and prints it as JSON or as the lines that `inWords` makes of it. */
  show<Result>(result: Result, inWords: (masked: Result) => string[]): Promise<void>;
}

/** Connects as the options of the command say. The connection lasts as long as the process. */
export async function openSession(command: Command): Promise<Session> {
  const options = command.optsWithGlobals<GlobalOptions & ChangeOptions>();
  const { author, note } = parseAuthorship({ ...options, author: options.author?.trim() || systemUser() });
  const store = await openStore(options);
  const operator = createOperator(store);
  const [limiters, now] = await Promise.all([operator.limiters(), operator.now()]);
  const mask = <Result>(result: Result): Result => maskResult(result, limiters, options.json === true);
  return {
    store,
    operator,
    limiters,
    now,
    authorship: (subject = {}) => ({ author, note: note && maskValues(note, Object.entries(subject)) }),
    mask,
    show: (result, inWords) => print(options.json ? [jsonLine(mask(result))] : inWords(mask(result))),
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
