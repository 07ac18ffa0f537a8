import { UNKNOWN_WAIT_MS } from '../rules/algorithm';
import { OPEN } from '../rules/circuit-breaker/circuit-breaker';
import type { Backend } from '../stores/backend';
import { MemoryStore } from '../stores/memory/memory-store';
import { COMMIT, type Step } from '../stores/step';

const MAX_LOCAL_KEYS = 100_000;
const MAX_SEEN_SUBJECTS = 10_000;

const outages = new WeakMap<Backend, Outage>();

/** Answers for a store that cannot, by each rule's `onStoreError`. */
export class Outage {
  readonly #local: MemoryStore;
  /** When the blocks and open circuits that Redis has shown end: by subject, then by rule. */
  readonly #seen = new Map<string, Map<string, number>>();

  private constructor(store: Backend) {
    this.#local = new MemoryStore(MAX_LOCAL_KEYS, store.injectedClock);
    store.closeHooks.add(() => void this.#local.close());
  }

  /** Limiters on one store share their local counts as they share Redis's. */
  static of(store: Backend): Outage {
    if (!outages.has(store)) outages.set(store, new Outage(store));
    return outages.get(store)!;
  }

  /** Takes steps that went to the store together: answers them if it could not, and learns from them if it did. */
  review(steps: readonly Step[], mode: number): void {
    if (steps[0].error) return this.#answer(steps, mode);
    for (const step of steps) {
      if (step.block) this.remember(step, step.blockMs);
      else if (step.rule.kind === 'breaker' && step.detail === OPEN) this.remember(step, step.waitMs);
      else if (this.#seen.size > 0) this.#take(step);
    }
  }

  /** Keeps a block or an open circuit in force for an outage within `durationMs`. */
  remember(step: Step, durationMs: number): void {
    let ends = this.#seen.get(step.tag);
    if (!ends) {
      if (this.#seen.size >= MAX_SEEN_SUBJECTS) this.#dropEnded();
      this.#seen.set(step.tag, (ends = new Map()));
    }
    ends.set(ruleKey(step), this.#local.clock() + durationMs);
  }

  /** Follows a `reset` in Redis. */
  forget(step: Step): void {
    this.#take(step);
    void this.#local.run(step, 'reset', []);
  }

  #answer(steps: readonly Step[], mode: number): void {
    const local: Step[] = [];
    for (const step of steps) {
      step.error = undefined;
      step.fallback = step.rule.onStoreError;
      if (step.fallback === 'local') {
        local.push(step);
        const leftMs = this.#take(step) - this.#local.clock();
        if (leftMs > 0) void this.#local.run(step, 'block', [leftMs]);
      } else if (step.fallback === 'deny' && step.cost > 0) {
        step.waitMs = step.oversized ? Infinity : UNKNOWN_WAIT_MS;
        mode &= ~COMMIT;
      }
    }
    this.#local.decide(local, mode);
  }

  /** Removes what was seen for the step, and returns when it ends, or 0. */
  #take(step: Step): number {
    const ends = this.#seen.get(step.tag);
    if (!ends) return 0;
    const endsAt = ends.get(ruleKey(step)) ?? 0;
    ends.delete(ruleKey(step));
    if (ends.size === 0) this.#seen.delete(step.tag);
    return endsAt;
  }

  /** Makes room for a tenth more: first what has ended, then the subjects that were seen first. */
  #dropEnded(): void {
    const now = this.#local.clock();
    for (const [tag, ends] of this.#seen) if (Math.max(...ends.values()) <= now) this.#seen.delete(tag);
    for (const tag of this.#seen.keys()) {
      if (this.#seen.size <= MAX_SEEN_SUBJECTS * 0.9) return;
      this.#seen.delete(tag);
    }
  }
}

function ruleKey({ rule: { block } }: Step): string {
  return `${block.id}${block.space}`;
}
