import type {
  ChangeOptions,
  ListedOverride,
  Override,
  OverrideMatch,
  OverrideOptions,
} from '../limiter/overrides/types';
import type {
  LimiterDescription,
  ProcessReport,
  RuleSettings,
  TopKind,
  TopSubject,
  Traffic,
  TrafficSpan,
} from '../limiter/traffic/types';
import type { CircuitState, Reason } from '../model/decision';
import type { Grant, RevokeOptions } from '../rules/quota-packs/grant';
import type { Balance } from '../rules/quota-packs/balance';
import type { QuotaPacks } from '../rules/quota-packs/types';
import type { Duration } from '../values/duration';
import type { Erased, ErasurePreview } from './erase/types';
import type { Migrated } from './migrate/types';
import type { SweepOptions } from './sweep';

/** Attributes as an operator types them. */
export type TextAttributes = Readonly<Record<string, string>>;

/** A limiter that some process has used in the last week. */
export interface PublishedLimiter extends LimiterDescription {
  /** When a process last published it, which one with traffic does every ten seconds. */
  seenAt: number;
}

/** A process that has used the store in the last ten minutes, and has not closed it. */
export interface PublishedProcess extends ProcessReport {
  seenAt: number;
  /** A `silent` process was busy and stopped reporting: it has ended, or it cannot reach Redis. */
  state: 'busy' | 'idle' | 'silent' | 'outage';
}

/** What a new override would be. */
export interface OverridePreview {
  /** The match as it would be stored. */
  match: TextAttributes;
  /** The rules that a `factor`, `exempt` or `enforce` would cover. */
  rules?: readonly string[];
  /** Whether its `ip` was given as a `user`, of whom nothing is known. */
  isAddress: boolean;
  /** The IPv6 network that it would cover, if that is wider than its `ip`. */
  network?: string;
}

/** A subject that has the attributes which were looked up, and more. `calls` are those that were refused. */
export interface RelatedSubject extends TopSubject {
  /** What is left of its block, or 0. */
  blockedMs: number;
  /** Set if it may be blocked, but the Cluster's node that would say so is out of reach. */
  isUnread?: true;
}

/** A top subject. Its calls that a ban refused are an entry of their own, whose `rule` is any that counts it. */
export interface ListedSubject extends TopSubject {
  isBanned?: true;
}

/** What a reset has cleared, and what may still refuse the subject. */
export interface ResetOutcome {
  rules: string[];
  /** The rate rules that were left because they count by attributes that were not given. */
  skipped: { rule: string; missing: string[] }[];
  /** The subjects that those rules block or have refused lately, and that have the given attributes. */
  related: RelatedSubject[];
  /** An override that blocks the subject. A reset does not end it. */
  ban?: Override;
}

/** The state of one circuit. */
export interface Circuit {
  rule: string;
  subject: TextAttributes;
  state: CircuitState;
  /** How long it stays open. */
  retryAfterMs: number;
}

/** Where a subject stands under one set of a rule's settings. */
export interface Reading {
  /** The rule's own settings, before any override. */
  settings: RuleSettings;
  /** The limit with any override. A breaker has none, and nor has a rule that only counts. */
  limit?: number;
  /** Unknown while the subject is blocked under the rule. It passes the limit only if the rule counts refused calls. */
  used?: number;
  /** The highest cost that fits now. */
  remaining?: number;
  /** Milliseconds until more is left; 0 when no such time is known. */
  resetMs: number;
  /** Why the rule would refuse a call of the least cost in `costs`, if it would. */
  reason?: Reason;
  /** 0 if it would not, and `Infinity` if waiting cannot help. */
  retryAfterMs: number;
}

/** Where a subject stands under one rule. */
export interface RuleInspection {
  rule: string;
  /** The attributes that the rule counts by, as far as they were given. `reset`, `grant` and the rest take them. */
  subject: TextAttributes;
  /** The attributes that were not given. If there is any, nothing was read. */
  missing: string[];
  /**
   * Why nothing was read although all attributes were given: the Cluster's node that has this subject is out of reach,
   * or the rule counts by several attributes, and no list leads from the secret's fingerprint to its count.
   */
  unread?: 'outage' | 'fingerprint';
  /** Whether an override covers this rule. */
  isOverridden: boolean;
  /** False if an override keeps it from refusing. */
  isEnforced: boolean;
  /** What the subject's recent calls have cost. If they cannot be told from those of others, from 1 up to the most. */
  costs: { least: number; most: number };
  /** What is left of a block from `blockFor` or `block()`. */
  blockedMs: number;
  /** There is none if the subject has no limit or is exempt, and one for each guess if `isGuess` is set. */
  readings: Reading[];
  /**
   * Set if only the app can work out the settings of the subject's next call: no recent call shows them, recent calls
   * had several, or those may have been the calls of others who share the count.
   */
  isGuess: boolean;
  circuit?: CircuitState;
  balance?: Balance;
}

/** A subject's calls in the last five minutes. Among very many subjects, a quiet one's may be missing. */
export interface RecentCalls {
  allowed: number;
  refused: number;
  reasons: Reason[];
}

