import { HALF_OPEN } from '../rules/circuit-breaker/circuit-breaker';
import { undoAll } from '../stores/backend';
import { allPass, COMMIT, OFFEND, PEEK, sameCall, type Step } from '../stores/step';
import type { Lines } from './lines';

const MAX_WAITERS = 1000;
/** How often the head asks when nobody can know the wait, so that a freed permit is found within 100 ms. */
const POLL_MS = 40;
/** A known wait is checked this often too, since a refund or grant elsewhere can shorten it. */
const MAX_SLEEP_MS = 1000;

/** Decides a call with these steps, and gives them back answered. */
export type Attempt = (steps: readonly Step[], mode: number) => Promise<readonly Step[]>;

export interface Waiter {
  readonly steps: readonly Step[];
  /** Rises with each waiter of a limiter. */
  readonly arrival: number;
  /** By `performance.now()`. */
  readonly deadline: number;
  readonly signal: AbortSignal | undefined;
  resolve(answer: readonly Step[]): void;
  reject(reason: unknown): void;
}

interface Refusal {
  readonly steps: readonly Step[];
  readonly at: number;
  /** Before this, the head is certain to be refused again. */
  readonly retryAt: number;
}

function waitIsKnown({ rule, block, detail, fallback, waitMs }: Step): boolean {
  if (block || waitMs === Infinity) return true;
  return fallback !== 'deny' && rule.kind !== 'permits' && !(rule.kind === 'breaker' && detail === HALF_OPEN);
}

function refusalOf(steps: readonly Step[], at: number): Refusal {
  return { steps, at, retryAt: at + Math.max(0, ...steps.filter(waitIsKnown).map(({ waitMs }) => waitMs)) };
}

/** Ends a call whose signal aborted while it was being decided: it gives back what it took, and rejects. */
export async function withdraw(steps: readonly Step[], signal: AbortSignal): Promise<never> {
  if (allPass(steps)) await undoAll(steps);
  throw signal.reason;
}

/** The waiting calls of one subject, first come first served. Only the head asks the store. */
export class WaitQueue {
  readonly #waiters = new Set<Waiter>();
  /** The waiters whose attempt is under way. They leave only when it is answered. */
  #trying = new Set<Waiter>();
  #refusal: Refusal | undefined;
  #serving = false;
  #woken = false;
  #wakeAt = 0;
  #endSleep: (() => void) | undefined;
  #closed = false;

  constructor(
    private readonly attempt: Attempt,
    private readonly lines: Lines,
    private readonly emptied: () => void,
  ) {}

