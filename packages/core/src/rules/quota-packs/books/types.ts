import type { Attributes } from '../../../model/subject';
import type { Duration } from '../../../values/duration';

/** The options of `quotaPacks` that concern its books. */
export interface BookOptions {
  /**
   * Turns `usage` on: for each day, and by each of these attributes. It may be empty. A secret or very long value is
   * kept as its fingerprint.
   */
  labels?: readonly (keyof Attributes & string)[];
  /** Turns `history` on, with this many entries for each account. At most 10,000. */
  history?: number;
  /**
   * How long a charge id lasts after its last change. Default: 24 hours. At most 35 days. A call that loses its
   * lease frees its id, and is not billed if a retry has taken that meanwhile. Limiters on one request may share an
   * id.
   */
  keepIds?: Duration;
}

/** One period of a granted pack that has ended with usage, by renewal, expiry or revocation. */
export interface Statement {
  /** Names the line among all ledgers and accounts, and never changes. */
  key: string;
  /** Starts at 1, and is higher whenever `used` is not what it was. */
  revision: number;
  /** The pack's id. */
  id: string;
  /** When the period began. For a `total` pack without `startsAt` that is the epoch. */
  from: Date;
  /** When it ended. */
  to: Date;
  /** The units that the period had, with those that a rollover carried into it. */
  limit: number;
  /** The units of final charges, with the `used` of the grant. It is 0 only after a late refund. */
  used: number;
}

/** A line of `allStatements`. */
export interface AccountStatement extends Statement {
  /** The account, as text. If its name was never stored, this is the hash that stands for it in keys. */
  account: string;
}

/** A span of time, in Dates or epoch milliseconds. An end that is left out is open. */
export interface TimeRange {
  from?: Date | number;
  to?: Date | number;
}

/** The options of `usage`. It gives the days of which some part lies from `from` up to, but not at, `to`. */
export interface UsageOptions extends TimeRange {
  /** One of the ledger's `labels`. */
  by?: string;
}

/** The units of one day's final charges. */
export interface DailyUsage {
  /** The date in the ledger's zone, such as `'2027-01-05'`. */
  day: string;
  /** Only with `by`: the label's value. `null` sums the calls that had none, and the values past the day's first 100. */
  value?: string | null;
  used: number;
}

/** The options of `history`. */
export interface HistoryOptions {
  /** The most entries to give. Default: all that are kept. */
  count?: number;
  /** Gives only entries with a lower `seq`. Pass that of one page's last entry to get the next page. */
  before?: number;
}

/** One change to an account. */
export interface HistoryEntry {
  /** Counts the account's entries from 1, without gaps. It starts again after `forget`, or 400 days without an entry. */
  seq: number;
  at: Date;
  /** A correction is a `charge` if it raises a cost, and a `refund` if it lowers one. */
  type: 'charge' | 'refund' | 'grant' | 'revoke';
  /** The change in what is billed, which is negative for a refund. A grant has its limit here, and a revocation 0. */
  amount: number;
  /** The part of `amount` for each pack, by id. What no pack covered went into the debt, or came out of it. */
  packs: Record<string, number>;
  /** The call's charge id, if it had one. */
  chargeId?: string;
  /** The call's value for each of the ledger's labels that it had one for. */
  labels: Record<string, string>;
}

/** A charge has become final, or a final one has been corrected. */
export interface ChargeEvent {
  /** The account, as text. */
  account: string;
  /** The units. A correction gives its difference, which is negative for a refund. */
  amount: number;
  /** The call's charge id, if it had one. */
  chargeId: string | undefined;
}
