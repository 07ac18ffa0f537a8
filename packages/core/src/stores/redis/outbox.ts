import type { Timers } from '../../values/timers';
import type { Batch, Group, Operation } from './protocol/batch';
import type { Script } from './scripts/generate';

const SETTLED = Promise.resolve();

/**
 * Gathers batches until it is time to send them. With nothing in flight that is as soon as the present callback and
 * its promises have run, and so it is once a batch `isReady`. Otherwise it is the end of the turn, so that what arrives
 * meanwhile travels together. The operations on one subject stay in the order in which they came.
 */
export class Outbox {
  /** The operations in all the batches that have not finished, whether they have left or not. */
  unfinished = 0;
  #batches: Batch[] = [];
  /** The place of the latest batch for each script and group. A lone batch needs no map. */
  #places: Map<Script, Map<Group, number>> | undefined;
  /** The place of the latest batch for each subject. It is needed only from the second script on. */
  #placeBySubject: Map<string, number> | undefined;
  #whenDrained: (() => void) | undefined;

  constructor(
    private readonly timers: Timers,
    private readonly dispatch: (batches: readonly Batch[]) => void,
  ) {}

  /** Puts the operation into a batch that has not left yet, and says whether there was one that could take it. */
  join(operation: Operation, script: Script, group: Group, injectedNow: number | undefined): boolean {
    const batches = this.#batches;
    if (batches.length === 0) return false;
    const last = batches[batches.length - 1].route;
    const isLast = last.script === script && last.group === group;
    const place = isLast ? batches.length - 1 : (this.#places?.get(script)?.get(group) ?? -1);
    if (place < 0 || batches[place].isFull || batches[place].route.injectedNow !== injectedNow) return false;
    const latest = this.#placeBySubject;
    if (latest && operation.checks.some(({ subjectKey }) => (latest.get(subjectKey) ?? 0) > place))
      return false;
    this.#put(operation, place);
    if (batches[place].isReady) void SETTLED.then(this.#flush);
    return true;
  }

  /** Starts an empty batch with its first operation. */
  start(batch: Batch, operation: Operation): void {
    const place = this.#batches.push(batch) - 1;
    if (place > 0) {
      const { script, group } = this.#batches[place - 1].route;
      const places = (this.#places ??= new Map());
      if (!places.has(script)) places.set(script, new Map());
      places.get(script).set(group, place - 1);
      if (script !== batch.route.script) this.#placeBySubject ??= new Map();
    } else if (this.unfinished === 0) {
      void SETTLED.then(this.#flush);
    } else {
      this.timers.nextTurn(this.#flush);
    }
    this.#put(operation, place);
  }

  finished(batch: Batch): void {
    if ((this.unfinished -= batch.operations.length) === 0) this.#whenDrained?.();
  }

  /** Resolves when every batch has finished. */
  async drained(): Promise<void> {
    while (this.unfinished > 0) await new Promise<void>((resolve) => (this.#whenDrained = resolve));
  }

  #put(operation: Operation, place: number): void {
    this.#batches[place].add(operation);
    this.unfinished++;
    if (this.#placeBySubject)
      for (const { subjectKey } of operation.checks) this.#placeBySubject.set(subjectKey, place);
  }

  readonly #flush = (): void => {
    const batches = this.#batches;
    if (batches.length === 0) return;
    this.#batches = [];
    this.#places = this.#placeBySubject = undefined;
    this.dispatch(batches);
  };
}
