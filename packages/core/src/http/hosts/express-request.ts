import type { ServerResponse } from 'node:http';
import { NodeRequest } from '../node/request';
import { callBefore } from '../node/wrap';

/** What is used of Express's `res`. */
export interface ExpressResponse extends ServerResponse {
  send(body?: never): unknown;
}

/** A request under Express. */
export class ExpressNodeRequest<
  Args extends [ServerResponse['req'], ExpressResponse],
> extends NodeRequest<Args> {
  constructor(outsideRoutes: boolean, ...args: Args) {
    super(args[0], args[1], outsideRoutes, ...args);
  }

  protected override watchAnswer(answered: () => void): void {
    callBefore(this.args[1], 'send', answered);
  }
}
