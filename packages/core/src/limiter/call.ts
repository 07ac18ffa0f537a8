import { inspect } from 'node:util';
import { blockOnly } from '../rules/block-only/block-only';
import { DEFAULT_LEASE_MS } from '../rules/concurrency';
import { allPass, type Step } from '../stores/step';
import { parseChoice } from '../values/options';
import type { Cost, Decision, Outcome, Reason, RuleStatus } from './decision';
import { Holdings, type HoldingsListener } from './holdings';
import { Tab } from './tab';
import {
  followedPolicy,
  headlineOf,
  limitOf,
  longestWaitOf,
  reasonOf,
  refusersOf,
  statusesOf,
} from './verdict';

const OUTCOMES: readonly Outcome[] = ['success', 'failure', 'ignored'];

/** What a call needs from its limiter. */
export interface CallHost extends HoldingsListener {
  readonly shadow: boolean;
  /** Whether any rule is a semaphore or a breaker. */
  readonly holds: boolean;
  checkAdjustment(cost: unknown): void;
  /** Told when the call has given something back. */
  freed(steps: readonly Step[]): void;
}

/** A decision, and the life of the call that it admitted. What most callers never read is made when first read. */
export class Call implements Decision {
  // Declared only, so that each is written once: there is one of these objects per request.
  declare readonly allowed: boolean;
  declare readonly reason: Reason | undefined;
  declare readonly deniedBy: string[];
  declare readonly retryAfterMs: number;
  declare readonly limit: number;
  declare readonly remaining: number;
  declare readonly resetMs: number;
  declare readonly degraded: boolean;
  readonly #host: CallHost;
  readonly #steps: readonly Step[];
  /** Whether the steps took their cost. */
  readonly #charged: boolean;
  readonly #holdings: Holdings | undefined;
  #rules: Record<string, RuleStatus> | undefined;
  #tabs: Map<Step, Tab> | undefined;
  #settled: Promise<unknown> | undefined;
  #controller: AbortController | undefined;
  #onSignalRead: (() => void) | undefined;

  constructor(host: CallHost, steps: readonly Step[], consumed: boolean) {
    const passed = allPass(steps);
    const headline = headlineOf(steps);
    this.allowed = passed || host.shadow;
    this.reason = passed ? undefined : reasonOf(steps);
    this.deniedBy = passed ? [] : refusersOf(steps);
    this.retryAfterMs = this.allowed ? 0 : longestWaitOf(steps);
    this.limit = headline ? limitOf(headline) : Infinity;
    this.remaining = headline ? headline.remaining : Infinity;
    this.resetMs = headline ? headline.resetMs : 0;
    this.degraded = steps.some(followedPolicy);
    this.#host = host;
    this.#steps = steps;
    this.#charged = consumed && passed;
    if (this.#charged && host.holds)
      this.#holdings = new Holdings(steps, host, host.shadow ? undefined : this);
  }

  get rules(): Record<string, RuleStatus> {
    return (this.#rules ??= statusesOf(this.#steps));
  }

  get signal(): AbortSignal {
    const { signal } = (this.#controller ??= new AbortController());
    const onRead = this.#onSignalRead;
    this.#onSignalRead = undefined;
    onRead?.();
    return signal;
  }

  async adjust(cost: Cost): Promise<void> {
    this.#host.checkAdjustment(cost);
    if (!this.#charged) return;
    const pending: Promise<void>[] = [];
    for (const step of this.#steps) {
      const { name, kind, readOnly, algorithm } = step.rule;
      if ((kind !== 'rate' && kind !== 'packs') || readOnly || algorithm === blockOnly || !step.origin)
        continue;
      if (typeof cost !== 'number' && !Object.hasOwn(cost, name)) continue;
      const tabs = (this.#tabs ??= new Map());
      if (!tabs.has(step)) tabs.set(step, new Tab(step, step.origin));
      pending.push(tabs.get(step)!.setCost(typeof cost === 'number' ? cost : cost[name]));
    }
    await Promise.all(pending);
    this.#host.freed(this.#steps);
  }

  async settle(outcome: Outcome = 'success'): Promise<void> {
    parseChoice('outcome', outcome, OUTCOMES);
    if (!this.#holdings) return;
    await (this.#settled ??= this.#holdings.settle(outcome));
    this.#host.freed(this.#steps);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.settle('ignored');
  }

  /** The decision's data, for logs and responses. */
  toJSON(): object {
    return { ...this, rules: this.rules };
  }

  [inspect.custom](): object {
    return this.toJSON();
  }

  /** The span that a rule's limit refers to, if it has one. */
  windowMs(ruleName: string): number | undefined {
    return this.#steps.find(({ rule }) => rule.name === ruleName)?.rule.windowMs;
  }

  /** Whether the call holds permits or owes a breaker its outcome. */
  get needsSettling(): boolean {
    return this.#holdings !== undefined;
  }

  /** The longest lease among its permits, or the default lease. */
  get leaseMs(): number {
    return Math.max(0, ...(this.#holdings?.leases ?? []).map(({ lengthMs }) => lengthMs)) || DEFAULT_LEASE_MS;
  }

  get hasSlowCallTimer(): boolean {
    return this.#holdings?.hasSlowCallTimer ?? false;
  }

  /** From now on the call's duration does not matter to breakers. */
  stopSlowCallTimer(): void {
    this.#holdings?.stopSlowCallTimers();
  }

  /** Called once, when `signal` is first read. */
  set onSignalRead(listener: (() => void) | undefined) {
    this.#onSignalRead = listener;
  }

  abort(reason: unknown): void {
    (this.#controller ??= new AbortController()).abort(reason);
  }
}
