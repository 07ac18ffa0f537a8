import { constants } from 'node:os';
import { ConfigError, StoreError } from '@headgate/core';

export const EXIT = { done: 0, failed: 1, misuse: 2, redis: 3, notFound: 4, notConfirmed: 5 } as const;

export const EXIT_CODES_HELP = `Exit codes:
  0  done
  1  failed otherwise, such as a full disk or a port in use
  2  misuse or bad input; nothing was changed
  3  Redis is out of reach, or refused
  4  no such limiter, ledger, override or pack
  5  not confirmed; nothing was changed`;

/** Ends the command with a message and an exit code. */
export class Failure extends Error {
  constructor(
    readonly exitCode: number,
    message: string,
  ) {
    super(message);
  }
}

export const misuse = (message: string): Failure => new Failure(EXIT.misuse, message);

export const notFound = (message: string): Failure => new Failure(EXIT.notFound, message);

export function exitCodeOf(error: unknown): number {
  if (error instanceof Failure) return error.exitCode;
  if (error instanceof ConfigError) return EXIT.misuse;
  return error instanceof StoreError ? EXIT.redis : EXIT.failed;
}

/** What a shell reports for a process that the signal has ended. */
export const exitCodeOfSignal = (signal: NodeJS.Signals): number => 128 + constants.signals[signal];

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Catches the first signal to stop, so that work can end in order. A second one ends the process at once. */
export function stopRequested(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    const stop = (signal: NodeJS.Signals): void => {
      for (const name of STOP_SIGNALS) process.off(name, stop);
      resolve(signal);
    };
    for (const name of STOP_SIGNALS) process.on(name, stop);
  });
}
