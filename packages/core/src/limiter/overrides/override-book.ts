import { randomBytes } from 'node:crypto';
import { END_OF_TIME } from '../../constants';
import { ConfigError, invalid } from '../../errors';
import type { StoreHandle } from '../../model/store';
import { GROUP_IS_FULL, MAX_ROWS_IN_GROUP, NO_SUCH_ROW } from '../../tables/constants';
import { append, type Entry, type NewEntry } from '../../tables/journal';
import { JournalReader, type News } from '../../tables/journal-reader';
import { Table } from '../../tables/table';
import { checkOptions } from '../../values/options';
import { OverrideIndex } from './override-index';
import { CHANGE_OPTION_NAMES, type OverrideContent, parseAuthorship } from './parse';
import type { ChangeOptions, Override } from './types';

/** An override, the namespace of its limiter, and the number of its row in the journal. */
export type Filed = Readonly<{ override: Override; limiter: string; number: number }>;

/** The override that a row of the journal holds. */
export function overrideIn({ id, at, endsAt, text }: Pick<Entry, 'id' | 'at' | 'endsAt' | 'text'>): Override {
  const content = JSON.parse(text) as OverrideContent;
  return { id, ...content, createdAt: at, ...(endsAt < END_OF_TIME && { expiresAt: endsAt }) };
}

/** A store's overrides: it writes them to the journal, and keeps this process's copy of them all. */
export class OverrideBook {
  readonly journal: Table;
  /** By limiter. One that has no overrides has no index. */
  readonly indexes = new Map<string, OverrideIndex>();
  readonly #reader: JournalReader;
  readonly #byId = new Map<string, Filed>();
  readonly #byNumber = new Map<number, Filed>();
  /** No override ends before this. */
  #firstEnd = Infinity;
  /** How far the store's clock is ahead of this process's. */
  clockOffset = 0;

  constructor(private readonly store: StoreHandle) {
    this.journal = new Table(store, 'journal');
    this.#reader = new JournalReader(this.journal, (news) => this.#learn(news));
  }

  /** The store's time, as of the latest `refresh`. */
  now(): number {
    return this.store.clock() + this.clockOffset;
  }

  /** Makes the copy as new as the store is now. In an outage it rejects, and the copy stays as it was. */
  refresh(): Promise<void> {
    return this.#reader.catchUp();
  }

  /** Those in force, newest first. */
  async list(limiter: string | undefined): Promise<Filed[]> {
    await this.refresh();
    const all = [...this.#byId.values()].reverse();
    return all.filter(
      (filed) => (limiter ?? filed.limiter) === filed.limiter && this.#isInForce(filed.override),
    );
  }

  async add(limiter: string, content: OverrideContent, lastsMs = END_OF_TIME): Promise<Override> {
    const text = JSON.stringify(content);
    const { number, at, id } = await this.write({ group: limiter, text, lastsMs });
    if (number === GROUP_IS_FULL) {
      throw new ConfigError(
        `This limiter has ${MAX_ROWS_IN_GROUP} overrides, the most allowed. Remove some, or match a range or a plan.`,
      );
    }
    await this.#refreshAfterChange();
    return overrideIn({ id, at, endsAt: at + lastsMs, text });
  }

  /** With `limiter`, only one of its overrides is removed. */
  async remove(id: unknown, options: ChangeOptions, limiter: string | undefined): Promise<boolean> {
    if (typeof id !== 'string') throw invalid('id', id, 'Pass the id of an override.');
    checkOptions('removeOverride()', options, CHANGE_OPTION_NAMES);
    const authorship = parseAuthorship(options);
    await this.refresh();
    const filed = this.#byId.get(id.trim());
    if (!filed || (limiter ?? filed.limiter) !== filed.limiter) return false;
    const { override } = filed;
    const text = JSON.stringify({
      action: 'remove-override',
      limiter: filed.limiter,
      override,
      ...authorship,
    });
    const { number } = await this.write({ group: '', text, ends: { number: filed.number, id: override.id } });
    await this.#refreshAfterChange();
    return number !== NO_SUCH_ROW;
  }

  /** Appends to the journal. */
  async write(entry: Omit<NewEntry, 'id'>): Promise<Pick<Entry, 'number' | 'at' | 'id'>> {
    const id = randomBytes(6).toString('hex');
    for (;;) {
      const [number, at, mayHaveRoom] = await this.journal.send(append({ id, ...entry }));
      if (!mayHaveRoom) return { number, at, id };
    }
  }

  /** The change has been made, so an outage that starts now only delays it here. */
  #refreshAfterChange(): Promise<void> {
    return this.refresh().catch(() => {});
  }

  readonly #isInForce = ({ expiresAt }: Override): boolean =>
    expiresAt === undefined || expiresAt > this.now();

  #learn({ now, isWhole, entries }: News): void {
    this.clockOffset = now - this.store.clock();
    if (isWhole) for (const map of [this.indexes, this.#byId, this.#byNumber]) map.clear();
    for (const entry of entries) {
      const ended = this.#byNumber.get(entry.ended);
      if (ended) this.#drop(ended);
      if (entry.endsAt > now && !this.#byNumber.has(entry.number)) this.#file(entry);
    }
    if (now < this.#firstEnd) return;
    this.#firstEnd = Infinity;
    for (const filed of this.#byId.values()) {
      const { expiresAt = Infinity } = filed.override;
      if (expiresAt <= now) this.#drop(filed);
      else this.#firstEnd = Math.min(this.#firstEnd, expiresAt);
    }
  }

  #file(entry: Entry): void {
    const { number, group: limiter } = entry;
    const filed = { override: overrideIn(entry), limiter, number };
    if (!this.indexes.has(limiter)) this.indexes.set(limiter, new OverrideIndex(this.#isInForce));
    this.indexes.get(limiter)!.add(filed.override, number);
    this.#byId.set(entry.id, filed);
    this.#byNumber.set(number, filed);
    this.#firstEnd = Math.min(this.#firstEnd, entry.endsAt);
  }

  #drop({ override, limiter, number }: Filed): void {
    const index = this.indexes.get(limiter)!;
    index.delete(override);
    if (index.size === 0) this.indexes.delete(limiter);
    this.#byId.delete(override.id);
    this.#byNumber.delete(number);
  }
}
