import type { IncomingMessage, ServerResponse } from 'node:http';
import { checkConsoleOptions, type ConsoleOptions } from '../options';
import { operatorName } from './authorization';
import type { HttpError } from './http-error';
import { assetReply, pageReply } from './page';
import { send } from './response';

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
  const { authorize } = options;
  return async (req, res) => {
    try {
      await operatorName(authorize, req);
      const asset = new URLSearchParams(req.url?.split('?')[1]).get('asset');
      send(res, asset === null ? pageReply() : assetReply(asset));
    } catch (error) {
      const { status, message } = error as HttpError;
      send(res, { status, type: 'text/plain', body: message });
    }
  };
}
