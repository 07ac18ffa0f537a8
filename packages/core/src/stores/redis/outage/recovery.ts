import type { Algorithm } from '../../../model/algorithm';
import { AppliedRule, type Target } from '../../../model/applied-rule';
import { type Command, finish, type Sent } from '../../../model/command';
import { MAX_COUNT } from '../../../values/count';
import type { Timers } from '../../../values/timers';
import { warn } from '../../../warn';
import type { Seen } from '../subjects/seen';
import type { SubjectMemory } from '../subjects/subject-memory';
import { OutageUsage } from './outage-usage';

/** A subject has a count for each window that its calls have had. A function could give it windows without end. */
const MAX_COUNTS = 16;
/** So many charges are under way at a time, which leaves Redis room for live calls. */
const CHARGES_AT_ONCE = 256;
/** With this many charges unanswered for this long, Redis is not keeping up. None is ever dropped, so more would pile up. */
const BEHIND = { charges: 4 * CHARGES_AT_ONCE, ms: 100 };
const ROUND_MS = 1000;

export interface RecoveryContext {
  readonly timers: Timers;
  readonly subjects: SubjectMemory;
  /** The clock of deadlines, which leaves out stalls of this process. */
  callTime(): number;
  canReach(subjectKey: string): boolean;
  send<Result>(target: Target, command: Command<Result>): Promise<Sent<Result>>;
}

/**
 * Charges Redis, once it is back, with what this process allowed under rate rules while it was away. A subject's usage
 * goes ahead of its next call, and that of the others follows in the background. A charge starts no block.
 */
export class Recovery {
  /** Any one rule of each algorithm. All rules of an algorithm are charged by the same command. */
  readonly #examples = new Map<Algorithm, AppliedRule>();
  /** False once no subject has any such usage. */
  #mayHaveUsage = false;
  #round: Promise<void> | undefined;
  #nextRoundAt = 0;
  #unanswered = 0;
  /** When that number last rose to `BEHIND.charges`. */
  #crowdedAt = 0;

  constructor(private readonly context: RecoveryContext) {}

  /** Where a local charge is to be noted. Undefined unless the rule counts a rate. The target must have been restored. */
  usageOf(target: Target): OutageUsage | undefined {
    const { rule } = target;
    if (!rule.definition.rate || rule.isBlockOnly) return undefined;
    const seen = this.context.subjects.find(target)!;
    let usage = seen.unrecorded?.find(({ state }) => state.id === rule.id);
    if (!usage) {
      usage = new OutageUsage(rule);
      seen.unrecorded = [usage, ...(seen.unrecorded ?? [])].slice(0, MAX_COUNTS);
      this.#examples.set(rule.algorithm, rule);
      this.#mayHaveUsage = true;
    }
    usage.settings = rule.settings;
    usage.weight = 1 / (seen.busy?.share ?? 1);
    return usage;
  }

  /** Whether Redis lacks usage under these targets, and is too far behind to be sent it now. */
  isBehindOn(targets: readonly Target[]): boolean {
    const { subjects, callTime } = this.context;
    const isBehind = this.#unanswered >= BEHIND.charges && callTime() - this.#crowdedAt > BEHIND.ms;
    return isBehind && targets.some((target) => subjects.find(target)?.unrecorded);
  }

  /** Sends a subject's usage under one rule, if it has any and Redis can be reached. */
  chargeFor(target: Target): Promise<unknown> | undefined {
    const { subjects, canReach } = this.context;
    const seen = this.#mayHaveUsage ? subjects.find(target) : undefined;
    return seen?.unrecorded && canReach(target.subjectKey)
      ? this.#charge(target.subjectKey, seen)
      : undefined;
  }

  /** Told whenever Redis has answered. Unless `isUrgent`, it goes through the subjects at most once a second. */
  chargeAll(isUrgent = false): void {
    if (this.#mayHaveUsage && (isUrgent || this.context.timers.now() >= this.#nextRoundAt))
      this.#round ??= this.#chargeReachable().finally(() => (this.#round = undefined));
  }

  /** Charges all that it can, and warns of the rest. `waitForRedis` resolves to whether there is time to wait again. */
  async close(waitForRedis: () => Promise<boolean>): Promise<void> {
    for (let hasTime = true; hasTime && this.#owedUsages.length > 0;) {
      hasTime = await waitForRedis();
      await this.#round;
      await this.#chargeReachable();
    }
    const { length } = this.#owedUsages;
    const message = `The store closed while Redis was away, and the outage's calls are lost from ${length} of its counts.`;
    if (length > 0) warn(message, { code: 'HEADGATE_USAGE_LOST' });
  }

  get #owedUsages(): OutageUsage[] {
    const owing = this.#mayHaveUsage ? this.context.subjects.withUnrecordedUsage() : [];
    return owing.flatMap(([, seen]) => seen.unrecorded!).filter(({ charge }) => charge.units > 0);
  }

  async #chargeReachable(): Promise<void> {
    const { subjects, canReach, timers } = this.context;
    const owing = subjects.withUnrecordedUsage();
    this.#mayHaveUsage = owing.length > 0;
    for (let first = 0; first < owing.length; first += CHARGES_AT_ONCE) {
      const some = owing.slice(first, first + CHARGES_AT_ONCE).filter(([subjectKey]) => canReach(subjectKey));
      await Promise.all(some.map((one) => this.#charge(...one)));
    }
    this.#nextRoundAt = timers.now() + ROUND_MS;
  }

  #charge(subjectKey: string, seen: Seen): Promise<unknown> {
    const usages = seen.unrecorded ?? [];
    seen.unrecorded = undefined;
    return Promise.all(usages.map((usage) => this.#record({ rule: this.#ruleOf(usage), subjectKey }, usage)));
  }

  /** Only what still counts in the local state is charged. That can be more than the limit. */
  #record(
    target: Target,
    { charge, algorithm, settings, weight }: OutageUsage,
  ): Promise<unknown> | undefined {
    const { subjects, send, callTime } = this.context;
    const { local } = subjects;
    const { remaining } = algorithm.status(
      local.stateOf(target),
      { ...settings, limit: MAX_COUNT },
      local.now(),
    );
    charge.units = Math.min(charge.units, Math.ceil((MAX_COUNT - remaining) / weight));
    if (charge.units === 0) return undefined;
    const sending = send(target, target.rule.definition.rate!.charge(charge.units));
    charge.record(target, sending);
    if (++this.#unanswered === BEHIND.charges) this.#crowdedAt = callTime();
    void finish(sending).then(() => this.#unanswered--);
    return sending;
  }

  #ruleOf({ name, by, state: { namespace }, algorithm, settings }: OutageUsage): AppliedRule {
    const { definition, owner } = this.#examples.get(algorithm)!;
    return new AppliedRule(name, { ...definition, by }, settings, { ...owner, namespace });
  }
}
