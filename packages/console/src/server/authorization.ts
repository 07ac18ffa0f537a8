import type { IncomingMessage } from 'node:http';
import type { ConsoleOptions } from '../options';
import { HttpError } from './http-error';

/** The name that `authorize` gives the request. It rejects if there is none. */
export async function operatorName<Request extends IncomingMessage>(
  authorize: ConsoleOptions<Request>['authorize'],
  req: Request,
): Promise<string> {
  let name: unknown;
  try {
    name = await authorize(req);
  } catch (error) {
    // Libraries that check a token throw for a bad one, so this is a refusal rather than a fault of the service.
    warnOnce(authorize, `The console's authorize() threw, so the request was refused: ${String(error)}`);
  }
  if (typeof name === 'string' && name.trim() !== '') return name.trim();
  if (name && typeof name !== 'string') {
    warnOnce(
      authorize,
      `The console's authorize() gave a value of type ${typeof name}. Give the operator's name.`,
    );
  }
  throw new HttpError(403, 'You may not use this console. Sign in, then reload the page.');
}

const warned = new WeakSet<object>();

/** Anybody can send a request, so a warning for each would let them fill the log. */
function warnOnce(about: object, message: string): void {
  if (!warned.has(about)) process.emitWarning(message, { type: 'HeadgateWarning' });
  warned.add(about);
}
