import type { Command } from '../backend';
import { allPass, COMMIT, NEWLY_BLOCKED, NOT_BLOCKED, sameCall, type Step } from '../step';

const MAX_AGE_MS = 100;
const MAX_SUBJECTS = 10_000;
const MAX_PER_SUBJECT = 8;

interface Refusal {
  readonly steps: readonly Step[];
  readonly answeredAt: number;
  /** Before any of its numbers changes other than by counting down. */
  validUntil: number;
}

/**
 * Repeats a refusal by rate rules for the very same call, so that a flood hardly reaches Redis.
 * Anything that this process changes about a subject forgets that subject's refusals.
 */
export class RefusalMemory {
  /** A refusal is listed under each of its subjects. */
  readonly #bySubject = new Map<string, Refusal[]>();
  #clearedAt = 0;
  /** A refusal that arrives while a refund or reset is under way may be out of date already. */
  #commandsUnderWay = 0;

  constructor(private readonly injectedClock: (() => number) | undefined) {}

  /** Answers the steps if their refusal is remembered. */
  recall(steps: readonly Step[]): boolean {
    if (this.#bySubject.size === 0) return false;
    const now = this.#now();
    if (now - this.#clearedAt > 2 * MAX_AGE_MS) this.#clear(now);
    for (const refusal of this.#bySubject.get(steps[0].tag) ?? []) {
      if (now < refusal.answeredAt || now >= refusal.validUntil || !sameCall(refusal.steps, steps)) continue;
      const elapsedMs = Math.floor(now - refusal.answeredAt);
      for (let i = 0; i < steps.length; i++) steps[i].repeat(refusal.steps[i], elapsedMs);
      return true;
    }
    return false;
  }

  answered(steps: readonly Step[], mode: number): void {
    if (!(mode & COMMIT)) return;
    if (allPass(steps) || steps.some((step) => step.block === NEWLY_BLOCKED)) {
      if (this.#bySubject.size > 0) for (const { tag } of steps) this.#forget(tag);
    } else if (this.#commandsUnderWay === 0 && steps.every(isRepeatable)) {
      this.#remember(steps);
    }
  }

  commandStarted({ step }: Command): void {
    if (step.rule.kind !== 'rate') return;
    this.#commandsUnderWay++;
    this.#forget(step.tag);
  }

  commandEnded({ step }: Command): void {
    if (step.rule.kind === 'rate') this.#commandsUnderWay--;
  }

  #now(): number {
    return this.injectedClock ? this.injectedClock() : performance.now();
  }

  #remember(steps: readonly Step[]): void {
    const { decidedAt, sentAt = 0 } = steps[0].origin!;
    const now = this.#now();
    const times = steps.flatMap((step) => [step.waitMs, step.resetMs, step.blockMs]);
    const lifeMs = Math.min(MAX_AGE_MS, ...times.filter((time) => time > 0));
    // Redis read its clock somewhere between the sending and now, and dropped the fraction.
    const refusal = this.injectedClock
      ? { steps, answeredAt: decidedAt, validUntil: decidedAt + lifeMs }
      : { steps, answeredAt: now, validUntil: sentAt + lifeMs - 1 };
    if (this.#bySubject.size === 0 || this.#bySubject.size >= MAX_SUBJECTS) this.#clear(now);
    for (const tag of new Set(steps.map((step) => step.tag))) {
      const others = (this.#bySubject.get(tag) ?? []).filter((other) => !sameCall(other.steps, steps));
      if (others.length >= MAX_PER_SUBJECT) others.shift()!.validUntil = 0;
      this.#bySubject.set(tag, [...others, refusal]);
    }
  }

  #forget(tag: string): void {
    for (const refusal of this.#bySubject.get(tag) ?? []) refusal.validUntil = 0;
    this.#bySubject.delete(tag);
  }

  #clear(now: number): void {
    this.#bySubject.clear();
    this.#clearedAt = now;
  }
}

/** A refusal that could start a block has to reach Redis. */
function isRepeatable({ rule, waitMs, block }: Step): boolean {
  return rule.kind === 'rate' && !(rule.blockFor && waitMs > 0 && block === NOT_BLOCKED);
}