  /** With `full`, a waiter that would have to wait is refused. */
  join(waiter: Waiter, full: boolean): void {
    const refusal = this.#refusal;
    if (refusal && (full || this.#waiters.size >= MAX_WAITERS || refusal.retryAt > waiter.deadline)) {
      return refuseLike(refusal, waiter);
    }
    this.#waiters.add(waiter);
    if (!this.#serving) void this.#serve();
    else if (waiter.deadline < this.#wakeAt) this.wake();
  }

  /** For a waiter whose signal has aborted. */
  cancel(waiter: Waiter): void {
    const [head] = this.#waiters;
    if (this.#trying.has(waiter) || !this.#waiters.delete(waiter)) return;
    waiter.reject(waiter.signal?.reason);
    if (waiter !== head) return;
    this.#moveOn();
    this.wake();
  }

  /** Has the head ask again now. */
  wake(): void {
    this.#woken = true;
    this.#endSleep?.();
  }

  /** Ends the waiting: each waiter gets one more answer. */
  close(): void {
    this.#closed = true;
    this.wake();
  }

  /** Runs once: a queue that has emptied is dropped. */
  async #serve(): Promise<void> {
    this.#serving = true;
    // Equal calls at the head are tried together, more of them each time that all pass.
    for (let width = 1; this.#waiters.size > 0;) {
      this.#woken = false;
      const refusal = await this.#tryHead(width);
      width = refusal ? 1 : width * 16;
      if (refusal) await this.#wait(refusal);
      else this.#moveOn();
    }
    this.lines.leave(this);
    this.emptied();
  }

  /** The head has left, and what was known about its wait does not hold for the next. */
  #moveOn(): void {
    this.#refusal &&= { ...this.#refusal, retryAt: 0 };
    this.lines.leave(this);
  }

  /** Returns the refusal of the first waiter that goes on waiting. */
  async #tryHead(width: number): Promise<Refusal | undefined> {
    const group: Waiter[] = [];
    for (const waiter of this.#waiters) {
      if (group.length === width || !sameCall(waiter.steps, (group[0] ?? waiter).steps)) break;
      group.push(waiter);
    }
    this.#trying = new Set(group);
    const refusals = await Promise.all(group.map((waiter) => this.#try(waiter)));
    this.#trying = new Set();
    // A signal may have aborted between its waiter's answer and the last of the group.
    for (const waiter of group) if (waiter.signal?.aborted) this.cancel(waiter);
    return refusals.find((refusal, index) => refusal && this.#waiters.has(group[index]));
  }

  async #try(waiter: Waiter): Promise<Refusal | undefined> {
    const ask = (mode: number): ReturnType<Attempt> =>
      this.attempt(
        waiter.steps.map((step) => step.again()),
        mode,
      );
    try {
      const askedAt = performance.now();
      const patient = askedAt < waiter.deadline && !this.#closed;
      const contested = patient ? this.lines.contested(this, waiter.steps, waiter.arrival) : -1;
      let steps = await ask(contested < 0 ? COMMIT : PEEK);
      // What is free goes to the earlier call of another subject.
      if (contested >= 0 && allPass(steps)) steps[contested].waitMs = 1;
      if (!allPass(steps) && !waiter.signal?.aborted) {
        const refusal = refusalOf(steps, askedAt);
        if (patient && refusal.retryAt <= waiter.deadline) return refusal;
        // Only a call that has stopped waiting is an offence.
        if (steps.some(({ rule, waitMs }) => rule.blockFor && waitMs > 0)) steps = await ask(COMMIT | OFFEND);
      }
      if (waiter.signal?.aborted) await withdraw(steps, waiter.signal);
      waiter.resolve(steps);
    } catch (error) {
      waiter.reject(error);
    }
    this.#waiters.delete(waiter);
    return undefined;
  }

  /** Refuses the waiters that cannot be served in time or do not fit, and returns the next deadline. */
  #refuseHopeless(refusal: Refusal): number {
    const soonest = Math.max(refusal.retryAt, performance.now());
    let [kept, nextDeadline] = [0, Infinity];
    for (const waiter of this.#waiters) {
      if (kept > 0 && (kept >= MAX_WAITERS || waiter.deadline < soonest)) {
        this.#waiters.delete(waiter);
        refuseLike(refusal, waiter);
      } else {
        kept++;
        nextDeadline = Math.min(nextDeadline, waiter.deadline);
      }
    }
    return nextDeadline;
  }

  async #wait(refusal: Refusal): Promise<void> {
    const [head] = this.#waiters;
    if (!head) return;
    this.#refusal = refusal;
    const deadline = this.#refuseHopeless(refusal);
    const atFront = this.lines.enter(this, refusal.steps, head.arrival);
    if (this.#woken) return;
    const now = performance.now();
    const retryAt = refusal.retryAt > refusal.at ? refusal.retryAt : now + POLL_MS;
    this.#wakeAt = Math.min(atFront ? retryAt : Infinity, now + MAX_SLEEP_MS, deadline);
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.#endSleep = resolve;
      timer = setTimeout(resolve, Math.ceil(Math.max(1, this.#wakeAt - now)));
    });
    clearTimeout(timer);
    this.#endSleep = undefined;
  }
}

function refuseLike({ steps, at }: Refusal, waiter: Waiter): void {
  const elapsedMs = Math.floor(performance.now() - at);
  waiter.resolve(steps.map((step) => step.again().repeat(step, waitIsKnown(step) ? elapsedMs : 0)));
}
