import { BLOCKED, DAY_MS, END_OF_TIME, NEWLY_BLOCKED } from '../../constants';
import { State } from '../../model/algorithm';
import { Answer } from '../../model/answer';

/** A subject's block under one rule. After it ends, its offences are remembered for a day. */
export class Block extends State {
  until = 0;
  offences = 0;
  /** Whether the latest offence started it. */
  isEarned = false;

  /** Replaces any earlier block. */
  hold(now: number, duration: number): void {
    this.until = Math.min(now + duration, END_OF_TIME - DAY_MS);
    this.expiresAt = this.until + (this.offences > 0 ? DAY_MS : 0);
    this.isEarned = false;
  }

  /** Takes the next step of `blockFor`, but blocks for at least the rule's own wait. */
  offend(now: number, blockFor: readonly number[], wait: number): void {
    this.offences = Math.min(this.offences + 1, blockFor.length);
    this.hold(now, Math.max(blockFor[this.offences - 1], wait));
    this.isEarned = true;
  }

  /** Lifts a block that an offence before that time started, and forgets the offence. */
  pardon(now: number, blockFor: readonly number[], before: number): void {
    // The time of the offence is not kept, but its block lasts at least as long as its step.
    const latestStart = Math.min(now, this.until - (blockFor[this.offences - 1] ?? 0));
    if (!this.isEarned || this.until <= now || latestStart >= before) return;
    this.offences--;
    this.hold(now, 0);
  }

  /** The answer while the block lasts: nothing is left, and no wait ends before it does. */
  showIn({ check, source, standing }: Answer, now: number, ownWaitMs: number, isNew: boolean): Answer {
    const blockMs = this.until - now;
    const resetMs =
      standing.remaining > 0 ? blockMs : standing.resetMs && Math.max(standing.resetMs, blockMs);
    const refusal = { waitMs: Math.max(ownWaitMs, blockMs), block: isNew ? NEWLY_BLOCKED : BLOCKED, blockMs };
    return new Answer(check, source, { ...standing, remaining: 0, resetMs }, refusal);
  }
}
