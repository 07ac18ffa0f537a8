import type { Address, Algorithm, Settings } from '../../../model/algorithm';
import type { AppliedRule } from '../../../model/applied-rule';
import { DeferredCharge } from '../subjects/deferred-charge';

/**
 * What this process has allowed a subject under one rate rule while Redis was away. It has what names the count in
 * Redis, but not the rule, which would keep its limiter alive.
 */
export class OutageUsage {
  readonly charge = new DeferredCharge();
  readonly name: string;
  readonly by: readonly string[];
  readonly state: Address;
  readonly algorithm: Algorithm;
  /** Those of the latest call. */
  settings: Settings;
  /** The local state is charged this many times each call's cost, to stand for the other processes' calls too. */
  weight = 1;
  /** The fraction of a unit that the local state is still owed. */
  #fraction = 0;

  constructor(rule: AppliedRule) {
    ({
      name: this.name,
      by: this.by,
      state: this.state,
      algorithm: this.algorithm,
      settings: this.settings,
    } = rule);
  }

  /** What a call is to cost the local state. */
  weigh(cost: number): number {
    return Math.floor(cost * this.weight + this.#fraction);
  }

  /** Follows `weigh` if the call was allowed. */
  add(cost: number): void {
    this.#fraction = (cost * this.weight + this.#fraction) % 1;
    this.charge.units += cost;
  }
}
