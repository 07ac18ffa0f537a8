import type { IncomingMessage } from 'node:http';
import { type ConsoleHandler, createConsole } from '@headgate/console';
import type { Store } from '@headgate/core';

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;

/**
 * The service listens on loopback, so its operator is whoever sits at this machine. The headers rule out a tunnel,
 * a proxy, and another site whose name was pointed at 127.0.0.1. A real service checks a signed-in user here.
 */
function localOperator({ headers }: IncomingMessage): string | undefined {
  const isForwarded = headers['x-forwarded-for'] !== undefined || headers.forwarded !== undefined;
  return !isForwarded && LOOPBACK_HOST.test(headers.host ?? '') ? 'local operator' : undefined;
}

/** The operator's console, for this machine only. */
export function localConsole(store: Store): ConsoleHandler {
  return createConsole({ store, authorize: localOperator });
}
