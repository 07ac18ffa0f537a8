import type { GuardHold } from '../../model/guard';
import type { Work } from './workload';

/** What a place needs from the shedder that gave it. */
export interface PlaceKeeper {
  begin(priority: number): Work;
  /** `isTelling` is false if the call's duration says nothing about the service. */
  end(work: Work, isTelling: boolean): void;
  counts(work: Work): boolean;
}

const DONE = Promise.resolve();

/** One call's share of the process. It is given up when the response begins, so that a long stream holds none. */
export class Place implements GuardHold {
  isHeld = true;
  #work: Work | undefined;

  constructor(
    private readonly keeper: PlaceKeeper,
    priority: number,
  ) {
    this.#work = keeper.begin(priority);
  }

  get isTiming(): boolean {
    return this.#work !== undefined;
  }

  stopTiming(): void {
    this.#giveUp(true);
  }

  end(): Promise<unknown> {
    this.isHeld = false;
    this.#giveUp(true);
    return DONE;
  }

  cancel(): Promise<unknown> {
    this.isHeld = false;
    this.#giveUp(false);
    return DONE;
  }

  /** A short wait keeps the place. After a longer one the call starts anew, without queueing again. */
  excuse(waiting: Promise<unknown>): void {
    const work = this.#work;
    if (!work) return;
    work.waits++;
    if (work.groups) this.keeper.end(work, false);
    const resume = (): void => {
      if (--work.waits > 0 || this.#work !== work || this.keeper.counts(work)) return;
      this.#work = this.keeper.begin(work.priority);
    };
    waiting.then(resume, resume);
  }

  #giveUp(isTelling: boolean): void {
    const work = this.#work;
    this.#work = undefined;
    if (work) this.keeper.end(work, isTelling && work.waits === 0);
  }
}
