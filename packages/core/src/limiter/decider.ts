import { type Backend, undoAll } from '../stores/backend';
import { allPass, COMMIT, PEEK, type Step } from '../stores/step';
import { Outage } from './outage';

/** Gets every step of a call its answer, all or nothing, whether the store is up, down or in several slots. */
export class Decider {
  /** Only a shared store can fail. */
  readonly outage: Outage | undefined;

  constructor(private readonly store: Backend) {
    this.outage = store.shared ? Outage.of(store) : undefined;
  }

  /** Decides and then calls `finish`, with one promise in all on the usual path. */
  decide<T>(steps: readonly Step[], mode: number, finish: (steps: readonly Step[]) => T): Promise<T> {
    if (steps.length === 0) return Promise.resolve(finish(steps));
    const groups = steps.length === 1 ? undefined : this.store.partition(steps);
    if (groups) return this.#decideInTurn(groups, mode).then(finish.bind(undefined, steps));
    const pending = this.store.decide(steps, mode);
    return pending
      ? this.#finishAfter(pending, steps, mode, finish)
      : Promise.resolve(finish(this.#reviewed(steps, mode)));
  }

  /** Apart from `decide`, so that an immediate answer does not pay for the closure. */
  #finishAfter<T>(
    pending: Promise<void>,
    steps: readonly Step[],
    mode: number,
    finish: (steps: readonly Step[]) => T,
  ): Promise<T> {
    return pending.then(() => finish(this.#reviewed(steps, mode)));
  }

  /** Changes nothing, and rejects with StoreError in an outage. */
  async peek(steps: readonly Step[]): Promise<void> {
    await Promise.all(
      (this.store.partition(steps) ?? [steps]).map((group) => this.store.decide(group, PEEK)),
    );
    for (const { error } of steps) if (error) throw error;
    this.#reviewed(steps, PEEK);
  }

  #reviewed(steps: readonly Step[], mode: number): readonly Step[] {
    this.outage?.review(steps, mode);
    return steps;
  }

  /** One slot after another, packs last. A refusal undoes the earlier charges: briefly stricter, never looser. */
  async #decideInTurn(groups: Step[][], mode: number): Promise<void> {
    const hasPacks = (group: Step[]): number => Number(group.some(({ rule }) => rule.kind === 'packs'));
    groups.sort((a, b) => hasPacks(a) - hasPacks(b));
    for (const [index, group] of groups.entries()) {
      await this.#decideGroup(group, mode);
      if (allPass(group)) continue;
      await Promise.all([
        ...groups.slice(0, index).map((earlier) => this.#undo(earlier)),
        ...groups.slice(index + 1).map((later) => this.#decideGroup(later, mode & ~COMMIT)),
      ]);
      return;
    }
  }

  async #decideGroup(group: readonly Step[], mode: number): Promise<void> {
    await this.store.decide(group, mode);
    this.#reviewed(group, mode);
  }

  /** Gives back what a group took, and corrects its numbers. */
  async #undo(group: readonly Step[]): Promise<void> {
    const fresh = group.map((step) => step.again());
    await undoAll(group);
    await this.#decideGroup(fresh, PEEK);
    group.forEach((step, index) => {
      step.remaining = fresh[index].remaining;
      step.resetMs = fresh[index].resetMs;
    });
  }
}
