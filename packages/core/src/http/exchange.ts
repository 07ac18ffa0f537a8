import type { Call } from '../limiter/call';

const EXCHANGE = Symbol('headgate.exchange');

class Charge {
  constructor(
    readonly gate: object,
    readonly call: Promise<Call>,
    readonly earlier: Charge | undefined,
  ) {}
}

/** What the middleware and decorators on one request know together. */
export class Exchange {
  /** Set once a limiter has kept the request from its handler, so that the response says nothing about it. */
  turnedAway = false;
  /** Whether a handler can see the decision of a limiter that enforces. */
  hasEnforced = false;
  private latest: Charge | undefined;

  static of(locals: { [EXCHANGE]?: Exchange }): Exchange {
    return (locals[EXCHANGE] ??= new Exchange());
  }

  record(gate: object, call: Promise<Call>): void {
    this.latest = new Charge(gate, call, this.latest);
  }

  /** The call that `gate` has already made for this request. */
  callOf(gate: object): Promise<Call> | undefined {
    let charge = this.latest;
    while (charge && charge.gate !== gate) charge = charge.earlier;
    return charge?.call;
  }

  /** Frees what every limiter so far holds for a request that will go no further. */
  release(): void {
    for (let charge = this.latest; charge; charge = charge.earlier) {
      // A call that failed holds nothing, and its gate has reported the error.
      charge.call.then((call) => call.settle('ignored')).catch(() => {});
    }
  }
}
