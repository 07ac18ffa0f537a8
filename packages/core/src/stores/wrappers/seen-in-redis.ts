import type { Address } from '../../model/algorithm';
import type { Check } from '../../model/check';
import { ownCopy } from '../../values/key-text';

/** Two generations of this many subjects are kept. */
const GENERATION_SIZE = 25_000;
const MAX_CARRIED_BLOCKS = 10_000;

/** What Redis last said about one subject under one rule. Times are by this process's clock. */
class Seen {
  /** Whether Redis has said something since the local state was last made from it. */
  isNew = true;
  /** The id of the state that `used` belongs to. */
  stateId = 0;
  used = 0;
  resetMs = 0;
  seenAt = 0;
  /** When the subject's block, or the open circuit, ends. */
  blockedUntil = 0;

  constructor(
    readonly rule: Address,
    readonly next: Seen | undefined,
  ) {}
}

/** What this process has seen in Redis of the subjects that called last, so that an outage can start from there. */
export class SeenInRedis {
  #recent = new Map<string, Seen>();
  #older = new Map<string, Seen>();

  constructor(private readonly clock: () => number) {}

  find({ rule, subjectKey }: Check): Seen | undefined {
    return entryIn(this.#recent.get(subjectKey) ?? this.#older.get(subjectKey), rule.block);
  }

  /** The check's entry, which is blank if there was none. */
  open({ rule, subjectKey }: Check): Seen {
    const recent = this.#recent.get(subjectKey);
    const found = entryIn(recent, rule.block);
    if (found) return found;
    if (this.#recent.size >= GENERATION_SIZE) this.#age();
    const first = recent ?? this.#older.get(subjectKey);
    const known = entryIn(first, rule.block);
    const entry = known ?? new Seen(rule.block, first);
    this.#recent.set(ownCopy(subjectKey), known ? first! : entry);
    return entry;
  }

  /** Forgets the older generation, apart from subjects that are still blocked. */
  #age(): void {
    const now = this.clock();
    const forgotten = this.#older;
    this.#older = this.#recent;
    this.#recent = new Map();
    for (const [subjectKey, first] of forgotten) {
      let entry: Seen | undefined = first;
      while (entry && entry.blockedUntil <= now) entry = entry.next;
      if (entry && this.#recent.size < MAX_CARRIED_BLOCKS && !this.#older.has(subjectKey))
        this.#recent.set(subjectKey, first);
    }
  }
}

function entryIn(first: Seen | undefined, { id, namespace }: Address): Seen | undefined {
  let entry = first;
  while (entry && (entry.rule.id !== id || entry.rule.namespace !== namespace)) entry = entry.next;
  return entry;
}
