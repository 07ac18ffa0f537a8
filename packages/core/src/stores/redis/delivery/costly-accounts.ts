import type { Target } from '../../../model/applied-rule';
import { createCache } from '../../../values/cache';
import type { Timers } from '../../../values/timers';

const REMEMBERED_MS = 10_000;
const MAX_ACCOUNTS = 1000;

/**
 * The accounts that have lately taken Redis long to decide on, such as one with hundreds of packs. Their operations
 * travel apart and one batch at a time, so that they hold up only themselves.
 */
export class CostlyAccounts {
  /** Until when each counts as costly. */
  readonly #until = createCache<string, number>(MAX_ACCOUNTS);

  constructor(private readonly timers: Timers) {}

  /** Notes that an operation on these states was costly. Returns whether one of them is an account. */
  blame(targets: readonly Target[]): boolean {
    const account = targets.find(isAccount);
    if (account) this.#until.set(nameOf(account), this.timers.now() + REMEMBERED_MS);
    return account !== undefined;
  }

  /** The name of a costly account among these states, if there is one. */
  find(targets: readonly Target[]): string | undefined {
    if (this.#until.size === 0) return undefined;
    const isCostly = (name: string): boolean => (this.#until.get(name) ?? 0) > this.timers.now();
    return targets.filter(isAccount).map(nameOf).find(isCostly);
  }
}

function isAccount({ rule }: Target): boolean {
  return rule.definition.ledger !== undefined;
}

/** No subject key has a brace, so this never equals one. */
function nameOf({ rule, subjectKey }: Target): string {
  return `${rule.state.namespace}{${subjectKey}`;
}
