import type { IncomingMessage } from 'node:http';
import { ConfigError, type Store } from '@headgate/core';

/** The operator's name, or nothing to refuse the request. */
export type Authorization = string | false | null | undefined | void;

/** The options of `createConsole`. `Request` is the host's type of request, such as Express's. */
export interface ConsoleOptions<Request extends IncomingMessage = IncomingMessage> {
  /** The store of the limiters to show, or another with the same Redis and prefix. */
  store: Store;
  /** Runs for every request. It gives the operator's name, which the history records, or nothing for a 403. */
  authorize: (req: Request) => Authorization | Promise<Authorization>;
  /** Refuses every change. Default: false. */
  readOnly?: boolean;
}

const KNOWN = ['store', 'authorize', 'readOnly'];

/** Refuses what could leave a console more open than was meant, such as a misspelt `readOnly`. */
export function checkConsoleOptions(options: unknown): void {
  if (typeof options !== 'object' || options === null) {
    throw new ConfigError('createConsole() needs options: pass { store, authorize }.');
  }
  const unknown = Object.keys(options).find((name) => !KNOWN.includes(name));
  if (unknown !== undefined) {
    throw new ConfigError(
      `Unknown option "${unknown}" for createConsole(). Use any of: ${KNOWN.join(', ')}.`,
    );
  }
  const { authorize, readOnly = false } = options as Record<string, unknown>;
  if (typeof authorize !== 'function') {
    throw new ConfigError(
      "Invalid authorize. Pass a function of the request that gives the operator's name, or nothing to refuse.",
    );
  }
  if (typeof readOnly !== 'boolean') throw new ConfigError('Invalid readOnly. Use true or false.');
}
