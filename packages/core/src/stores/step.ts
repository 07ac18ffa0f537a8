import type { StoreError } from '../errors';
import type { Address, Algorithm, Settings, Status } from '../rules/algorithm';
import type { RuleKind, StoreErrorPolicy } from '../rules/rule';
import type { Backend } from './backend';

/** An id is a rule's part times this, plus its variant's. Variant 0 is the rule's block. */
export const VARIANTS = 2 ** 24;

/** A limiter's rule with its settings worked out. Calls with equal settings share one. */
export interface AppliedRule {
  readonly name: string;
  readonly kind: RuleKind;
  /** How many attributes it counts by. */
  readonly attributeCount: number;
  readonly algorithm: Algorithm;
  readonly settings: Settings;
  readonly state: Address;
  /** Its space is the limiter's, which names the subject's record. */
  readonly block: Address;
  /** The text before and after the subject in the algorithm's own key. */
  readonly ownKey?: { readonly space: string; readonly suffix: string };
  readonly onStoreError: StoreErrorPolicy;
  readonly blockFor?: readonly number[];
  readonly windowMs?: number;
  /** Checked but never committed. */
  readonly readOnly?: boolean;
}

/** The bits of a decision's mode: whether it takes its cost, and whether a refusal can start a block. */
export const PEEK = 0;
export const COMMIT = 1;
export const OFFEND = 2;

/** The values of `Step.block`. */
export const NOT_BLOCKED = 0;
export const BLOCKED = 1;
export const NEWLY_BLOCKED = 2;

/** Where and when steps were answered. */
export interface Origin {
  readonly store: Backend;
  /** By the store's clock. */
  readonly decidedAt: number;
  /** By `performance.now()`: when the question left this process, if it did. */
  readonly sentAt?: number;
}

/** One rule's part in one decision. The limiter makes it, and a store fills in the answer. */
export class Step implements Status {
  /** 0 when the rule lets the call through. */
  waitMs = 0;
  remaining = 0;
  resetMs = 0;
  detail = 0;
  block = NOT_BLOCKED;
  /** What is left of the block. */
  blockMs = 0;
  receipt: unknown = 0;
  /** Unset if no store answered: for a policy's answer, or a remembered refusal. */
  origin: Origin | undefined = undefined;
  /** Set in place of an answer. */
  error: StoreError | undefined = undefined;
  /** The policy that answered in place of Redis. */
  fallback: StoreErrorPolicy | undefined = undefined;

  constructor(
    readonly rule: AppliedRule,
    /** The subject, as it stands in keys. */
    readonly tag: string,
    readonly cost: number,
  ) {}

  /** Whether the step took something, given that the call was allowed and committed. */
  get tookCost(): boolean {
    return this.cost > 0 && this.origin !== undefined && !this.rule.readOnly;
  }

  /** Whether the cost exceeds the rule's whole limit. */
  get oversized(): boolean {
    return this.cost > (this.rule.settings.limit ?? Infinity);
  }

  /** The same question, unanswered. */
  again(): Step {
    return new Step(this.rule, this.tag, this.cost);
  }

  /** Takes on the answer that `other` got `elapsedMs` ago. A refusal stays one. */
  repeat(other: Step, elapsedMs: number): this {
    this.waitMs = other.waitMs && Math.max(1, other.waitMs - elapsedMs);
    this.remaining = other.remaining;
    this.resetMs = other.resetMs && Math.max(1, other.resetMs - elapsedMs);
    this.detail = other.detail;
    this.block = other.block;
    this.blockMs = other.blockMs && other.blockMs - elapsedMs;
    this.fallback = other.fallback;
    return this;
  }
}

export function allPass(steps: readonly Step[]): boolean {
  for (const step of steps) if (step.waitMs !== 0) return false;
  return true;
}

/** Whether two calls ask the same rules, with the same settings, for the same cost. */
export function sameTerms(steps: readonly Step[], others: readonly Step[]): boolean {
  if (steps.length !== others.length) return false;
  for (let i = 0; i < steps.length; i++) {
    if (steps[i].rule !== others[i].rule || steps[i].cost !== others[i].cost) return false;
  }
  return true;
}

/** Whether they are also for the same subject. */
export function sameCall(steps: readonly Step[], others: readonly Step[]): boolean {
  if (!sameTerms(steps, others)) return false;
  for (let i = 0; i < steps.length; i++) if (steps[i].tag !== others[i].tag) return false;
  return true;
}
