import type { Reason } from '../../model/decision';
import type { SecretSettings } from '../../values/secrets';

/** Which calls a list of top subjects is about. */
export type TopKind = 'allowed' | 'refused';

/** A subject that made many calls under one rule. */
export interface TopSubject {
  /** The rule that allowed or refused them. */
  rule: string;
  /**
   * The attributes that the rule counts by, as text. It is `{}` for a count that everybody shares. A secret
   * comes as its fingerprint, which `override` takes in its place.
   */
  subject: Record<string, string>;
  /** The calls in the last five minutes. With very many subjects or calls it is an estimate. */
  calls: number;
}

/** A limiter's calls in one step of time, across processes. A shadow limiter counts what it would have done. */
export interface TrafficPoint {
  /** When the step starts, in epoch milliseconds. */
  at: number;
  allowed: number;
  refused: number;
  /** The refused calls by their reason. */
  reasons: Partial<Record<Reason, number>>;
  /** The calls, allowed or refused, that were decided without Redis. */
  degraded: number;
}

/** The last five minutes in steps of 5 seconds, or the last hour in steps of a minute. */
export type TrafficSpan = '5m' | '1h';

/** A limiter's traffic. The points are oldest first with none missing, and the last one is still filling. */
export interface Traffic {
  stepMs: number;
  points: TrafficPoint[];
}

/** A rule's settings by name. Durations are in milliseconds. */
export type RuleSettings = Readonly<Record<string, unknown>>;

/** What a process publishes about one rule. */
export interface RuleDescription {
  name: string;
  /** Such as `fixed-window`, `token-bucket`, `concurrency`, `circuit-breaker` or `quota-packs`. */
  type: string;
  by: readonly string[];
  unit?: string;
  /** Whether a setting is a function of the attributes, which only the app can work out. */
  isDynamic: boolean;
  /** Its one set of settings, or none if it has no limit. A dynamic rule has up to eight that were seen lately. */
  settings: RuleSettings[];
  blockFor?: readonly number[];
  /** Whether overrides other than `block` touch it. */
  isOverridable: boolean;
  /** The name of its ledger, if it spends packs. */
  ledger?: string;
}

/** What a process publishes about one limiter. */
export interface LimiterDescription {
  /** Tells it from a shadow limiter of the same name. */
  id: string;
  name: string;
  shadow: boolean;
  rules: RuleDescription[];
  /** The attributes that its calls are known to have, and that an override can therefore match. */
  attributes: string[];
  /** Missing if 0.2.0 published it, which kept no attribute secret. */
  secrets?: SecretSettings;
  /** How its middleware spells clients, if it has one. */
  clients?: { ipv6Subnet: number; hasOwnKeys: boolean };
}

/** What a process publishes about itself. */
export interface ProcessReport {
  /** Differs for each store that a process opens. */
  id: string;
  host: string;
  pid: number;
  /** Missing if it runs 0.2.0, which stores secrets whole. */
  keepsSecrets?: true;
  /** Whether it had calls in the second before. Then it reports again a second later. */
  isBusy: boolean;
  /** Its latest outage. `endedAt` is absent while that lasts, which it can report only if just some shards are down. */
  outage?: { startedAt: number; endedAt?: number; cause: string };
  /** The present figures of the rules that guard this process alone, such as a load shedder. */
  guards: { limiter: string; rule: string; figures: Record<string, number | boolean> }[];
}
