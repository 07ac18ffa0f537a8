import type { IncomingMessage } from 'node:http';
import { ConfigError, StoreError } from '@headgate/core';
import type { Operator } from '@headgate/core/operator';
import type { Session } from '../protocol';
import { spelled } from '../spelling';
import { problemInWords } from '../words';
import { readJson } from './body';
import type { Call } from './call';
import { changes } from './changes';
import { checkSameOrigin } from './cross-site';
import { HttpError } from './http-error';
import { views } from './views/table';

const CALLS = new Map<string, Call>(Object.entries({ ...views, ...changes }));

/** Answers the page's calls. */
export class Api {
  constructor(
    private readonly operator: Operator,
    private readonly readOnly: boolean,
  ) {}

  /** Runs the call `name` for `author`. A refusal, bad input and an outage reject with an `HttpError`. */
  async answer(name: string, req: IncomingMessage, author: string): Promise<Session & { data: unknown }> {
    const { operator, readOnly } = this;
    const call = CALLS.get(name);
    if (!call) throw new HttpError(404, 'The console has no such call. Reload the page.');
    checkSameOrigin(req);
    if (readOnly && Object.hasOwn(changes, name)) throw new HttpError(403, 'This console is read-only.');
    const input = await readJson(req);

    try {
      const [now, limiters] = await Promise.all([operator.now(), operator.limiters()]);
      const data = spelled(await call(input, { operator, limiters, author }));
      return { now, operator: author, readOnly, limiters, data };
    } catch (error) {
      if (error instanceof ConfigError) throw new HttpError(400, problemInWords(error.message));
      throw error instanceof StoreError ? new HttpError(503, error.message) : error;
    }
  }
}
