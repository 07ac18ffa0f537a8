// What the page asks of the server, and what it gets. A call is `POST ?call=<name>` with its input as JSON.
import type { Grant } from '@headgate/core';
import type {
  Change,
  Circuit,
  Inspection,
  ListedOverride,
  Override,
  OverrideEffect,
  OverridePreview,
  PublishedLimiter,
  PublishedProcess,
  TextAttributes,
  Traffic,
  TrafficSpan,
} from '@headgate/core/operator';
import type { AccountReport } from './account';

/** Stands for the attribute of an id or address that was typed without one. */
export const ANY_ATTRIBUTE = '';

/** Whom a call is about, with the values spelled as an operator types them. */
export interface Target {
  subject: TextAttributes;
}

/** What one limiter says about a subject, or why it cannot say. */
export type Finding = { limiter: string } & ({ inspection: Inspection } | { problem: string });

/** A part of a long list. `offset` is moved back if the list has shrunk. */
export interface Page<Item> {
  items: Item[];
  offset: number;
  size: number;
  total: number;
}

export type ShownCircuit = Circuit & { limiter: string };

export interface Circuits {
  circuits: ShownCircuit[];
  /** The limiters whose circuits are out of reach. */
  unreadCircuits: string[];
}

/** A top subject, and the rules under which it had that many calls, unless a ban refused them. */
export type ShownTop = Target & { rules: string[]; calls: number; isBanned?: true };

type NewOverride = Target & { limiter: string; effect: OverrideEffect; for?: string };

interface Noted {
  note?: string;
}

/** The calls that change nothing. */
export interface Views {
  /** It has the circuits that are not closed, under every limiter. */
  overview(input: { span: TrafficSpan; filter: string; offset: number }): Circuits & {
    /** Those that refuse most come first, and idle ones last. */
    page: Page<{ limiter: string; traffic: Traffic; refused: ShownTop[] }>;
    /** The overrides that match everybody, which are easily forgotten. */
    overrides: ListedOverride[];
    processes: PublishedProcess[];
  };
  limiter(input: { limiter: string; span: TrafficSpan }): Circuits & {
    traffic: Traffic;
    allowed: ShownTop[];
    refused: ShownTop[];
    overrides: Page<ListedOverride>;
    processes: PublishedProcess[];
  };
  /** What was typed, with fingerprints in place of secrets, so that the page can keep it in its address. */
  conceal(input: Target): Target;
  inspect(input: Target): Finding[];
  /** The target's one attribute is the account. */
  account(
    input: Target & {
      ledger: string;
      days: number;
      by?: string;
      /** Where the page of statements starts. */
      offset: number;
      /** The page of the history starts below this number. */
      before?: number;
    },
  ): Pick<AccountReport, 'balance' | 'usage'> & {
    statements: Page<AccountReport['statements'][number]>;
    history?: { entries: NonNullable<AccountReport['history']>; hasOlder: boolean };
  };
  overrides(input: { limiter?: string; filter: string; offset: number }): Page<ListedOverride>;
  previewOverride(input: NewOverride): OverridePreview;
  /** The target's one attribute is the account. */
  knowsAccount(input: Target & { ledger: string }): boolean;
  processes(input: Record<string, never>): PublishedProcess[];
  history(input: { before?: number }): { changes: Change[]; hasOlder: boolean };
}

/** The calls that `readOnly` refuses. Most tell whether there was anything to change. */
export interface Changes {
  addOverride(input: NewOverride & Noted): Override;
  removeOverride(input: Noted & { id: string }): boolean;
  /** Gives the ban that remains, if there is one. */
  reset(input: Target & Noted & { limiter: string; rule: string }): { ban?: Override };
  holdCircuit(input: Target & Noted & { limiter: string; rule: string; for: string }): boolean;
  closeCircuit(input: Target & Noted & { limiter: string; rule: string }): boolean;
  /** The target's one attribute is the account. */
  grant(
    input: Target &
      Noted & { ledger: string; id: string; limit: number; per: Grant['per']; expiresAt?: number },
  ): boolean;
  revoke(input: Target & Noted & { ledger: string; id: string }): boolean;
}

export type Calls = Views & Changes;
export type Input<Name extends keyof Calls> = Parameters<Calls[Name]>[0];
export type Output<Name extends keyof Calls> = ReturnType<Calls[Name]>;

/** What comes with every answer. */
export interface Session {
  /** The store's present time. */
  now: number;
  operator: string;
  readOnly: boolean;
  limiters: PublishedLimiter[];
}

/** The answer to a call. JSON writes `Infinity` as `null`, which stands for nothing else here. */
export interface Answer<Name extends keyof Calls> extends Session {
  data: Output<Name>;
}

/** The body of an answer with a status of 400 or more. */
export interface Failure {
  error: string;
}
