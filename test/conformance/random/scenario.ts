import type { Cost, Outcome, OverrideOptions } from '@headgate/core';

export type Plan = 'free' | 'pro';
export type Period = 'day' | 'week' | 'month' | 'year' | 'total';
export type Subject = { key: string; plan: Plan };

export interface RateSpec {
  kind: 'slidingWindow' | 'fixedWindow' | 'clockWindow' | 'slidingCounter' | 'tokenBucket';
  limit: Record<Plan, number>;
  window: number;
  /** Only a bucket reads it. */
  refill: number;
  blockFor?: number[];
  /** One count for all subjects. */
  shared?: boolean;
}

export interface PacksSpec {
  kind: 'packs';
  timeZone: string;
  free?: { limit: number; per: Period };
  thresholds?: number[];
  lease?: number;
}

export interface SemaphoreSpec {
  kind: 'concurrency';
  limit: Record<Plan, number>;
  lease: number;
}

export interface BreakerSpec {
  kind: 'breaker';
  options: Record<string, number>;
  shared: boolean;
}

export type RuleSpec = RateSpec | PacksSpec | SemaphoreSpec | BreakerSpec;

export interface Pack {
  id: string;
  limit: number;
  per: Period;
  used?: number;
  startsAt?: number;
  expiresAt?: number;
  renews?: 'calendar' | 'anniversary';
  timeZone?: string;
  priority?: number;
  rollover?: number;
  replaces?: string;
}

/** `ago` picks an earlier allowed call: 0 is the latest. `start` and `finish` are the two ends of a `run`. */
export type Call =
  | { op: 'consume' | 'peek' | 'start'; subject: Subject; cost: Cost }
  | { op: 'adjust'; ago: number; cost: Cost }
  | { op: 'settle'; ago: number; outcome: Outcome }
  | { op: 'finish'; ago: number; served: boolean }
  | { op: 'reset'; subject: Subject; rule: string }
  | { op: 'block'; subject: Subject; rule: string; ms: number }
  | { op: 'grant'; account: string; pack: Pack; startsIn?: number; lasts?: number }
  | { op: 'revoke'; account: string; id: string; reclaim?: boolean }
  | { op: 'balance' | 'forget'; account: string }
  | { op: 'override'; match: Partial<Subject>; options: OverrideOptions }
  | { op: 'removeOverride'; ago: number }
  | { op: 'restore'; after: number };

export type Step =
  | Call
  | { op: 'together'; calls: Call[] }
  | { op: 'advance'; ms: number }
  /** Goes to the time that the latest decision named, or just short of it: where the edges are. */
  | { op: 'approach'; field: 'retryAfterMs' | 'resetMs'; early: number };

/** A limiter and what happens to it, as plain data, so that a failure prints its own reproduction. */
export interface Scenario {
  start: number;
  rules: Record<string, RuleSpec>;
  shadow?: boolean;
  steps: Step[];
}
