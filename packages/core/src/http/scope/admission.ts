import type { Call } from '../../limiter/call';
import type { Limiter } from '../../limiter/limiter';
import type { ChargingRules } from './charging-rules';

/** What a scope needs to know about a middleware or decorator. */
export interface ScopeMember<Args extends unknown[]> {
  readonly limiter: Limiter;
  readonly charging: ChargingRules<Args>;
  /** The names of its rules in headers and refusals. */
  readonly policyNames: readonly string[];
}

/** One gate's part in one request. */
export class Admission<Args extends unknown[]> {
  /** Unset if the request is exempt. */
  deciding: Promise<Call> | undefined = undefined;
  call: Call | undefined = undefined;
  /** Follows each of its policy names, if an earlier limiter has one of them too. */
  nameSuffix = '';
  /** Under a decorator, puts the headers back as they were before this decision. */
  restoreHeaders: (() => void) | undefined = undefined;
  /** `withdrawn` once another decorator on the same handler has refused the request. */
  state: 'open' | 'withdrawn' | 'ended' = 'open';

  constructor(
    readonly gate: ScopeMember<Args>,
    /** The same object for all the decorators on one call of a handler. */
    readonly handler: object | undefined,
  ) {}
}
