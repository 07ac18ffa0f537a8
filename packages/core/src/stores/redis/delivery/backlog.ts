import type { StoreError } from '../../../errors';
import type { Batch } from '../protocol/batch';
import { PendingCommand } from '../protocol/command-batch';
import { BatchQueue } from './batch-queue';

/**
 * The batches that wait for one node, be it busy or away, in the order in which they came. Those of costly accounts
 * have a queue of their own, so that they cannot hold up the others.
 */
export class Backlog {
  readonly ordinary = new BatchQueue();
  readonly costly = new BatchQueue();
  /** No caller has waited here since before this. It is `Infinity` if none waits. */
  awaitedSince = Infinity;
  /** During an outage, each subject's latest postponed command that can take over later ones. */
  readonly #mergeable = new Map<string, PendingCommand>();

  get isEmpty(): boolean {
    return this.ordinary.length + this.costly.length === 0;
  }

  add(batch: Batch): void {
    (batch.route.isCostly ? this.costly : this.ordinary).push(batch);
    if (batch.isAwaited) this.awaitedSince = Math.min(this.awaitedSince, batch.since);
  }

  /** Adds a batch for a node that is away, unless nothing in it waits for that. */
  addInOutage(batch: Batch, error: StoreError, isHiccup: boolean): void {
    batch.stopWaiting(error, isHiccup);
    if (!batch.call)
      for (const operation of batch.operations)
        if (operation instanceof PendingCommand) this.#merge(operation);
    if (batch.isWanted) this.add(batch);
  }

  /** From now on the batches may be sent, and so must stay as they are. */
  endOutage(): void {
    this.#mergeable.clear();
  }

  /** Lets the callers who have waited since before that time go on without Redis. */
  expire(before: number, error: () => StoreError): void {
    if (this.awaitedSince >= before) return;
    for (const batch of this.#drain()) {
      if (batch.since < before && batch.isAwaited) batch.stopWaiting(error());
      if (batch.isWanted) this.add(batch);
    }
  }

  takeAll(): Batch[] {
    this.#mergeable.clear();
    return this.#drain();
  }

  #drain(): Batch[] {
    this.awaitedSince = Infinity;
    return [...this.ordinary.takeAll(), ...this.costly.takeAll()];
  }

  #merge(command: PendingCommand): void {
    if (command.state !== 'postponed' || !command.command.type.merge) return;
    const key = command.encoded.keys.join();
    if (!this.#mergeable.get(key)?.absorb(command)) this.#mergeable.set(key, command);
  }
}
