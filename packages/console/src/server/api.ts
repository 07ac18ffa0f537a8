import type { IncomingMessage } from 'node:http';
import { ConfigError, StoreError } from '@headgate/core';
import type { Operator } from '@headgate/core/operator';
import type { Session } from '../protocol';
import { readJson } from './body';
import type { Call } from './call';
import { changes } from './changes';
import { checkSameOrigin } from './cross-site';
import { Handles } from './handles';
import { HttpError } from './http-error';
import { Masker, maskText } from './masker';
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

    let masker: Masker | undefined;
    try {
      const [now, limiters, secret] = await Promise.all([
        operator.now(),
        operator.limiters(),
        operator.secret(),
      ]);
      masker = new Masker(new Handles(secret), limiters);
      const data = await call(input, { operator, masker, limiters, author });
      return { now, operator: maskText(author), readOnly, limiters, data };
    } catch (error) {
      if (!(error instanceof ConfigError || error instanceof StoreError)) throw error;
      const message = masker?.message(error.message) ?? maskText(error.message);
      throw new HttpError(error instanceof ConfigError ? 400 : 503, message);
    }
  }
}
