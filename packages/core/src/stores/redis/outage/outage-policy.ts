import { COMMIT, NOT_BLOCKED, OFFEND, PEEK, SCREEN, UNKNOWN_WAIT_MS } from '../../../constants';
import type { StoreError } from '../../../errors';
import { allPass, Answer, type Answers } from '../../../model/answer';
import type { CommandSender, Target } from '../../../model/applied-rule';
import { Check, type Checks } from '../../../model/check';
import { type Command, resultOf, type Sent } from '../../../model/command';
import type { DeferredReceipt, StoredCharge } from '../../../model/hold';
import type { SubjectMemory } from '../subjects/subject-memory';
import type { OutageUsage } from './outage-usage';
import type { Recovery } from './recovery';

const NOTHING_KNOWN = { remaining: 0, resetMs: 0 };

export function isDeniedInOutage({ rule, cost }: Check): boolean {
  return rule.onStoreError === 'deny' && cost > 0;
}

/** Answers the calls that Redis cannot, by each rule's `onStoreError`. */
export class OutagePolicy implements CommandSender {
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
      return new Answer(check, { by, decidedAt: this.subjects.local.now(), error }, NOTHING_KNOWN, refusal);
    });
  }

  /** Takes the commands of calls that were decided locally. An extra cost is counted as a call's own is, with a receipt of its own. */
  async send<Result>(target: Target, command: Command<Result>): Promise<Sent<Result>> {
    const { subjects, recovery } = this;
    const { rate } = target.rule.definition;
    if (!rate || command.type.name !== 'charge') return subjects.local.send(target, command);
    const amount = command.args[0] as number;
    subjects.restore(target);
    const usage = recovery.usageOf(target)!;
    const charging = subjects.local.send(target, rate.charge(usage.weigh(amount)));
    this.#note(target, usage, amount);
    const recording = recovery.chargeFor(target);
    const stored = await resultOf(charging);
    await recording;
    return { status: 'done', result: [this.#receiptFor(target, usage, stored), stored[1]] as Result };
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
    const isEstimate = usages.some((usage) => usage && usage.weight > 1);
    const answers = local.decide(weighed, isEstimate ? mode & ~OFFEND : mode);
    const isCharged = (mode & COMMIT) !== 0 && allPass(answers);
    const source = { ...local.source, by: 'local', error, store: this } as const;
    return answers.map(({ standing, refusal, receipt }, at) => {
      const [check, usage] = [checks[at], usages[at]];
      if (!usage || !isCharged) return new Answer(check, source, standing, refusal, receipt);
      this.#note(check, usage, check.cost);
      const stored: StoredCharge = [receipt as number, source.decidedAt];
      return new Answer(check, source, standing, refusal, this.#receiptFor(check, usage, stored));
    });
  }

  #note(target: Target, usage: OutageUsage, cost: number): void {
    usage.add(cost);
    this.subjects.keepWhileUsageCounts(target);
  }

  /** A refund goes to the local state, at the weight of its charge, and to what Redis is charged afterwards. */
  #receiptFor(target: Target, { weight, charge }: OutageUsage, stored: StoredCharge): DeferredReceipt {
    return {
      refund: (amount): Promise<Sent<unknown>> => {
        const { refund } = target.rule.definition.rate!;
        void this.subjects.local.send(target, refund(...stored, Math.round(amount * weight), 0));
        return charge.refund(amount);
      },
    };
  }
}
