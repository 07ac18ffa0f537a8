import type { Answer, Answers } from '../model/answer';
import { holdOf } from '../model/charge';
import type { Ending, Hold, Holder } from '../model/hold';
import type { RuleDefinition } from '../model/rule';

/** Whether every call must end its hold under the rule, which the user's `settle` does early. */
export function needsSettling({ cost }: RuleDefinition): boolean {
  return cost !== 'units';
}

/** The holds of one allowed call. Each is made once, and ended once. */
export class Holds {
  readonly #made = new Map<Answer, Hold | undefined>();
  readonly #endings = new Map<Hold, Promise<unknown>>();

  /** A rate rule's hold has nothing to do unless the call is adjusted or cancelled, so it is made only then. */
  constructor(
    private readonly answers: Answers,
    private readonly holder: Holder,
  ) {
    for (const answer of answers) if (!answer.check.rule.definition.rate) this.of(answer);
  }

  of(answer: Answer): Hold | undefined {
    if (!this.#made.has(answer)) this.#made.set(answer, holdOf(answer, this.holder));
    return this.#made.get(answer);
  }

  /** The longest lease among them. It is 0 if none has one. */
  get leaseMs(): number {
    return Math.max(0, ...this.#all.map((hold) => hold.leaseMs ?? 0));
  }

  get isTiming(): boolean {
    return this.#all.some((hold) => hold.isTiming);
  }

  stopTiming(): void {
    for (const hold of this.#all) hold.stopTiming?.();
  }

  excuse(waiting: Promise<unknown>): void {
    for (const hold of this.#all) hold.excuse?.(waiting);
  }

  /** Ends those that the user's `settle` ends. */
  settle(ending: Ending): Promise<unknown> {
    const settled = this.answers.filter(({ check }) => needsSettling(check.rule.definition));
    return this.#finish(settled, (hold) => hold.end(ending));
  }

  end(ending: Ending): Promise<unknown> {
    return this.#finish([...this.#made.keys()], (hold) => hold.end(ending));
  }

  cancel(): Promise<unknown> {
    return this.#finish(this.answers, (hold) => hold.cancel());
  }

  get #all(): Hold[] {
    return [...this.#made.values()].filter((hold) => hold !== undefined);
  }

  #finish(answers: Answers, finish: (hold: Hold) => Promise<unknown>): Promise<unknown> {
    const endings = answers.map((answer) => {
      const hold = this.of(answer);
      if (hold && !this.#endings.has(hold)) this.#endings.set(hold, finish(hold));
      return hold && this.#endings.get(hold);
    });
    return Promise.all(endings);
  }
}
