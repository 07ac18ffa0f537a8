import { COMMIT, NOT_BLOCKED, OFFEND, PEEK, SCREEN, UNKNOWN_WAIT_MS } from '../../../constants';
import type { StoreError } from '../../../errors';
import { allPass, Answer, type Answers } from '../../../model/answer';
import type { CommandSender } from '../../../model/applied-rule';
import { Check, type Checks } from '../../../model/check';
import type { SubjectMemory } from '../subjects/subject-memory';
import type { OutageUsage } from './outage-usage';
import type { Recovery } from './recovery';

const NOTHING_KNOWN = { remaining: 0, resetMs: 0 };

export function isDeniedInOutage({ rule, cost }: Check): boolean {
  return rule.onStoreError === 'deny' && cost > 0;
}

/** Answers the calls that Redis cannot, by each rule's `onStoreError`. */
export class OutagePolicy {
  constructor(
    private readonly subjects: SubjectMemory,
    private readonly recovery: Recovery,
  ) {}

  answer(checks: Checks, mode: number, error: StoreError): Answers {
    const takenMode = mode & ~(SCREEN | (checks.some(isDeniedInOutage) ? COMMIT : 0));
    for (const check of checks) this.subjects.noteUnanswered(check, mode !== PEEK);
    const local = this.#decideLocally(
      checks.filter(({ rule }) => rule.onStoreError === 'local'),
      takenMode,
      error,
    );
    return checks.map((check) => {
      const by = check.rule.onStoreError;
      if (by === 'local') return local.find((answer) => answer.check === check)!;
      const waitMs = check.oversized ? Infinity : UNKNOWN_WAIT_MS;
      const refusal = isDeniedInOutage(check) ? { waitMs, block: NOT_BLOCKED, blockMs: 0 } : undefined;
      return new Answer(check, { by, error }, NOTHING_KNOWN, refusal);
    });
  }

  /**
   * A process that has a quarter of a busy subject's traffic counts each of its calls four times. So it keeps to its
   * share of what is left, under any algorithm, and its `remaining` is an estimate for the whole fleet.
   */
  #decideLocally(checks: Checks, mode: number, error: StoreError): Answers {
    const { subjects, recovery } = this;
    const { local } = subjects;
    for (const check of checks) subjects.restore(check);
    const usages = checks.map((check) => recovery.usageOf(check));
    const weighed = checks.map((check, at) => {
      const { rule, subjectKey, cost, subject } = check;
      const weighedCost = Math.min(usages[at]?.weigh(cost) ?? cost, rule.settings.limit ?? Infinity);
      return weighedCost > cost ? new Check(rule, subjectKey, weighedCost, subject) : check;
    });
    // An estimate is no ground for a block.
    const isEstimate = weighed.some((check, at) => check !== checks[at]);
    const answers = local.decide(weighed, isEstimate ? mode & ~OFFEND : mode);
    const isCharged = (mode & COMMIT) !== 0 && allPass(answers);
    return answers.map((answer, at) => {
      const usage = usages[at];
      if (isCharged) usage?.add(checks[at].cost);
      const store = usage && isCharged ? this.#senderFor(answer, usage) : local;
      const source = { ...local.source, by: 'local', error, store } as const;
      return new Answer(checks[at], source, answer.standing, answer.refusal, answer.receipt);
    });
  }

  /** Takes a call's adjustments to the local state, at their weight, and to what Redis is charged afterwards. */
  #senderFor({ receipt }: Answer, { weight, charge }: OutageUsage): CommandSender {
    const { local } = this.subjects;
    const { decidedAt } = local.source;
    return {
      async send(target, command) {
        const { settings, definition, owner } = target.rule;
        const rate = definition.rate!;
        const sent = await local.send(target, command);
        const effect =
          sent.status === 'done' ? command.type.effect?.(sent.result, settings, ...command.args) : undefined;
        const added = effect?.addedUsage ?? 0;
        const forOthers = Math.round(Math.abs(added) * (weight - 1));
        if (forOthers > 0)
          void local.send(
            target,
            added > 0 ? rate.charge(forOthers) : rate.refund(receipt as number, decidedAt, forOthers, 0),
          );
        if (added < 0) await charge.refund(-added);
        else if (!charge.isRecorded) charge.units += added;
        else if (added > 0) await owner.store.send(target, rate.charge(added));
        return sent;
      },
    };
  }
}
