import type { LimitStatus, Rule } from '../../model/decision';
import type { RuleOptions, UnitOption } from '../../model/rule-options';
import type { Store } from '../../model/store';
import type { Attributes, Identifier } from '../../model/subject';
import type { Duration } from '../../values/duration';
import type { Account } from './account';
import type { AccountRecords, ImportResult } from './backup/backup';
import type { AccountRecord } from './backup/records';
import type { Balance } from './balance';
import type {
  AccountStatement,
  BookOptions,
  ChargeEvent,
  DailyUsage,
  HistoryEntry,
  HistoryOptions,
  Statement,
  TimeRange,
  UsageOptions,
} from './books/types';
import type { PackPeriod } from './calendar/periods';
import type { Grant, RevokeOptions } from './grant';

/** The options of `quotaPacks`. */
export interface QuotaPacksOptions<Unit extends string = string>
  extends RuleOptions, UnitOption<Unit>, BookOptions {
  /** Names the ledger. Required with Redis: equal names share their accounts. */
  name?: string;
  /** Where the ledger lives. Limiters that use the rule must use the same store. */
  store: Store;
  /** The one attribute whose value is the account. */
  by: keyof Attributes & string;
  /** Whether to store only the accounts' hashes. Required if `by` is `key`, or a name such as `apiKey`. Default: false. */
  secret?: boolean;
  /** The IANA time zone of the packs that have none of their own. Default: `'UTC'`. */
  timeZone?: string;
  /** A pack with the id `'free'` that every account has without a grant. */
  free?: { limit: number; per: PackPeriod };
  /**
   * The shares of a pack, such as `[0.8, 1]`, whose use raises a `threshold` event. They are shares of a period's
   * whole limit, with what was carried. The `used` of a grant raises none, and a renewal that pays debt is announced
   * with the next charge or grant. Live packs that are already past a new threshold announce it, and so does a pack
   * for the usage that it takes over by `replaces`.
   */
  thresholds?: readonly number[];
  /**
   * How long a reservation outlives a process that has died. Default: 30 seconds. A refusal's `retryAfterMs` assumes
   * that open reservations will be kept, so the account may have room sooner.
   */
  lease?: Duration;
}

/** Final charges have used a share of a pack for the first time in its period. */
export interface ThresholdEvent {
  /** The account, as text. */
  account: string;
  /** The pack's id. */
  id: string;
  /** One of the ledger's `thresholds`. */
  threshold: number;
}

/** The events of a ledger. */
export interface PacksEvents {
  /** Raised once for a pack, period and threshold, in the process that made the charge. */
  threshold: [event: ThresholdEvent];
  /** Raised in the process that makes a charge final, or corrects it. */
  charge: [event: ChargeEvent];
}

/** A rule that spends from accounts' packs, and their ledger. Its methods reject with `StoreError` in an outage. */
export interface QuotaPacks<Unit extends string = string> extends Rule<{
  status: LimitStatus;
  cost: 'units';
  unit: Unit;
}> {
  /** Adds a pack. False, changing nothing, if the account knows that id, so a webhook may be delivered twice. */
  grant(account: Account, pack: Grant): Promise<boolean>;
  /** Ends a pack; true if it did, or reclaimed units. An unknown id is recorded, so a refund may precede its purchase. */
  revoke(account: Account, id: Grant['id'], options?: RevokeOptions): Promise<boolean>;
  /** The account's live packs, their sums and its debt. */
  balance(account: Account): Promise<Balance>;
  /** Sets a charge's final cost, whatever its call does later. False for an unknown id. It is safe to repeat. */
  adjust(account: Account, chargeId: Identifier, cost: number): Promise<boolean>;
  /** The periods of the account's granted packs that have ended with usage in the last 400 days, oldest first. */
  statements(account: Account): Promise<Statement[]>;
  /** Every account's statements that ended after `from`, and by `to`. It reads them as they are asked for. */
  allStatements(range?: TimeRange): AsyncIterable<AccountStatement>;
  /** The account's usage for each day that had any, oldest first. It needs the option `labels`. */
  usage(account: Account, options?: UsageOptions): Promise<DailyUsage[]>;
  /** The account's latest changes, newest first. It needs the option `history`. */
  history(account: Account, options?: HistoryOptions): Promise<HistoryEntry[]>;
  /**
   * A record for each account, in no order. It reads them as they are asked for. An account can come twice if Redis
   * resizes its table meanwhile, and `import` skips the second.
   */
  export(): AsyncIterable<AccountRecord>;
  /**
   * Restores the records of an export, and skips an account that has had a grant or a revocation. So it can be run
   * again. One that has only had calls gets its packs back, and keeps their usage and debt. A record may have up to
   * 10,000 unspent packs. Its balance is restored in one step and its ended ids in steps of 500, so finish a failed
   * import before you export or replay purchases.
   */
  import(records: AccountRecords): Promise<ImportResult>;
  /**
   * Erases all that the ledger knows about an account; true if there was anything. Its key stays until the leases of
   * open calls end. Those can refund nothing afterwards, but their `adjust` can leave a new debt.
   */
  forget(account: Account): Promise<boolean>;
  /** Calls `listener` on each such event. */
  on<Name extends keyof PacksEvents>(name: Name, listener: (...args: PacksEvents[Name]) => unknown): this;
  /** Stops calling `listener`. */
  off<Name extends keyof PacksEvents>(name: Name, listener: (...args: PacksEvents[Name]) => unknown): this;
}
