import { PEEK } from '../../../constants';
import { AppliedRule, type Target } from '../../../model/applied-rule';
import { Check } from '../../../model/check';
import type { Command, Sent } from '../../../model/command';
import { createCache } from '../../../values/cache';
import type { Timers } from '../../../values/timers';
import { DeferredCharge } from '../subjects/deferred-charge';
import type { Seen } from '../subjects/seen';
import type { SubjectMemory } from '../subjects/subject-memory';
import { OutageUsage } from './outage-usage';

/** A program that makes limiters without end has the usage of only its latest rules charged without a further call. */
const MAX_RULES = 1000;
/** So many charges are under way at a time, which leaves Redis room for live calls. */
const CHARGES_AT_ONCE = 256;
const ROUND_MS = 1000;

export interface RecoveryContext {
  readonly timers: Timers;
  readonly subjects: SubjectMemory;
  canReach(subjectKey: string): boolean;
  send<Result>(target: Target, command: Command<Result>): Promise<Sent<Result>>;
}

/**
 * Charges Redis, once it is back, with what this process allowed under rate rules while it was away. A subject's usage
 * goes ahead of its next call, and that of the others follows in the background. A charge starts no block.
 */
export class Recovery {
  readonly #rules = createCache<string, AppliedRule>(MAX_RULES);
  /** False once no subject has any such usage. */
  #mayHaveUsage = false;
  #round: Promise<void> | undefined;
  #nextRoundAt = 0;

  constructor(private readonly context: RecoveryContext) {}

  /** Where a local decision is to be noted. Undefined unless the check counts under a rate rule. */
  usageOf(check: Check): OutageUsage | undefined {
    const { rule } = check;
    if (!rule.definition.rate || rule.isBlockOnly) return undefined;
    const seen = this.context.subjects.find(check)!;
    const ruleKey = `${rule.id} ${rule.state.namespace}`;
    if (seen.unrecorded?.ruleKey !== ruleKey)
      seen.unrecorded = new OutageUsage(ruleKey, rule.settings, new DeferredCharge());
    if (!this.#rules.get(ruleKey)) this.#rules.set(ruleKey, rule);
    this.#mayHaveUsage = true;
    seen.unrecorded.weight = 1 / (seen.busy?.share ?? 1);
    return seen.unrecorded;
  }

  /** Sends the usage of one state, because something else is about to ask Redis about it. */
  chargeFor(target: Target): void {
    const seen = this.#mayHaveUsage ? this.context.subjects.find(target) : undefined;
    if (seen?.unrecorded) void this.#charge(seen, target.subjectKey, target.rule);
  }

  /** Told whenever Redis has answered. Unless `isUrgent`, it goes through the subjects at most once a second. */
  chargeAll(isUrgent = false): Promise<void> | undefined {
    if (!this.#mayHaveUsage || (!isUrgent && this.context.timers.now() < this.#nextRoundAt)) return undefined;
    return (this.#round ??= this.#chargeReachable().finally(() => (this.#round = undefined)));
  }

  async #chargeReachable(): Promise<void> {
    const { subjects, canReach, timers } = this.context;
    const owing = subjects.withUnrecordedUsage();
    this.#mayHaveUsage = owing.length > 0;
    for (let first = 0; first < owing.length; first += CHARGES_AT_ONCE) {
      const some = owing.slice(first, first + CHARGES_AT_ONCE).filter(([subjectKey]) => canReach(subjectKey));
      await Promise.all(some.map(([subjectKey, seen]) => this.#charge(seen, subjectKey)));
    }
    this.#nextRoundAt = timers.now() + ROUND_MS;
  }

  /** Only what still counts in the local state is charged. */
  #charge(seen: Seen, subjectKey: string, atHand?: AppliedRule): Promise<unknown> | undefined {
    const { subjects, send } = this.context;
    if (!seen.unrecorded) return undefined;
    const { ruleKey, settings, charge, weight } = seen.unrecorded;
    seen.unrecorded = undefined;
    const known = this.#rules.get(ruleKey) ?? atHand;
    if (!known || known.isBlockOnly) return undefined;
    const rule =
      known.settings === settings
        ? known
        : new AppliedRule(known.name, known.definition, settings, known.owner);
    const target = new Check(rule, subjectKey, 0);
    const { remaining } = subjects.local.decide([target], PEEK)[0].standing;
    // With nothing left, the usage may be over the limit by any amount.
    if (remaining > 0)
      charge.units = Math.min(charge.units, Math.ceil((settings.limit! - remaining) / weight));
    const sending = charge.units > 0 ? send(target, rule.definition.rate!.charge(charge.units)) : undefined;
    charge.record(target, sending ?? Promise.resolve({ status: 'done', result: 0 }));
    return sending;
  }
}
