import { END_OF_TIME } from '../../../constants';
import { type Settings, State } from '../../../model/algorithm';
import type { PackPeriod, Schedule } from '../calendar/periods';
import { FREE_PACK_ID, SHORT_LIST } from '../constants';

export interface PackSettings extends Settings {
  readonly timeZone: string;
  readonly free: { readonly limit: number; readonly per: PackPeriod } | undefined;
  /** In rising order, as parts of `THRESHOLD_SCALE`. Undefined if there are none. */
  readonly thresholds: readonly number[] | undefined;
  /** How long a charge stays reserved. 0 makes it final at once. */
  readonly lease: number;
}

export interface Pack extends Schedule {
  readonly id: string;
  limit: number;
  readonly startsAt: number;
  readonly expiresAt: number;
  readonly priority: number;
  /** Counts until `resetsAt`, and includes what is reserved. It can be above a limit that was lowered. */
  used: number;
  resetsAt: number;
  /**
   * The highest threshold that has been announced for that period. A pack that is used up under thresholds has at
   * least 0, which tells it from one that was used up before the ledger had any, and is no news.
   */
  notified?: number;
}

/** Units that were taken from one period of one pack. With `resetsAt` 0 they are a debt, or cannot come back. */
export type Part = [id: string, amount: number, resetsAt: number];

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

export function indexOf(packs: readonly Pack[]): Map<string, Pack> {
  return new Map(packs.map((pack) => [pack.id, pack]));
}

/** One account. What few accounts have is made when first needed. */
export class Ledger extends State {
  /** The granted packs that have not ended. */
  packs: Pack[] = [];
  /** Each period keeps its own usage, so that processes that disagree during a deploy do not wipe each other's. */
  readonly free: Partial<Record<PackPeriod, Pack>> = {};
  owed = 0;
  /** The latest payments of debt, oldest first. */
  repayments: Part[] | undefined;
  /** The sums that calls under way hold, by the end of their lease and then by pack and period. */
  reserved: Map<number, Map<string, Part>> | undefined;
  /** As JSON, if the account's key holds only a hash of it. */
  name = '';
  /** Every id ever seen, with its pack while that is spent and set aside. It is missing until the account is pinned. */
  ids: Map<string, Pack | undefined> | undefined;
  /** Whether an import has yet to add some of the account's history. */
  isImporting = false;
  /** Where the usage of each replaced pack went. */
  #heirs: Map<string, [carriedUntil: number, id: string, resetsAt: number]> | undefined;

  override get pinned(): boolean {
    return this.ids !== undefined;
  }

  /** Keeps the account for good. */
  pin(): void {
    this.ids ??= new Map();
    this.expiresAt = END_OF_TIME;
  }

  freePack(per: PackPeriod): Pack {
    return (this.free[per] ??= unusedFreePack(per));
  }

  /** The packs that have not ended, with the free one, in the ledger's order. */
  packsOf({ free }: PackSettings): readonly Pack[] {
    if (!free) return this.packs;
    const pack = this.freePack(free.per);
    pack.limit = free.limit;
    const packs = [...this.packs];
    insert(packs, pack);
    return packs;
  }

  remember(id: string): void {
    this.pin();
    this.ids!.set(id, undefined);
  }

  /** Moves spent total packs out of the way of decisions, once their thresholds are announced. */
  setAsideSpent({ thresholds }: PackSettings): void {
    if (this.packs.length <= SHORT_LIST) return;
    const isDone = (pack: Pack): boolean =>
      isUsedUp(pack) && (pack.notified ?? Infinity) >= (thresholds?.at(-1) ?? 0);
    for (const pack of this.packs.filter(isDone)) this.ids!.set(pack.id, pack);
    this.packs = this.packs.filter((pack) => !isDone(pack));
  }

  /** The pack of that id, if it is set aside and has not ended. */
  setAside(id: string, now: number): Pack | undefined {
    const pack = this.ids?.get(id);
    return pack && pack.expiresAt > now ? pack : undefined;
  }

  /** Returns a pack that was set aside to the list. */
  takeBack(id: string, now: number): Pack | undefined {
    const pack = this.setAside(id, now);
    if (!pack) return undefined;
    this.remember(id);
    insert(this.packs, pack);
    return pack;
  }

  noteHeir(pack: Pack, heir: Pack): void {
    (this.#heirs ??= new Map()).set(pack.id, [pack.resetsAt, heir.id, heir.resetsAt]);
  }

  /** The pack and period that hold these units now, after any changes of plan. */
  follow([id, , resetsAt]: Part): [id: string, resetsAt: number] {
    for (let heir; (heir = this.#heirs?.get(id)) && heir[0] === resetsAt;) [, id, resetsAt] = heir;
    return [id, resetsAt];
  }
}
