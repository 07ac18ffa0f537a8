import { randomBytes } from 'node:crypto';
import { END_OF_TIME } from '../../constants';
import { ConfigError, invalid } from '../../errors';
import type { StoreHandle } from '../../model/store';
import { GROUP_IS_FULL, MAX_ROWS_IN_GROUP, NO_SUCH_ROW } from '../../tables/constants';
import { append, type Entry, type NewEntry } from '../../tables/journal';
import { readLogAfter, readRowsOf } from '../../tables/journal-reading';
import { Table } from '../../tables/table';
import { createCache } from '../../values/cache';
import { checkOptions } from '../../values/options';
import { EVERY_LIMITER, identityOf, OverrideCopy, overrideIn } from './override-copy';
import { CHANGE_OPTION_NAMES, type OverrideContent, parseAuthorship } from './parse';
import type { ChangeOptions, Override } from './types';

/** A program that makes limiters without end has the overrides of only its latest ones kept up to date. */
const MAX_FOLLOWED_LIMITERS = 1000;

/** The group of an entry that follows changes to earlier ones. Whoever reads it loads the rows again. */
export const REWRITTEN = '*';

/** A store's overrides. It writes them to the journal, and keeps a copy for each limiter that this process uses. */
export class OverrideBook {
  readonly journal: Table;
  /** Each is called after a read that has changed a copy. */
  readonly listeners = new Set<() => void>();
  /** Set whenever a copy that has yet to be loaded is added. */
  hasNewCopies = false;
  readonly #copies = createCache<string, OverrideCopy>(
    MAX_FOLLOWED_LIMITERS,
    (copy) => (copy.isLoaded = false),
  );
  /** The latest entry that the loaded copies have taken in. With none, the next read starts from the rows. */
  #last: Entry | undefined;
  /** True while a store that nobody else can write to has had no write. */
  #isSurelyEmpty: boolean;
  #reading: Promise<void> | undefined;
  #nextReading: Promise<void> | undefined;

  constructor(private readonly store: StoreHandle) {
    this.journal = new Table(store, 'journal');
    this.#isSurelyEmpty = !store.shared;
  }

  /** The limiter's copy, which `refresh` keeps up to date from now on. `earlier` serves until it is loaded again. */
  follow(limiter: string, earlier?: OverrideCopy): OverrideCopy {
    let copy = this.#copies.get(limiter);
    if (copy) return copy;
    copy = earlier ?? new OverrideCopy(limiter, () => this.store.backend.now());
    copy.isLoaded = this.#isSurelyEmpty;
    this.hasNewCopies = true;
    this.#copies.set(limiter, copy);
    return copy;
  }

  /**
   * Makes the copies as new as the store is now. Calls that overlap share their reads. In an outage it rejects, and
   * the copies stay as they were.
   */
  refresh(): Promise<void> {
    if (!this.#reading) return (this.#reading = this.#read().finally(() => (this.#reading = undefined)));
    const readAgain = (): Promise<void> => {
      this.#nextReading = undefined;
      return this.refresh();
    };
    return (this.#nextReading ??= this.#reading.then(readAgain, readAgain));
  }

  /** The limiter's copy, as new as the store is now. */
  async read(limiter: string): Promise<OverrideCopy> {
    const copy = this.follow(limiter);
    await this.refresh();
    return copy;
  }

  /** If an identical one is in force, this one takes its place and its id, and ends when the later of them would. */
  async add(limiter: string, content: OverrideContent, lastsMs = END_OF_TIME): Promise<Override> {
    const identity = identityOf(content);
    const known = (await this.read(limiter)).findIdentical(identity);
    const twin = known && { number: known.number, id: known.override.id };
    const text = JSON.stringify({ ...content, note: content.note ?? known?.override.note });
    const { number, ...row } = await this.write({ group: limiter, text, lastsMs, identity, twin });
    if (number === GROUP_IS_FULL) {
      throw new ConfigError(
        `This limiter has ${MAX_ROWS_IN_GROUP} overrides, the most allowed. Remove some, or match a range or a plan.`,
      );
    }
    await this.#refreshAfterChange();
    return overrideIn({ ...row, text });
  }

  /** Removes one of that limiter's overrides, and says whether it was in force. */
  async remove(limiter: string, id: unknown, options: ChangeOptions): Promise<boolean> {
    if (typeof id !== 'string') throw invalid('id', id, 'Pass the id of an override.');
    checkOptions('removeOverride()', options, CHANGE_OPTION_NAMES);
    const authorship = parseAuthorship(options);
    const row = (await this.read(limiter)).inForce().find(({ override }) => override.id === id.trim());
    if (!row) return false;
    const { override } = row;
    const text = JSON.stringify({ action: 'remove-override', limiter: row.limiter, override, ...authorship });
    const { number } = await this.write({ group: '', text, ends: { number: row.number, id: override.id } });
    // It has ended since it was read, or an identical one has taken its place and its id.
    if (number === NO_SUCH_ROW) return this.remove(limiter, id, options);
    await this.#refreshAfterChange();
    return true;
  }

  /** Appends to the journal. */
  async write(entry: Omit<NewEntry, 'id'>): Promise<Pick<Entry, 'number' | 'at' | 'id' | 'endsAt'>> {
    const newId = randomBytes(6).toString('hex');
    this.#isSurelyEmpty = false;
    for (;;) {
      const [number, at, mayHaveRoom, id = newId, endsAt = 0] = await this.journal.send(
        append({ id: newId, ...entry }),
      );
      if (!mayHaveRoom) return { number, at, id, endsAt };
    }
  }

  /** The change has been made, so an outage that starts now only delays it here. */
  #refreshAfterChange(): Promise<void> {
    return this.refresh().catch(() => {});
  }

  /** Reads the rows of the copies that lack them, and the log for the others. Both start in the same round trip. */
  async #read(): Promise<void> {
    const known = this.#last;
    const copies = new Map(this.#copies.entries());
    const unloaded = [...copies.values()].filter(({ isLoaded }) => !known || !isLoaded);
    const groups = unloaded.map(({ limiter }) => limiter);
    const isWanted = ({ ended, group }: Entry): boolean =>
      ended > 0 || group === REWRITTEN || copies.has(group) || copies.has(EVERY_LIMITER);
    const [rows, log] = await Promise.all([
      known && groups.length === 0
        ? undefined
        : readRowsOf(this.journal, groups.includes(EVERY_LIMITER) ? 'all' : groups),
      known && readLogAfter(this.journal, known, isWanted),
    ]);
    const isOutdated = known && (!log || log.entries.some(({ group }) => group === REWRITTEN));
    this.#last = isOutdated ? undefined : (known ? log : rows)?.last;
    if (isOutdated) return this.#read();

    const versions = (): number => [...copies.values()].reduce((sum, { version }) => sum + version, 0);
    const before = versions();
    for (const copy of unloaded) {
      copy.load(rows!.entries, rows!.now);
      copy.isLoaded = this.#copies.peek(copy.limiter) === copy;
    }
    if (log) for (const copy of copies.values()) copy.update(log.entries, log.now);
    if (versions() !== before) for (const listener of this.listeners) listener();
  }
}
