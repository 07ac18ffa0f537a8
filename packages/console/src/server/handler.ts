import type { IncomingMessage, ServerResponse } from 'node:http';
import { createOperator } from '@headgate/core/operator';
import { checkConsoleOptions, type ConsoleOptions } from '../options';
import type { Failure } from '../protocol';
import { Api } from './api';
import { operatorName } from './authorization';
import { HttpError } from './http-error';
import { assetReply, pageReply } from './page';
import { jsonReply, type Reply, send } from './response';

/** Answers every request that it is given. It resolves when it has, and never rejects. */
export type ConsoleHandler<Request extends IncomingMessage = IncomingMessage> = (
  req: Request,
  res: ServerResponse,
) => Promise<void>;

/** Makes the operator's console, as a Node handler that works under any path. */
export function createConsole<Request extends IncomingMessage = IncomingMessage>(
  options: ConsoleOptions<Request>,
): ConsoleHandler<Request> {
  checkConsoleOptions(options);
  const { store, authorize, readOnly = false } = options;
  const api = new Api(createOperator(store), readOnly);

  /** Only the method and the query count, so the console need not know where it is mounted. */
  async function replyTo(req: Request): Promise<Reply> {
    const author = await operatorName(authorize, req);
    const query = new URLSearchParams(req.url?.split('?')[1]);
    if (req.method === 'POST') return jsonReply(200, await api.answer(query.get('call') ?? '', req, author));
    if (req.method !== 'GET' && req.method !== 'HEAD') throw new HttpError(405, 'Use GET or POST.');
    const asset = query.get('asset');
    return asset === null ? pageReply() : assetReply(asset);
  }

  return async (req, res) =>
    send(res, await replyTo(req).catch((error: unknown) => failureReply(error, req)));
}

function failureReply(error: unknown, req: IncomingMessage): Reply {
  const isExpected = error instanceof HttpError;
  if (!isExpected && !req.readableAborted) {
    process.emitWarning(`The console failed: ${String(error)}`, { type: 'HeadgateWarning' });
  }
  const { status, message } = isExpected
    ? error
    : new HttpError(500, "The console failed. See the service's log.");
  return req.method === 'POST'
    ? jsonReply(status, { error: message } satisfies Failure)
    : { status, type: 'text/plain', body: message };
}
