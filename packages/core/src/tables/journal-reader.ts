import { type Entry, parseEntries, readEntries, readRows } from './journal';
import type { Table } from './table';

/** A page takes Redis about a millisecond. */
const PAGE_SIZE = 500;

/** What has happened in a journal since its reader last heard. */
export interface News {
  /** The store's time. */
  readonly now: number;
  /** Whether the entries start with every row in force, and so replace all that was known. */
  readonly isWhole: boolean;
  /** A row may come twice. */
  readonly entries: readonly Entry[];
}

/** News, and the latest entry that they take in. */
type Reading = News & { readonly last: Entry | undefined };

/** Follows a journal. It starts again from the rows if it has fallen too far behind, or if Redis has lost writes. */
export class JournalReader {
  /** The latest entry that has been told. With none, the next read starts from the rows. */
  #last: Entry | undefined;
  #reading: Promise<void> | undefined;
  #queued: Promise<void> | undefined;

  constructor(
    private readonly journal: Table,
    private readonly tell: (news: News) => void,
  ) {}

  /** Resolves once everything that was written before this call has been told. Calls that overlap share their reads. */
  catchUp(): Promise<void> {
    if (!this.#reading) return (this.#reading = this.#read().finally(() => (this.#reading = undefined)));
    const readAgain = (): Promise<void> => {
      this.#queued = undefined;
      return this.catchUp();
    };
    return (this.#queued ??= this.#reading.then(readAgain, readAgain));
  }

  async #read(): Promise<void> {
    let news = this.#last && (await this.#entriesAfter(this.#last));
    while (!news) news = await this.#everything();
    this.tell(news);
    this.#last = news.last;
  }

  /** Undefined if the log no longer has that entry. */
  async #entriesAfter(known: Entry): Promise<Reading | undefined> {
    const entries: Entry[] = [];
    for (let last = known; ;) {
      const [now, lines] = await this.journal.send(readEntries(last.number, PAGE_SIZE));
      const [first, ...later] = parseEntries(lines);
      if (first?.id !== last.id) return undefined;
      entries.push(...later);
      last = later.at(-1) ?? last;
      if (later.length + 1 < PAGE_SIZE) return { now, isWhole: false, entries, last };
    }
  }

  /** Undefined if the log has moved on too far meanwhile. */
  async #everything(): Promise<Reading | undefined> {
    const [now, lines, lastLine] = await this.journal.send(readRows(1, PAGE_SIZE));
    const [last] = parseEntries(lastLine);
    const rows = parseEntries(lines);
    if (rows.length < PAGE_SIZE) return { now, isWhole: true, entries: rows, last };
    for (let page = rows; page.length >= PAGE_SIZE; rows.push(...page))
      page = parseEntries((await this.journal.send(readRows(rows.at(-1)!.number + 1, PAGE_SIZE)))[1]);
    // What changed between the pages is in the log.
    const since = await this.#entriesAfter(last);
    return since && { ...since, isWhole: true, entries: [...rows, ...since.entries] };
  }
}
