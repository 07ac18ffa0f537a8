import { END_OF_TIME } from '../../../constants';
import { type Settings, State } from '../../../model/algorithm';
import { ExpiringFields } from '../books/expiring-fields';
import type { Line } from '../books/line';
import type { PackPeriod, Schedule } from '../calendar/periods';
import { FREE_PACK_ID, SHORT_LIST } from '../constants';

export interface PackSettings extends Settings {
  readonly timeZone: string;
  readonly free: { readonly limit: number; readonly per: PackPeriod } | undefined;
  /** In rising order, as parts of `THRESHOLD_SCALE`. Undefined if there are none. */
  readonly thresholds: readonly number[] | undefined;
  /** How long a charge stays reserved. 0 makes it final at once. */
  readonly lease: number;
  /** The next three are the ledger's options. Undefined turns the book off. */
  readonly labels: readonly string[] | undefined;
  readonly history: number | undefined;
  readonly keepIds: number;
  /** Set for the ledger's own methods, which also reach the books that other processes have kept. */
  readonly opensAllBooks?: true;
}

/** The keys beside an account's hash: for charge ids, for usage by day and the history, and for usage by label. */
export type BookKey = 'ids' | 'books' | 'labels';

export interface Pack extends Schedule {
  readonly id: string;
  /** The units of the present period, with those carried into it. It is `NO_CEILING` in a pack that has no limit. */
  limit: number;
  readonly startsAt: number;
  readonly expiresAt: number;
  readonly priority: number;
  /** Counts until `resetsAt`, and includes what is reserved. It can be above a limit that was lowered. */
  used: number;
  resetsAt: number;
  /**
   * The highest threshold that has been announced for that period. It is at least 0 in a pack that was used up while
   * the ledger had thresholds. One that was used up before that has none, and never announces any.
   */
  notified?: number;
  /** The most unused units that a renewal carries. A pack has both this and `carried`, or neither. */
  readonly rollover?: number;
  carried?: number;
}

/** Units that were taken from one period of one pack. With `resetsAt` 0 they are a debt, or cannot come back. */
export type Part = [id: string, amount: number, resetsAt: number];

export function sumOf(parts: readonly Part[]): number {
  return parts.reduce((sum, [, amount]) => sum + amount, 0);
}

/** Where the usage of a pack's period that ends at `carriedUntil` went. */
export type Successor = [carriedUntil: number, id: string, resetsAt: number];

/** What tells whether a backup and an account have a past in common. */
export interface Origin {
  readonly hasIds: boolean;
  readonly firstOwedAt: number;
}

type Period = Pick<Pack, 'id' | 'resetsAt'>;

export function unusedFreePack(per: PackPeriod): Pack {
  return {
    id: FREE_PACK_ID,
    limit: 0,
    per,
    startsAt: 0,
    expiresAt: END_OF_TIME,
    priority: 0,
    used: 0,
    resetsAt: 0,
  };
}

export function isUsedUp({ per, used, limit }: Pack): boolean {
  return per === 'total' && used >= limit;
}

/** The ledger's order: by expiry, and then by id. */
export function compare(pack: Pack, other: Pack): number {
  return pack.expiresAt - other.expiresAt || Buffer.compare(Buffer.from(pack.id), Buffer.from(other.id));
}

/** Adds a pack to a list that is in the ledger's order. */
export function insert(packs: Pack[], pack: Pack): void {
  let [low, high] = [0, packs.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compare(packs[middle], pack) < 0) low = middle + 1;
    else high = middle;
  }
  packs.splice(low, 0, pack);
}

export function packsById(packs: readonly Pack[]): Map<string, Pack> {
  return new Map(packs.map((pack) => [pack.id, pack]));
}

