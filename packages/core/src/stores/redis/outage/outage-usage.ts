import type { Settings } from '../../../model/algorithm';
import type { DeferredCharge } from '../subjects/deferred-charge';

/** What this process has allowed a subject under one rate rule while Redis was away. */
export class OutageUsage {
  /** The local state is charged this many times each call's cost, to stand for the other processes' calls too. */
  weight = 1;
  /** The fraction of a unit that the local state is still owed. */
  #fraction = 0;

  constructor(
    /** Under this key, the store keeps a rule with which the charge can be made. */
    readonly ruleKey: string,
    readonly settings: Settings,
    readonly charge: DeferredCharge,
  ) {}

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
