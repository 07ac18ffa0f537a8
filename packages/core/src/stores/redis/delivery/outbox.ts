import type { Timers } from '../../../values/timers';
import type { Batch, Group } from '../protocol/batch';
import type { Operation } from '../protocol/operation';
import type { Script } from '../scripts/generate';

const SETTLED = Promise.resolve();

/**
 * Gathers batches until it is time to send them. With nothing in flight that is as soon as the present callback and
 * its promises have run, and so it is once a batch `isReady`. Otherwise it is the end of the turn, so that what arrives
 * meanwhile travels together. The operations on one subject stay in the order in which they came.
 */
export class Outbox {
  #batches: Batch[] = [];
  /** The place of the latest batch for each script and group. A lone batch needs no map. */
  #places: Map<Script, Map<Group, number>> | undefined;
  /** The place of the latest batch for each subject. It is needed only from the second script on. */
  #placeBySubject: Map<string, number> | undefined;

  constructor(
    private readonly timers: Timers,
    private readonly dispatch: (batches: readonly Batch[]) => void,
  ) {}

  get isEmpty(): boolean {
    return this.#batches.length === 0;
  }

  /** Puts the operation into a batch that has not left yet, and says whether there was one that could take it. */
  join(operation: Operation, group: Group, injectedNow: number | undefined): boolean {
    const { script } = operation;
    const batches = this.#batches;
    if (batches.length === 0) return false;
    const last = batches[batches.length - 1].route;
    const isLast = last.script === script && last.group === group;
    const place = isLast ? batches.length - 1 : (this.#places?.get(script)?.get(group) ?? -1);
    if (place < 0 || batches[place].isFull || batches[place].route.injectedNow !== injectedNow) return false;
    const latest = this.#placeBySubject;
    if (latest && operation.targets.some(({ subjectKey }) => (latest.get(subjectKey) ?? 0) > place))
      return false;
    this.#put(operation, place);
    if (batches[place].isReady) void SETTLED.then(this.#flush);
    return true;
  }

  /** Starts an empty batch with its first operation. `isAlone` says that no other is under way. */
  start(batch: Batch, operation: Operation, isAlone: boolean): void {
    const place = this.#batches.push(batch) - 1;
    if (place > 0) {
      const { script, group } = this.#batches[place - 1].route;
      const places = (this.#places ??= new Map());
      if (!places.has(script)) places.set(script, new Map());
      places.get(script).set(group, place - 1);
      if (script !== batch.route.script) this.#placeBySubject ??= new Map();
    } else if (isAlone) {
      void SETTLED.then(this.#flush);
    } else {
      this.timers.nextTurn(this.#flush);
    }
    this.#put(operation, place);
  }

  #put(operation: Operation, place: number): void {
    this.#batches[place].add(operation);
    if (this.#placeBySubject)
      for (const { subjectKey } of operation.targets) this.#placeBySubject.set(subjectKey, place);
  }

  readonly #flush = (): void => {
    const batches = this.#batches;
    if (batches.length === 0) return;
    this.#batches = [];
    this.#places = this.#placeBySubject = undefined;
    this.dispatch(batches);
  };
}