/** One account. The fields that few accounts need start undefined, to save memory. */
export class Ledger extends State {
  /** The granted packs that have not ended. */
  packs: Pack[] = [];
  /** Each period keeps its own usage, so that processes that disagree during a deploy do not wipe each other's. */
  readonly free: Partial<Record<PackPeriod, Pack>> = {};
  owed = 0;
  /** When the account first ran into debt, if that was before any grant or revocation. Otherwise 0. */
  firstOwedAt = 0;
  /** The latest payments of debt, oldest first. */
  repayments: Part[] | undefined;
  /** The sums that calls under way hold, by the end of their lease and then by pack and period. */
  reserved: Map<number, Map<string, Part>> | undefined;
  /** As JSON, if the account's key holds only a hash of it. */
  name = '';
  /** Every id ever seen, with its pack while that is spent and archived. It is missing until the account is pinned. */
  ids: Map<string, Pack | undefined> | undefined;
  /** The ids that were revoked before they were granted, until a grant with `replaces` arrives. */
  revokedEarly: Set<string> | undefined;
  /** Packs as they were when a period ended with open reservations, whose thresholds may still be reached. */
  closedPeriods: Pack[] | undefined;
  /** Whether an import has yet to add some of the account's history. */
  isImporting = false;
  /** The lines of each pack that has any. */
  statements: Map<string, Line[]> | undefined;
  books: Partial<Record<BookKey, ExpiringFields>> | undefined;
  /** The account lasts at least until then, so that its books can be found. */
  keptUntil = 0;
  /** Where the usage of each replaced pack went. */
  successors: Map<string, Successor> | undefined;

  override get pinned(): boolean {
    return this.ids !== undefined;
  }

  /** Keeps the account from expiring or being evicted. */
  pin(): void {
    this.ids ??= new Map();
    this.expiresAt = END_OF_TIME;
  }

  /** Makes the account blank. What `State` has belongs to the store, and stays. */
  erase(): void {
    const { generation, address, next, lastUse } = this;
    const unset = Object.fromEntries(Object.keys(this).map((field) => [field, undefined]));
    Object.assign(this, unset, new Ledger(), { generation, address, next, lastUse });
  }

  keep(until: number): void {
    this.keptUntil = Math.max(this.keptUntil, until);
    this.expiresAt = Math.max(this.expiresAt, until);
  }

  book(key: BookKey): ExpiringFields {
    return ((this.books ??= {})[key] ??= new ExpiringFields(this));
  }

  freePack(per: PackPeriod): Pack {
    return (this.free[per] ??= unusedFreePack(per));
  }

  /** The packs that have not ended, with the free one, in the ledger's order. */
  packsWithFree({ free }: PackSettings): readonly Pack[] {
    if (!free) return this.packs;
    const pack = this.freePack(free.per);
    pack.limit = free.limit;
    const packs = [...this.packs];
    insert(packs, pack);
    return packs;
  }

  /** Makes the id known for good, so that it is never granted again. Any archived pack of that id is dropped. */
  recordId(id: string): void {
    this.pin();
    this.ids!.set(id, undefined);
  }

  recordRevokedEarly(id: string): void {
    (this.revokedEarly ??= new Set()).add(id);
  }

  /**
   * Whether a backup may be added to the account. Ids are never dropped, so an account that has had only debts cannot
   * contain a backup that has ids. But the backup contains those debts if both began with the same one.
   */
  takesBackup({ hasIds, firstOwedAt }: Origin): boolean {
    return !this.pinned || (hasIds && this.ids!.size === 0 && firstOwedAt !== this.firstOwedAt);
  }

  /** Archives the used-up packs of a long list, once their thresholds are announced, so that calls need not read them. */
  archiveSpent({ thresholds }: PackSettings): void {
    if (this.packs.length <= SHORT_LIST) return;
    const isFinished = (pack: Pack): boolean =>
      isUsedUp(pack) && (pack.notified ?? Infinity) >= (thresholds?.at(-1) ?? 0);
    for (const pack of this.packs.filter(isFinished)) this.ids!.set(pack.id, pack);
    this.packs = this.packs.filter((pack) => !isFinished(pack));
  }

  /** The pack of that id, if it is archived and has not ended. */
  findArchived(id: string, now: number): Pack | undefined {
    const pack = this.ids?.get(id);
    return pack && pack.expiresAt > now ? pack : undefined;
  }

  /** Moves an archived pack back to the live list, as for a refund. */
  unarchive(id: string, now: number): Pack | undefined {
    const pack = this.findArchived(id, now);
    if (!pack) return undefined;
    this.recordId(id);
    insert(this.packs, pack);
    return pack;
  }

  /** Notes that `successor` has replaced `pack`, and has taken over its usage. After a chargeback that is the debt. */
  recordSuccessor(pack: Period, successor: Period): void {
    (this.successors ??= new Map()).set(pack.id, [pack.resetsAt, successor.id, successor.resetsAt]);
  }

  /** The pack and period that hold these units now, after any changes of plan. */
  followReplacements([id, , resetsAt]: Part): [id: string, resetsAt: number] {
    for (let successor; (successor = this.successors?.get(id)) && successor[0] === resetsAt;)
      [, id, resetsAt] = successor;
    return [id, resetsAt];
  }
}
