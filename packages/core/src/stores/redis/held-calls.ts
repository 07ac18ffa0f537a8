import { COMMIT, SCREEN } from '../../constants';
import type { StoreError } from '../../errors';
import type { Checks } from '../../model/check';
import type { Health } from './channel/health';
import type { PendingCall } from './protocol/decision-batch';

interface HeldCallsContext {
  healthFor(checks: Checks): Health;
  /** Whether a lost reply may still have to give something back where these checks are decided. */
  hasLostReplies(checks: Checks): boolean;
  resubmit(call: PendingCall): void;
}

/** Calls that their policy would refuse, waiting to see whether an outage is only a hiccup. */
export class HeldCalls {
  readonly #held: { call: PendingCall; error: StoreError }[] = [];
  #isClosed = false;

  constructor(private readonly context: HeldCallsContext) {}

  get size(): number {
    return this.#held.length;
  }

  /** Only a call that its policy would refuse gains by waiting. */
  takes(checks: Checks, mode: number): boolean {
    const wouldBeRefused = checks.some(
      ({ rule, cost }) => rule.onStoreError === 'deny' && cost > 0 && !rule.owner.shadow,
    );
    const isForReal = (mode & (COMMIT | SCREEN)) !== 0 && !this.#isClosed;
    return wouldBeRefused && isForReal && this.context.healthFor(checks).isInHiccup;
  }

  add(call: PendingCall, error: StoreError): void {
    this.#held.push({ call, error });
  }

  /** Fails the calls from before that time and those whose outage has lasted, and sends those whose node is back. */
  review(before: number): void {
    for (const held of this.#held.splice(0)) {
      const { call, error } = held;
      const health = this.context.healthFor(call.checks);
      if (call.since < before || (health.outage && !health.isInHiccup)) call.fail(error);
      // What a call took before its reply was lost must be given back before it asks again.
      else if (health.outage || this.context.hasLostReplies(call.checks)) this.#held.push(held);
      else this.context.resubmit(call);
    }
  }

  close(): void {
    this.#isClosed = true;
    for (const { call, error } of this.#held.splice(0)) call.fail(error);
  }
}
