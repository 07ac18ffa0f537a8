import { COMMIT, OFFEND, PEEK, SCREEN } from '../../constants';
import { allPass, type Answer, type Answers } from '../../model/answer';
import { asUndone, undo } from '../../model/charge';
import type { Check, Checks } from '../../model/check';
import type { MaybePromise } from '../../values/maybe-promise';
import type { Timers } from '../../values/timers';

/**
 * An offence is confirmed after three round trips, within these bounds. By then a charge that is to be undone usually
 * has been, so that no caller is told of a block that the undoing would lift.
 */
const MIN_CONFIRM_MS = 10;
const MAX_CONFIRM_MS = 250;

export interface SlotContext {
  readonly timers: Timers;
  /** Subjects can be decided together only if this is equal for them. */
  groupOf(subjectKey: string): unknown;
  /** Decides checks of one group, as a step of a call that began at `since`. */
  decide(checks: Checks, mode: number, since: number): MaybePromise<Answers>;
  /** How many such calls probably fit. */
  expectedRoom(checks: Checks): number;
  /** Resolves when `work` has settled, or when a call that began at `since` can wait no longer. */
  withinDeadline(work: Promise<unknown>, since: number): Promise<void>;
}

/**
 * Decides a call whose subjects lie in different slots, which no one script can reach. The slot that is likeliest to
 * refuse is charged while the others are screened, and they are then charged in turn, least room first. If one refuses
 * after all, the earlier charges are undone, and leave no block.
 */
export class AcrossSlots {
  constructor(private readonly context: SlotContext) {}

  isNeededFor(checks: Checks): boolean {
    const { groupOf } = this.context;
    const first = checks[0].subjectKey;
    return checks.some(({ subjectKey }) => subjectKey !== first && groupOf(subjectKey) !== groupOf(first));
  }

  /** `firstStartedAt` is given when a call is decided anew. */
  async decide(checks: Checks, mode: number, since: number, firstStartedAt?: number): Promise<Answers> {
    const { timers, decide } = this.context;
    const startedAt = timers.now();
    firstStartedAt ??= startedAt;
    const asked = this.#bySlot(checks);
    const leader = mode & COMMIT ? this.#leaderAmong(asked) : -1;
    const screen = mode & COMMIT ? SCREEN : PEEK;
    let slots = await Promise.all(
      asked.map((slot, at) => decide(slot, at === leader ? COMMIT : screen, since)),
    );
    const roundTripMs = timers.now() - startedAt;
    if (mode & COMMIT) slots = await this.#commit(slots, slots[leader], since);

    if (mode & OFFEND && slots.some(holdsOffence)) {
      const confirmMs = Math.min(MAX_CONFIRM_MS, Math.max(MIN_CONFIRM_MS, 3 * roundTripMs));
      await new Promise<void>((resolve) => timers.after(confirmMs, resolve));
      slots = await Promise.all(
        slots.map((slot) => (holdsOffence(slot) ? decide(checksOf(slot), OFFEND, since) : slot)),
      );
      if (slots.every(allPass)) {
        // Room has come back. Losing it to another call is an offence too, while there is time to confirm that.
        const hasTime = timers.now() - firstStartedAt < MAX_CONFIRM_MS;
        return this.decide(checks, hasTime ? mode : mode & ~OFFEND, since, firstStartedAt);
      }
    }
    const answers = slots.flat();
    return checks.map((check) => answers.find((answer) => answer.check === check)!);
  }

  /**
   * The place of the slot to charge before the others have answered, or -1 if a refusal is expected. It is never a
   * shared count, which a caller who is then refused would take from others, and never a final charge to packs.
   */
  #leaderAmong(slots: readonly Checks[]): number {
    const rooms = slots.map(this.context.expectedRoom);
    if (rooms.some((room) => room < 1)) return -1;
    const candidates = [...slots.keys()].filter((at) => slots[at].every(isCheapToUndo));
    return candidates.sort((a, b) => rooms[a] - rooms[b] || 0)[0] ?? -1;
  }

  /** Charges the slots that have only been screened, if all have passed. Otherwise it undoes whatever was charged. */
  async #commit(first: Answers[], leader: Answers | undefined, since: number): Promise<Answers[]> {
    const { decide, withinDeadline } = this.context;
    const slots = [...first];
    const charged = leader && allPass(leader) ? [slots.indexOf(leader)] : [];
    const rest = [...slots.keys()].filter((at) => !charged.includes(at));
    for (const at of rest.sort((a, b) => roomIn(slots[a]) - roomIn(slots[b]))) {
      if (!slots.every(allPass)) break;
      slots[at] = await decide(checksOf(slots[at]), COMMIT, since);
      if (allPass(slots[at])) charged.push(at);
    }
    if (slots.every(allPass) || charged.length === 0) return slots;
    // The call waits for as long as it may, so that a caller who asks again finds its charges gone.
    await withinDeadline(undo(charged.flatMap((at) => slots[at])), since);
    return slots.map((slot, at) => (charged.includes(at) ? slot.map(asUndone) : slot));
  }

  #bySlot(checks: Checks): Check[][] {
    const bySlot = new Map<unknown, Check[]>();
    for (const check of checks) {
      const slot = this.context.groupOf(check.subjectKey);
      bySlot.set(slot, [...(bySlot.get(slot) ?? []), check]);
    }
    return [...bySlot.values()];
  }
}

function isCheapToUndo({ rule, isOfOneSubject }: Check): boolean {
  const { ledger } = rule.definition;
  return isOfOneSubject && (!ledger || rule.settings === ledger.reservingSettings);
}

function checksOf(answers: Answers): Check[] {
  return answers.map(({ check }) => check);
}

/** How many more such calls fit. */
function roomIn(answers: Answers): number {
  const roomUnder = ({ check, standing, source, limit }: Answer): number =>
    check.cost > 0 && limit !== undefined && source.by !== 'allow'
      ? standing.remaining / check.cost
      : Number.MAX_VALUE;
  return Math.min(...answers.map(roomUnder));
}

function holdsOffence(answers: Answers): boolean {
  return answers.some(({ couldStartBlock }) => couldStartBlock);
}
