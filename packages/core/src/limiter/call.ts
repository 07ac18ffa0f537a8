import { inspect } from 'node:util';
import { allPass, type Answer, type Answers } from '../model/answer';
import type { CallsUnderWay } from '../model/calls-under-way';
import { wasCharged } from '../model/charge';
import {
  type Decision,
  type FinalCost,
  type Outcome,
  type Reason,
  type RuleStatus,
  UNAVAILABLE_REASONS,
} from '../model/decision';
import { DEFAULT_LEASE_MS, type Ending } from '../model/hold';
import type { Subject } from '../model/subject';
import { ListEntry } from '../values/linked-list';
import { parseChoice } from '../values/options';
import type { RuleInfo } from './bound-rule';
import { checkCost, costFor } from './cost';
import { Holds } from './holds';
import type { Override } from './overrides/types';
import { headlineOf, longestWaitOf, reasonOf, refusersOf, statusesOf, statusOf } from './verdict';

const OUTCOMES: readonly Outcome[] = ['success', 'failure', 'ignored'];

/** `peeked` took nothing. `bare` ends at the user's `settle`, if ever. `watched` is ended by `run` or a middleware. */
export type CallKind = 'peeked' | 'bare' | 'watched';

/** Hears of a limiter's decisions. `elapsedMs` is undefined if the call was not timed. */
export type Subscriber = (
  call: Call,
  answers: Answers,
  subject: Subject,
  elapsedMs: number | undefined,
  overrides: readonly Override[],
) => void;

/** What several calls for the same work belong to. */
export interface CallOwner {
  /** Whether the work counts as served, however it ends. */
  readonly countsAsServed: boolean;
  /** As for a hold's `Holder`. */
  readonly isInterrupted: boolean;
  /** Told whenever a call's `signal` is read. */
  signalRead(): void;
  /** Told when the work of one call must stop. */
  abort(reason: unknown): void;
}

/** What a call needs from its limiter. */
export interface CallHost {
  readonly shadow: boolean;
  readonly rules: readonly RuleInfo[];
  /** The kinds of call that have holds to end under these rules. */
  readonly needsEnding: Readonly<Record<CallKind, boolean>>;
  readonly underWay: CallsUnderWay;
  /** Told when the call has given something back. */
  freed(answers: Answers): void;
}

/** A decision, and the holds of the call that it allowed. What most callers never read is made when first read. */
export class Call implements Decision {
  readonly allowed: boolean;
  readonly reason: Reason | undefined;
  readonly deniedBy: string[];
  readonly retryAfterMs: number;
  readonly limit: number;
  readonly remaining: number;
  readonly resetMs: number;
  readonly degraded: boolean;
  readonly override: string | undefined;
  readonly #host: CallHost;
  readonly #answers: Answers;
  readonly #kind: CallKind;
  /** Whether the rules took their cost, and it has not been cancelled. */
  #charged: boolean;
  #holds: Holds | undefined;
  #rules: Record<string, RuleStatus> | undefined;
  #ended: Promise<unknown> | undefined;
  #controller: AbortController | undefined;
  #owner: CallOwner | undefined;
  /** Its place among the store's calls under way. */
  #entry: ListEntry<Call> | undefined;