/** What has happened to a subject's calls, and what can be said about its next. */
export interface Inspection {
  /** The attributes that were looked up, and those that a middleware works out from them. */
  subject: TextAttributes;
  /** The attribute for which a bare value was taken, and the others under which that value is known. */
  takenAs?: string;
  alsoKnownAs: string[];
  /** The attributes under which a bare value was not tried, because it may be a secret and would reach Redis whole. */
  untried: string[];
  /** Whether the subject has a recent call, or a count, block, pack, open circuit or override of its own. */
  isKnown: boolean;
  recent: RecentCalls;
  /**
   * About a call that is like the subject's recent ones. `allowed` speaks for the rules that could be read, and
   * `depends` is for a call that some costs, settings or further attributes would have refused, or whose limit only the app
   * knows. It is `unknown` if nothing is known of the subject, if no rule could be read, or if one is `unread` and no
   * other refuses.
   */
  verdict: 'allowed' | 'refused' | 'depends' | 'unknown';
  reason?: Reason;
  retryAfterMs: number;
  /** The overrides that match, with those that make a difference first. */
  overrides: (Override & { isApplied: boolean })[];
  /** The one that refuses the subject, if any does. */
  ban?: Override;
  /** Attributes that were not given, and that the subject is taken to have because its latest calls met an override. */
  assumed: TextAttributes;
  /** The other attributes that overrides match on and that were not given. Such an override may change the verdict. */
  unchecked: string[];
  rules: RuleInspection[];
  /** Subjects that are blocked or were refused lately, under rules that count by the given attributes and by more. */
  related: RelatedSubject[];
}

/** What was changed. `limiter` is a limiter's `id`. */
export type Action =
  | { action: 'add-override' | 'remove-override'; limiter: string; override: Override }
  | { action: 'reset'; limiter: string; subject: TextAttributes; rules: string[] }
  | { action: 'hold-circuit'; limiter: string; rule: string; subject: TextAttributes; forMs: number }
  | { action: 'close-circuit'; limiter: string; rule: string; subject: TextAttributes }
  | { action: 'grant'; ledger: string; account: string; id: string; limit: number; per: string }
  | { action: 'revoke'; ledger: string; account: string; id: string; reclaim?: boolean }
  | { action: 'import'; ledger: string; imported: number; skipped: number }
  | { action: 'erase'; attribute?: string }
  | { action: 'migrate'; states: number; entries: number };

/** One line of the history. Its `number` counts up across the whole store. */
export type Change = Action & { number: number; at: number; author: string; note?: string };

/**
 * Sees and steers the limiters of a store from what they have published, without the app's code. `limiter` is a
 * limiter's `id`, and times are epoch milliseconds by the store's clock. Bad input is a `ConfigError`, and an outage
 * a `StoreError`.
 */
export interface Operator {
  /** The store's present time. */
  now(): Promise<number>;
  /** By name. */
  limiters(): Promise<PublishedLimiter[]>;
  processes(): Promise<PublishedProcess[]>;
  traffic(limiter: string, span: TrafficSpan): Promise<Traffic>;
  top(limiter: string, kind: TopKind): Promise<ListedSubject[]>;
  /** The circuits that everybody shares, and those of subjects that are not closed. */
  circuits(limiter: string): Promise<Circuit[]>;
  /** The same subject with fingerprints in place of its secrets, to show or to keep in a link. */
  conceal<Subject extends string | TextAttributes>(subject: Subject): Promise<Subject>;
  /**
   * Takes a published limiter's id, such as `1:api`, and a subject: an id or an address as it was typed, or attributes
   * with their exact values. It changes nothing.
   */
  inspect(limiter: string, subject: string | TextAttributes): Promise<Inspection>;
  /** Those in force, newest first, under one limiter or all. */
  overrides(limiter?: string): Promise<ListedOverride[]>;
  /** Checks what `override` would, and changes nothing. */
  previewOverride(limiter: string, match: OverrideMatch, options: OverrideOptions): Promise<OverridePreview>;
  /** As a limiter's, but an address that is given as an unknown `user` is taken for the `ip`. */
  override(limiter: string, match: OverrideMatch, options: OverrideOptions): Promise<Override>;
  /** False if no such override is in force. */
  removeOverride(id: string, options?: ChangeOptions): Promise<boolean>;
  /** Clears counts and blocks under the rate rules that the subject covers. */
  reset(
    limiter: string,
    subject: string | TextAttributes,
    options?: ChangeOptions & { rules?: readonly string[] },
  ): Promise<ResetOutcome>;
  holdCircuit(
    limiter: string,
    circuit: Pick<Circuit, 'rule' | 'subject'>,
    duration: Duration,
    options?: ChangeOptions,
  ): Promise<void>;
  closeCircuit(
    limiter: string,
    circuit: Pick<Circuit, 'rule' | 'subject'>,
    options?: ChangeOptions,
  ): Promise<void>;
  /** The ledger that a published rule spends from, for `balance` and `export`. */
  ledger(name: string): Promise<QuotaPacks>;
  /** Whether the account has a pack, usage, a debt or a recent call. If not, its name may be mistyped. */
  knowsAccount(ledger: string, account: string): Promise<boolean>;
  grant(ledger: string, account: string, pack: Grant, options?: ChangeOptions): Promise<boolean>;
  revoke(
    ledger: string,
    account: string,
    id: string,
    options?: ChangeOptions & RevokeOptions,
  ): Promise<boolean>;
  /** The bans and packs that `erase` would remove. It changes nothing. */
  previewErase(value: string | TextAttributes): Promise<ErasurePreview>;
  /**
   * Removes one attribute's value, or a bare value under every attribute, wherever it can be read: with its counts,
   * blocks, packs and overrides. It goes through all keys, and can be stopped and run again.
   */
  erase(value: string | TextAttributes, options?: SweepOptions): Promise<Erased>;
  /**
   * Moves what is stored under whole secrets to their hashes, once no process stores them whole any more. It goes
   * through all keys, and can be stopped and run again.
   */
  migrate(options?: SweepOptions): Promise<Migrated>;
  /** Adds a change that was made in another way, such as an import, to the history. */
  record(action: Action, options?: ChangeOptions): Promise<void>;
  /** Newest first, from the last 10,000 changes. `before` is a change's `number`. Default `count`: 50, at most 500. */
  history(options?: { before?: number; count?: number }): Promise<Change[]>;
}
