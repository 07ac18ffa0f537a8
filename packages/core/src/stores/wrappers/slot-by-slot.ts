import { COMMIT, OFFEND, PEEK, SCREEN } from '../../constants';
import { allPass, type Answer, type Answers } from '../../model/answer';
import { cancelAll } from '../../model/charge';
import type { Check, Checks } from '../../model/check';
import type { Command, Sent } from '../../model/command';
import { Later } from '../../model/later';
import type { Backend } from '../../model/backend';
import { MAX_TIMER_MS } from '../../values/duration';
import type { Timers } from '../../values/timers';

/**
 * An offence is confirmed after three round trips, within these bounds. By then a charge that is to be undone usually
 * has been, so that no caller is told of a block that the undoing would lift.
 */
const MIN_CONFIRM_MS = 10;
const MAX_CONFIRM_MS = 250;

interface SlotContext {
  readonly timers: Timers;
  /** Subjects can be decided together only if this is equal for them. */
  slotOf(subjectKey: string): unknown;
  /** The present time, as the backend's `since` takes it. */
  now(): number;
  /** How much longer a call that began then may wait, which can be negative. */
  timeLeft(since: number): number;
}

/**
 * Decides a call whose subjects lie in different slots, for a backend that takes one slot at a time. All slots are
 * asked before any is charged, and the one with least room is charged first. So a charge has to be undone only if
 * other callers use up a later slot in the same moment, and even then it leaves no block.
 */
export class SlotBySlot implements Backend {
  constructor(
    private readonly inner: Backend,
    private readonly context: SlotContext,
  ) {}

  decide(checks: Checks, mode: number): Answers | Later<Answers> {
    if (checks.length === 1 || !this.#areApart(checks)) return this.inner.decide(checks, mode);
    const later = new Later<Answers>();
    void this.decideApart(checks, mode, this.context.now()).then((answers) => later.resolve(answers));
    return later;
  }

  send<Result>(check: Check, command: Command<Result>): Promise<Sent<Result>> {
    return this.inner.send(check, command);
  }

  /** `firstStartedAt` is given when a call is decided anew. */
  async decideApart(checks: Checks, mode: number, since: number, firstStartedAt?: number): Promise<Answers> {
    const { timers } = this.context;
    const startedAt = timers.now();
    firstStartedAt ??= startedAt;
    const screening = this.#bySlot(checks).map((slot) =>
      this.inner.decide(slot, mode & COMMIT ? SCREEN : PEEK, since),
    );
    let slots: Answers[] = await Promise.all(screening);
    const roundTripMs = timers.now() - startedAt;
    if (mode & COMMIT && slots.every(allPass)) slots = await this.#commit(slots, since);

    if (mode & OFFEND && slots.some(holdsOffence)) {
      const confirmMs = Math.min(MAX_CONFIRM_MS, Math.max(MIN_CONFIRM_MS, 3 * roundTripMs));
      await new Promise<void>((resolve) => timers.after(confirmMs, resolve));
      slots = await Promise.all(
        slots.map((slot) => (holdsOffence(slot) ? this.inner.decide(checksOf(slot), OFFEND, since) : slot)),
      );
      if (slots.every(allPass)) {
        // Room has come back. Losing it to another call is an offence too, while there is time to confirm that.
        const hasTime = timers.now() - firstStartedAt < MAX_CONFIRM_MS;
        return this.decideApart(checks, hasTime ? mode : mode & ~OFFEND, since, firstStartedAt);
      }
    }
    // A remembered refusal answers an earlier call's equal check, so answers are matched by their rule.
    const answers = slots.flat();
    return checks.map(({ rule }) => answers.find(({ check }) => check.rule === rule)!);
  }

  /** Charges one slot after another. If one refuses, the others are given back and keep the answers they had. */
  async #commit(screened: Answers[], since: number): Promise<Answers[]> {
    const order = screened.toSorted((a, b) => roomIn(a) - roomIn(b));
    const taken: Answers[] = [];
    for (const slot of order) {
      const answers = await this.inner.decide(checksOf(slot), COMMIT, since);
      if (!allPass(answers)) {
        if (taken.length > 0) await this.#undo(taken.flat(), since);
        return order.with(taken.length, answers);
      }
      taken.push(answers);
    }
    return taken;
  }

  /** Waits as long as the call may, so that a caller who asks again finds its charges gone. */
  #undo(taken: Answers, since: number): Promise<void> {
    const { timers, timeLeft } = this.context;
    return new Promise((resolve) => {
      const cancelTimer = timers.after(Math.min(Math.max(0, timeLeft(since)), MAX_TIMER_MS), resolve);
      void cancelAll(taken).then(cancelTimer).then(resolve);
    });
  }

  #areApart(checks: Checks): boolean {
    const { slotOf } = this.context;
    const first = checks[0].subjectKey;
    return checks.some(({ subjectKey }) => subjectKey !== first && slotOf(subjectKey) !== slotOf(first));
  }

  #bySlot(checks: Checks): Check[][] {
    const bySlot = new Map<unknown, Check[]>();
    for (const check of checks) {
      const slot = this.context.slotOf(check.subjectKey);
      bySlot.set(slot, [...(bySlot.get(slot) ?? []), check]);
    }
    return [...bySlot.values()];
  }
}

function checksOf(answers: Answers): Check[] {
  return answers.map(({ check }) => check);
}

/** How many more such calls fit. */
function roomIn(answers: Answers): number {
  const roomUnder = ({ check, standing, source }: Answer): number =>
    check.cost > 0 && check.rule.behaviour.limit && source.by !== 'allow'
      ? standing.remaining / check.cost
      : Number.MAX_VALUE;
  return Math.min(...answers.map(roomUnder));
}

function holdsOffence(answers: Answers): boolean {
  return answers.some(({ couldStartBlock }) => couldStartBlock);
}
