/** An item's place in a `LinkedList`. Outside a list it is linked to itself. */
export class ListEntry<T> {
  previous: ListEntry<T> = this;
  next: ListEntry<T> = this;

  constructor(readonly item: T) {}

  get isListed(): boolean {
    return this.next !== this;
  }

  remove(): void {
    this.previous.next = this.next;
    this.next.previous = this.previous;
    this.previous = this.next = this;
  }
}

/**
 * Holds what comes and goes with each call. A long-lived `Set` or `Map` is costly for that: V8 links each table that it
 * has outgrown to the next, so their items survive the young collections and double the garbage collector's work.
 */
export class LinkedList<T> {
  /** It stands before the first entry and after the last. */
  readonly #ends = new ListEntry<T>(undefined as never);

  get isEmpty(): boolean {
    return !this.#ends.isListed;
  }

  /** Puts the entry last, unless it is listed already. */
  add(entry: ListEntry<T>): void {
    if (entry.isListed) return;
    entry.previous = this.#ends.previous;
    entry.next = this.#ends;
    entry.previous.next = entry.next.previous = entry;
  }

  /** The entries that it has now, but for those that are removed before their turn. */
  *[Symbol.iterator](): Generator<ListEntry<T>> {
    const entries: ListEntry<T>[] = [];
    for (let entry = this.#ends.next; entry !== this.#ends; entry = entry.next) entries.push(entry);
    for (const entry of entries) if (entry.isListed) yield entry;
  }
}