  constructor(host: CallHost, answers: Answers, kind: CallKind, override?: string) {
    const passed = allPass(answers);
    const headline = headlineOf(answers);
    this.allowed = passed || host.shadow;
    this.reason = passed ? undefined : reasonOf(answers);
    this.deniedBy = passed ? [] : refusersOf(answers);
    this.retryAfterMs = this.allowed ? 0 : longestWaitOf(answers);
    this.limit = headline?.limit ?? Infinity;
    this.remaining = headline?.standing.remaining ?? Infinity;
    this.resetMs = headline?.standing.resetMs ?? 0;
    this.degraded = answers.some(({ outage }) => outage !== undefined);
    this.override = override;
    this.#host = host;
    this.#answers = answers;
    this.#kind = kind;
    this.#charged = kind !== 'peeked' && wasCharged(answers);
    if (!this.#charged || !host.needsEnding.watched) return;
    const { leaseMs } = this.#madeHolds;
    // A bare call may never be settled. Only with a lease, which is renewed anyway, may the store hold on to it.
    if (leaseMs > 0 || kind === 'watched') this.keepOpen();
  }

  get rules(): Record<string, RuleStatus> {
    return (this.#rules ??= statusesOf(this.#answers, this.#host.rules));
  }

  get signal(): AbortSignal {
    this.#owner?.signalRead();
    return (this.#controller ??= new AbortController()).signal;
  }

  async adjust(cost: FinalCost): Promise<void> {
    checkCost(cost, this.#host.rules, 'adjust');
    if (!this.#charged) return;
    const adjustments = this.#answers.map((answer) => {
      const rule = this.#host.rules.find(({ name }) => name === answer.check.rule.name)!;
      const amount = costFor(rule, cost);
      return amount === undefined ? undefined : this.#madeHolds.of(answer)?.adjust?.(amount);
    });
    await Promise.all(adjustments);
    this.#host.freed(this.#answers);
  }

  async settle(outcome: Outcome = 'success'): Promise<void> {
    parseChoice('outcome', outcome, OUTCOMES);
    if (!this.needsEnding) return;
    const ending = { outcome, served: true };
    await (this.#kind === 'bare'
      ? this.end(ending)
      : this.#free(this.#madeHolds.settle(this.#excused(ending))));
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

  /** One entry of `rules`, without making the others. */
  statusOf(ruleName: string): RuleStatus | undefined {
    const answer = this.#answerOf(ruleName);
    return answer && statusOf(answer);
  }

  /** The span that a rule's limit refers to, if it has one. */
  windowMs(ruleName: string): number | undefined {
    return this.#answerOf(ruleName)?.check.rule.windowMs;
  }

  /** For a refusal, whether its reason lies with the service rather than the caller. */
  get isUnavailable(): boolean {
    return UNAVAILABLE_REASONS.includes(this.reason!);
  }

  /** Whether the call may have holds that wait for its end. */
  get needsEnding(): boolean {
    return this.#charged && this.#host.needsEnding[this.#kind];
  }

  /** The longest lease among its holds, or the default lease. */
  get leaseMs(): number {
    return this.#holds?.leaseMs || DEFAULT_LEASE_MS;
  }

  /** Whether a rule measures how long the call takes. */
  get isTimed(): boolean {
    return this.#holds?.isTiming ?? false;
  }

  /** From now on the call's duration does not matter to its rules. */
  stopTiming(): void {
    this.#holds?.stopTiming();
  }

  /** Tells the rules that time the call that it is waiting for its client or a limiter, and not working. */
  excuse(waiting: Promise<unknown>): void {
    this.#holds?.excuse(waiting);
  }

  get isInterrupted(): boolean {
    return this.#owner?.isInterrupted ?? false;
  }

  set owner(owner: CallOwner) {
    this.#owner = owner;
  }

  /** Has a store that closes wait for this call. Whoever asks for that must end it. */
  keepOpen(): void {
    if (this.#charged && !this.#ended) this.#host.underWay.add((this.#entry ??= new ListEntry(this)));
  }

  /** Hands the ending to every hold. Only the first one counts. */
  end(ending: Ending): Promise<unknown> {
    return (this.#ended ??= this.#close(this.#holds?.end(this.#excused(ending))));
  }

  cutShort(): Promise<unknown> {
    return this.end({ outcome: 'ignored', served: this.#owner?.countsAsServed ?? false });
  }

  /** Ends the call by giving everything back, as if it had been refused. */
  cancel(): Promise<unknown> {
    this.#ended ??= this.#close(this.#charged ? this.#madeHolds.cancel() : undefined);
    this.#charged = false;
    return this.#ended;
  }

  /** Tells the work to stop. A shadow limiter must not disturb the work that it watches, so it tells nobody. */
  abort(reason: unknown): void {
    if (this.#host.shadow) return;
    this.abortSignal(reason);
    this.#owner?.abort(reason);
  }

  /** Aborts this call's `signal` and no other. */
  abortSignal(reason: unknown): void {
    (this.#controller ??= new AbortController()).abort(reason);
  }

  #answerOf(ruleName: string): Answer | undefined {
    for (const answer of this.#answers) if (answer.check.rule.name === ruleName) return answer;
    return undefined;
  }

  get #madeHolds(): Holds {
    return (this.#holds ??= new Holds(this.#answers, this));
  }

  /** Work that fails because the store is closing says nothing about what a breaker guards. */
  #excused(ending: Ending): Ending {
    return ending.outcome === 'failure' && this.#host.underWay.isClosing
      ? { ...ending, outcome: 'ignored' }
      : ending;
  }

  /** A store keeps a subject's operations in order, so the next waiter can follow a release at once. */
  #free(releasing: Promise<unknown>): Promise<unknown> {
    this.#host.freed(this.#answers);
    return releasing;
  }

  async #close(releasing: Promise<unknown> | undefined): Promise<void> {
    if (releasing) await this.#free(releasing);
    if (this.#entry) this.#host.underWay.delete(this.#entry);
  }
}
