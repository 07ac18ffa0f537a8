import { COMMIT, OFFEND, PEEK } from '../constants';
import type { Answers } from '../model/answer';
import type { Backend } from '../model/backend';
import { undo } from '../model/charge';
import type { Checks } from '../model/check';
import type { Cost } from '../model/decision';
import type { StoreHandle } from '../model/store';
import { isAttributes, type Subject } from '../model/subject';
import { isPromise, type MaybePromise } from '../values/maybe-promise';
import { checkOptions, isPlainObject } from '../values/options';
import { ask } from './ask';
import { Call, type CallHost, type CallKind, type Subscriber } from './call';
import {
  CONSUME_OPTION_NAMES,
  type ConsumeOptions,
  NO_WAITING,
  parseWaiting,
  type Waiting,
} from './call-options';
import { type GuardStage, innerTask, type Task } from './guard-stage';
import { type Combination, haveSameEffect } from './overrides/combination';
import type { LimiterOverrides } from './overrides/limiter-overrides';
import type { Planner } from './planner';
import { Outdated, withdraw } from './waiting/waiter';
import { WaitingRoom } from './waiting/waiting-room';

/** The parts of one limiter. */
export interface LimiterParts {
  readonly planner: Planner;
  readonly overrides: LimiterOverrides;
  readonly guardStage: GuardStage | undefined;
  readonly store: StoreHandle;
  readonly host: CallHost;
  /** Each hears of every decision. */
  readonly subscribers: readonly Subscriber[];
  /** Whether a subscriber wants to know how long decisions take. */
  isTimed(): boolean;
}

/** Adds to a call's subject the attributes that overrides match on, and that it lacks. It may be async. */
export type CompleteSubject = () => unknown;

/** A call that has been planned. */
class PlannedCall {
  #completedFor: readonly string[] | undefined;

  constructor(
    public subject: Subject,
    readonly cost: Cost | undefined,
    readonly checks: Checks,
    readonly kind: CallKind,
    readonly task: Task | undefined,
    readonly complete: CompleteSubject | undefined,
  ) {}

  /** Whether its subject may lack some of the attributes that overrides match on. */
  lacksSomeOf(matched: readonly string[]): boolean {
    return this.complete !== undefined && matched.length > 0 && matched !== this.#completedFor;
  }

  completeFor(matched: readonly string[]): unknown {
    if (!this.lacksSomeOf(matched)) return undefined;
    this.#completedFor = matched;
    return this.complete!();
  }
}

/** Takes a call from its plan, through any overrides, any local rule and any waiting, to the store and its decision. */
export class Decider {
  readonly waiting: WaitingRoom;
  readonly #backend: Backend;

  constructor(private readonly parts: LimiterParts) {
    const { store, overrides } = parts;
    this.#backend = store.backend;
    this.waiting = new WaitingRoom(store.lifetime, overrides.listeners, async (checks, mode) => {
      // The room acts on an answer only when it can tell whether the call is outdated.
      const [, answers] = await Promise.all([overrides.noteCall(), ask(store.backend, checks, mode)]);
      return answers;
    });
  }

  start(
    subject: Subject,
    options: ConsumeOptions | undefined,
    kind: CallKind,
    task?: Task,
    complete?: CompleteSubject,
  ): Promise<Call> {
    const { planner, overrides, host } = this.parts;
    try {
      if (options !== undefined) checkOptions('consume()', options, CONSUME_OPTION_NAMES);
      const checks = planner.plan(subject, options?.cost);
      planner.bill(checks, subject, kind === 'watched', options?.chargeId, task);
      const call = new PlannedCall(subject, options?.cost, checks, kind, task, complete);
      const waiting = options === undefined ? NO_WAITING : parseWaiting(options);
      const reading = overrides.noteCall();
      const completing = call.completeFor(overrides.matchedAttributes);
      const deciding =
        reading || waiting.waitMs > 0 || isPromise(completing)
          ? this.#decideWhileOverridesChange(call, waiting, reading, completing)
          : this.#decide(call, waiting);
      if (!isPromise(deciding)) return Promise.resolve(deciding);
      if (reading || host.needsEnding[kind]) host.underWay.expect(deciding);
      return deciding;
    } catch (error) {
      return Promise.reject(error);
    }
  }

