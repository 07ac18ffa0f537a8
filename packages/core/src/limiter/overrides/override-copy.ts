import { createHash } from 'node:crypto';
import { END_OF_TIME } from '../../constants';
import type { Entry } from '../../tables/journal';
import { hashBehind } from '../../values/fingerprint';
import { OverrideIndex } from './override-index';
import type { OverrideContent } from './parse';
import type { Override } from './types';

/** In place of a limiter's namespace, it stands for every limiter. */
export const EVERY_LIMITER = '';

/** An override, the namespace of its limiter, and the number of its row in the journal. */
export type OverrideRow = Readonly<{ override: Override; limiter: string; number: number }>;

/** The override that a row of the journal holds. */
export function overrideIn({ id, at, endsAt, text }: Pick<Entry, 'id' | 'at' | 'endsAt' | 'text'>): Override {
  const content = JSON.parse(text) as OverrideContent;
  return { id, ...content, createdAt: at, ...(endsAt < END_OF_TIME && { expiresAt: endsAt }) };
}

/** Equal for overrides that do the same to the same calls, whoever added them and for however long. */
export function identityOf({
  match,
  factor,
  limits,
  exempt,
  overBans,
  enforce,
  block,
  rules,
}: OverrideContent): string {
  const whom = Object.entries(match).map(([name, value]) => [name, hashBehind(value)]);
  const what = [
    factor,
    Object.entries(limits ?? {}).sort(),
    exempt,
    overBans,
    enforce,
    block,
    rules?.toSorted(),
  ];
  return createHash('sha256')
    .update(JSON.stringify([whom.sort(), what]))
    .digest('base64url')
    .slice(0, 22);
}

/** This process's copy of one limiter's overrides. */
export class OverrideCopy {
  /** False until its rows have been read, and again once it is no longer kept up to date. */
  isLoaded = false;
  /** Rises with every change. */
  version = 0;
  readonly index = new OverrideIndex((override) => this.#isInForce(override));
  readonly #rows = new Map<number, OverrideRow>();
  /** Only a process that adds overrides needs it. */
  #byIdentity: Map<string, OverrideRow> | undefined;
  /** No override ends before this. */
  #firstEnd = Infinity;

  constructor(
    readonly limiter: string,
    private readonly now: () => number,
  ) {}

  /** Newest first. */
  inForce(): OverrideRow[] {
    const rows = [...this.#rows.values()].filter(({ override }) => this.#isInForce(override));
    return rows.sort((a, b) => b.number - a.number);
  }

  /** A row with that identity, if it has one. */
  findIdentical(identity: string): OverrideRow | undefined {
    this.#byIdentity ??= new Map(Array.from(this.#rows.values(), (row) => [identityOf(row.override), row]));
    return this.#byIdentity.get(identity);
  }

  /** Replaces all that it has with its own among these rows. */
  load(rows: readonly Entry[], now: number): void {
    for (const row of this.#rows.values()) this.#drop(row);
    this.update(rows, now);
  }

  /** Takes in entries of the journal, which may be known already, and drops the overrides that have ended. */
  update(entries: readonly Entry[], now: number): void {
    for (const entry of entries) {
      const ended = this.#rows.get(entry.ended);
      if (ended) this.#drop(ended);
      const isOwn = entry.group === this.limiter || this.limiter === EVERY_LIMITER;
      if (isOwn && entry.endsAt > now && !this.#rows.has(entry.number)) this.#add(entry);
    }
    if (now < this.#firstEnd) return;
    this.#firstEnd = Infinity;
    for (const row of this.#rows.values()) {
      const { expiresAt = Infinity } = row.override;
      if (expiresAt <= now) this.#drop(row);
      else this.#firstEnd = Math.min(this.#firstEnd, expiresAt);
    }
  }

  #isInForce({ expiresAt }: Pick<Override, 'expiresAt'>): boolean {
    return expiresAt === undefined || expiresAt > this.now();
  }

  #add(entry: Entry): void {
    const { number, group: limiter, endsAt } = entry;
    const override = overrideIn(entry);
    const row = { override, limiter, number };
    this.#rows.set(number, row);
    this.#byIdentity?.set(identityOf(override), row);
    this.index.add(override, number);
    this.#firstEnd = Math.min(this.#firstEnd, endsAt);
    this.version++;
  }

  #drop({ override, number }: OverrideRow): void {
    this.#rows.delete(number);
    this.#byIdentity?.delete(identityOf(override));
    this.index.delete(override);
    this.version++;
  }
}
