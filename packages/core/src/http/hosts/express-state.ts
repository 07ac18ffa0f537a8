// Express gives each request a hidden class of its own, so a new property on one costs several microseconds.
// What Headgate keeps for a request therefore lives beside it, and `req.rateLimit` is an accessor that reads it there.
import { IncomingMessage } from 'node:http';
import type { Decision } from '../../model/decision';

/** It is registered, so that two copies of this package can share one accessor. */
const STATE = Symbol.for('headgate.express.state');

class RequestState {
  decision: Decision | undefined = undefined;
}

export type Request = { rawHeaders?: string[]; rateLimit?: Decision };

const accessor: PropertyDescriptor & ThisType<Request> = {
  configurable: true,
  get() {
    return stateOf(this).decision;
  },
  set(decision: Decision) {
    stateOf(this).decision = decision;
  },
};

const preparedPrototypes = new WeakSet<object>();

/** It hangs on `rawHeaders`, which lasts as long as the request. Unlike with `res.locals`, apps do not replace that. */
export function stateOf(req: Request): RequestState {
  const carrier = (req.rawHeaders ?? req) as { [STATE]?: RequestState };
  return carrier[STATE] ?? Object.defineProperty(carrier, STATE, { value: new RequestState() })[STATE]!;
}

/** Makes `req.rateLimit` give the decision. */
export function expose(req: Request, decision: Decision): void {
  // Other middleware may have set the property before there was an accessor.
  if (preparedPrototypes.has(Object.getPrototypeOf(req)) && !Object.hasOwn(req, 'rateLimit')) {
    stateOf(req).decision = decision;
    return;
  }
  prepare(Object.getPrototypeOf(req));
  req.rateLimit = decision;
}

/** Defines the accessor on `express.request`, from which the requests of every app and sub-app inherit. */
function prepare(prototype: object): void {
  let shared = prototype;
  while (Object.getPrototypeOf(shared) instanceof IncomingMessage) shared = Object.getPrototypeOf(shared);
  if (!(shared instanceof IncomingMessage)) return;
  Object.defineProperty(shared, 'rateLimit', accessor);
  preparedPrototypes.add(prototype);
}
