import type { Batch } from '../protocol/batch';

/** Batches in the order in which they came. Taking one costs the same however long the queue is. */
export class BatchQueue {
  /** The checks and commands in all its batches. */
  weight = 0;
  #batches: (Batch | undefined)[] = [];
  #head = 0;

  get length(): number {
    return this.#batches.length - this.#head;
  }

  push(batch: Batch): void {
    this.#batches.push(batch);
    this.weight += batch.weight;
  }

  /** The queue must not be empty. */
  shift(): Batch {
    const batch = this.#batches[this.#head]!;
    this.#batches[this.#head++] = undefined;
    this.weight -= batch.weight;
    if (this.#head * 2 >= this.#batches.length) {
      this.#batches = this.length === 0 ? [] : this.#batches.slice(this.#head);
      this.#head = 0;
    }
    return batch;
  }

  takeAll(): Batch[] {
    const all = this.#batches.slice(this.#head) as Batch[];
    this.#batches = [];
    this.#head = this.weight = 0;
    return all;
  }
}