  async peek(given: Subject, cost: Cost | undefined): Promise<Call> {
    const { planner, overrides, guardStage, host } = this.parts;
    const subject = snapshotOf(given);
    const checks = planner.plan(subject, cost, true);
    const skipped = planner.skipped(subject);
    const askUnder = (combination: Combination): MaybePromise<Answers> =>
      combination.ban
        ? overrides.banAnswers(combination.ban, checks)
        : ask(this.#backend, overrides.apply(combination, checks, subject, cost), PEEK);

    const reading = overrides.noteCall();
    const { version } = overrides;
    const assumed = overrides.find(subject);
    const [guessed] = await Promise.all([askUnder(assumed), reading]);
    const combination = overrides.version === version ? assumed : overrides.find(subject);
    const answers = haveSameEffect(combination, assumed) ? guessed : await askUnder(combination);
    for (const { outage } of answers) if (outage) throw outage;
    const all = guardStage && !combination.ban ? [guardStage.peek(subject), ...answers] : answers;
    return Object.assign(new Call(host, all, 'peeked', combination.id), { skipped });
  }

  /** For a call that has the latest overrides, and does not wait. */
  #decide(call: PlannedCall, waiting: Waiting): MaybePromise<Call> {
    const combination = this.parts.overrides.find(call.subject);
    const answers = this.#ask(call, combination, waiting);
    if (!isPromise(answers)) return this.#announce(call, call.subject, answers, combination, 0);
    const startedAt = this.parts.isTimed() ? performance.now() : undefined;
    return answers.then((arrived) =>
      this.#announce(call, call.subject, arrived, combination, startedAt && performance.now() - startedAt),
    );
  }

  /**
   * For a call that waits, or that comes while the overrides are being read, as the first after a pause does. It is
   * asked under the overrides that are known, so that it travels together with that read. In the rare case that others
   * turn out to apply, it is undone and asked again.
   */
  async #decideWhileOverridesChange(
    call: PlannedCall,
    { waitMs, signal }: Waiting,
    reading: Promise<void> | undefined,
    completing: unknown,
  ): Promise<Call> {
    const { overrides } = this.parts;
    const given = call.subject;
    const startedAt = performance.now();
    if (!call.complete) call.subject = snapshotOf(given);
    if (isPromise(completing)) await completing;
    for (let leftMs = waitMs; ; leftMs = Math.max(0, startedAt + waitMs - performance.now())) {
      const { version } = overrides;
      const combination = overrides.find(call.subject);
      const isOutdated = (): boolean =>
        call.lacksSomeOf(overrides.matchedAttributes) ||
        !haveSameEffect(overrides.find(call.subject), combination);
      let answers: Answers | undefined;
      try {
        answers = await this.#ask(call, combination, { waitMs: leftMs, signal, isOutdated });
      } catch (error) {
        if (!(error instanceof Outdated)) throw error;
      }
      await (waitMs > 0 ? overrides.noteCall() : reading);
      const hasChanged = overrides.version !== version || call.lacksSomeOf(overrides.matchedAttributes);
      if (hasChanged) await call.completeFor(overrides.matchedAttributes);
      if (answers && signal?.aborted) return withdraw(answers, signal);
      if (answers && !(hasChanged && isOutdated()))
        return this.#announce(call, given, answers, combination, performance.now() - startedAt);
      if (answers) await undo(answers);
      signal?.throwIfAborted();
    }
  }

  #ask(call: PlannedCall, combination: Combination, waiting: Waiting): MaybePromise<Answers> {
    const { overrides, guardStage } = this.parts;
    if (combination.ban) return overrides.banAnswers(combination.ban, call.checks);
    const checks = overrides.apply(combination, call.checks, call.subject, call.cost);
    if (!guardStage) return this.#askStore(checks, waiting);
    return guardStage.decide(call.subject, call.task ?? innerTask(), waiting, () =>
      this.#askStore(checks, waiting),
    );
  }

  #askStore(checks: Checks, waiting: Waiting): MaybePromise<Answers> {
    const { waitMs, signal } = waiting;
    const mayPassLater = (): boolean => !checks.some(({ oversized, rule }) => oversized && !rule.isAdvisory);
    if (waitMs > 0 && checks.length > 0 && !this.parts.host.shadow && mayPassLater())
      return this.waiting.wait(checks, waiting);
    const answers = ask(this.#backend, checks, COMMIT | OFFEND);
    if (!signal) return answers;
    return Promise.resolve(answers).then((arrived) => (signal.aborted ? withdraw(arrived, signal) : arrived));
  }

  #announce(
    { kind }: PlannedCall,
    subject: Subject,
    answers: Answers,
    { id, applied }: Combination,
    elapsedMs: number | undefined,
  ): Call {
    const call = new Call(this.parts.host, answers, kind, id);
    for (const subscriber of this.parts.subscribers) subscriber(call, answers, subject, elapsedMs, applied);
    return call;
  }
}

/** A caller may reuse its object for the next call. */
function snapshotOf(subject: Subject): Subject {
  return isAttributes(subject) && isPlainObject(subject) ? { ...subject } : subject;
}
