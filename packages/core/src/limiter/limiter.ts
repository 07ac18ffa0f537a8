import { COMMIT, OFFEND, PEEK } from '../constants';
import { Emitter } from '../emitter';
import type { Answers } from '../model/answer';
import { sendCommand } from '../model/charge';
import type { Checks, RuleOwner } from '../model/check';
import { resultOf } from '../model/command';
import type { CircuitChange, Decision, Rules, UnknownRules } from '../model/decision';
import type { Later } from '../model/later';
import { parseBy, parsePolicy } from '../model/rule';
import { type Backend, namespaceOf, parseStore } from '../model/store';
import type { Subject, SubjectReader } from '../model/subject';
import { memoryStore } from '../stores/memory/memory-store';
import { type Duration, parseDuration } from '../values/duration';
import { checkCallback, checkOptions, parseChoice } from '../values/options';
import type { RuleInfo } from './bound-rule';
import { Call, type CallHost, type CallKind } from './call';
import {
  type ConsumeOptions,
  parseWaiting,
  type PeekOptions,
  type RunOptions,
  type TargetOptions,
} from './call-options';
import { GuardStage, innerTask, type Task } from './guard-stage';
import { type DefaultRules, LIMITER_OPTION_NAMES, type LimiterOptions, parseRules } from './options';
import { Planner } from './planner';
import { DeniedError, runWork } from './run-work';
import { withdraw } from './waiting/waiter';
import { WaitingRoom } from './waiting/waiting-room';

type Pending = Pick<Later<Answers>, 'then'>;

const CONSUME_OPTION_NAMES = ['cost', 'wait', 'signal'];

/** The events of a limiter. */
export interface LimiterEvents<R = UnknownRules> {
  /** Every `consume`, with the milliseconds that it took, any waiting included. It is 0 if nothing was awaited. */
  decision: [decision: Decision<R>, subject: Subject, elapsedMs: number];
  /** A circuit has changed state, in the process whose call made the change. */
  circuit: [change: CircuitChange];
}

/** Makes a limiter: a set of rules that decide each call together. */
export function createLimiter<R extends Rules = DefaultRules>(options: LimiterOptions<R>): Limiter<R> {
  return new Limiter(options);
}

/** A set of rules that decide each call together. Made by `createLimiter`. */
export class Limiter<in out R = UnknownRules> extends Emitter<LimiterEvents<R>> {
  /** The `name` option. */
  readonly name: string | undefined;
  /** The `shadow` option. */
  readonly shadow: boolean;
  /** The rules' names, traits and attributes, for adapters. */
  readonly ruleInfo: readonly RuleInfo[];
  /** Set if one of the rules guards this process. It is for Headgate's own use. */
  readonly guardStage: GuardStage | undefined;
  readonly #backend: Backend;
  readonly #planner: Planner;
  readonly #waiting: WaitingRoom;
  readonly #host: CallHost;

  constructor(options: LimiterOptions) {
    super(['decision', 'circuit']);
    checkOptions('createLimiter()', options, LIMITER_OPTION_NAMES);
    const store = parseStore(options.store ?? memoryStore());
    const shadow = (this.shadow = parseChoice('shadow', options.shadow ?? false, [true, false]));
    const rules = parseRules(options, store);
    const stored = rules.filter(([, { definition }]) => !definition.guard);
    const guard = rules.find(([, { definition }]) => definition.guard);
    // A limiter that stores nothing shares nothing, so it needs no name.
    const storedName = options.name ?? (stored.length === 0 ? 'unnamed' : undefined);
    const owner: RuleOwner = {
      namespace: namespaceOf(shadow ? 'shadow' : 'limiter', storedName, store),
      store: store.backend,
      lifetime: store.lifetime,
      by: parseBy(options.by ?? 'key'),
      onStoreError: parsePolicy(options.onStoreError),
      shadow,
      emit: ({ rule, subject }, { name, change }) =>
        this.emit(name, { rule: rule.name, ...(subject && { subject }), ...change }),
    };
    this.name = options.name;
    this.#backend = store.backend;
    const planner = (this.#planner = new Planner(stored, owner));
    this.guardStage = guard && new GuardStage(guard[0], guard[1].definition, owner);
    const bound = this.guardStage ? [this.guardStage.rule, ...planner.rules] : planner.rules;
    this.ruleInfo = bound.map(({ name, traits, by, unit, dynamic, report }) => ({
      name,
      traits,
      by,
      unit,
      dynamic,
      ...(report && { report }),
    }));
    this.#waiting = new WaitingRoom(store.lifetime, async (checks, mode) => this.#decide(checks, mode));
    const heldUntil = rules.map(([, { definition }]) => definition.behaviour.heldUntil);
    this.#host = {
      shadow,
      rules: this.ruleInfo,
      needsEnding: { peeked: false, bare: heldUntil.includes('settle'), watched: heldUntil.some(Boolean) },
      expectsNews: rules.some(([, { definition }]) => definition.behaviour.hasNews),
      underWay: store.calls,
      freed: (answers) => this.#waiting.wake(answers.map(({ check }) => check)),
    };
  }

  /** How a middleware spells this limiter's subjects. It is for Headgate's own use. */
  get subjectReader(): SubjectReader | undefined {
    return this.#planner.reader;
  }

  set subjectReader(reader: SubjectReader | undefined) {
    this.#planner.reader = reader;
  }

  /** Decides a call and, if every rule allows it, takes its cost. Neither a refusal nor an outage rejects. */
  consume(subject: Subject, options?: ConsumeOptions<R>): Promise<Decision<R>> {
    return this.#start(subject, options, 'bare') as Promise<Decision>;
  }

  /** `consume` for adapters. Whoever calls it sees the call's end, and must report that if `needsEnding` is set. */
  admit(subject: Subject, options?: ConsumeOptions<R>, task?: Task): Promise<Call> {
    return this.#start(subject, options, 'watched', task);
  }

  /**
   * Consumes, runs `work` and ends the call. A refusal rejects with `DeniedError`. The signal aborts if a permit
   * is lost, the store closes or `options.signal` aborts.
   */
  async run<T>(
    subject: Subject,
    work: (signal: AbortSignal, decision: Decision<R>) => T,
    options: RunOptions<R> = {},
  ): Promise<Awaited<T>> {
    checkCallback('work', work ?? null);
    checkOptions('run()', options, [...CONSUME_OPTION_NAMES, 'isFailure']);
    const { isFailure, ...consumeOptions } = options;
    checkCallback('isFailure', isFailure);
    const task = this.guardStage && innerTask();
    const call = await this.admit(subject, consumeOptions, task);
    if (!call.allowed) throw new DeniedError(call);
    if (task) return this.guardStage!.within(task, () => runWork(call, work, options));
    return runWork(call, work, options);
  }

  /** The verdict and the present `remaining`, changing nothing. Leaves out rules whose attributes are missing. */
  async peek(subject: Subject, options: PeekOptions<R> = {}): Promise<Decision<R>> {
    checkOptions('peek()', options, ['cost']);
    const answers = await this.#decide(this.#planner.plan(subject, options.cost, true), PEEK);
    for (const { source } of answers) if (source.by !== 'store') throw source.error;
    const all = this.guardStage ? [this.guardStage.peek(subject), ...answers] : answers;
    return new Call(this.#host, all, 'peeked') as Decision;
  }

  /** Clears counts, blocks and breaker state; never packs or held permits. */
  async reset(subject: Subject, options: TargetOptions<R> = {}): Promise<void> {
    const resets = this.#planner.targets('reset()', subject, options).map(async (check) => {
      await resultOf(sendCommand(check, check.rule.controls.reset()));
      this.#waiting.wake([check]);
    });
    await Promise.all(resets);
  }

  /** Refuses the subject for that long, replacing any earlier block. On a breaker it holds the circuit open. */
  async block(subject: Subject, duration: Duration, options: TargetOptions<R> = {}): Promise<void> {
    const durationMs = parseDuration('duration', duration);
    const targets = this.#planner.targets('block()', subject, options);
    const blocks = targets.map((check) => sendCommand(check, check.rule.controls.block(durationMs)));
    await Promise.all(blocks.map(resultOf));
  }

  #start(
    subject: Subject,
    options: ConsumeOptions<R> | undefined,
    kind: CallKind,
    task?: Task,
  ): Promise<Call> {
    try {
      if (options !== undefined) checkOptions('consume()', options, CONSUME_OPTION_NAMES);
      const checks = this.#planner.plan(subject, options?.cost);
      if (kind === 'watched') this.#planner.watch(checks);
      const answers = this.guardStage
        ? this.#askGuardFirst(subject, checks, options, task)
        : this.#askStore(checks, options);
      if (!('then' in answers)) return Promise.resolve(this.#announce(answers, subject, kind, 0));
      const call = this.#announceLater(answers, subject, kind);
      if (this.#host.needsEnding[kind]) this.#host.underWay.expect(call);
      return call;
    } catch (error) {
      return Promise.reject(error);
    }
  }

  #askGuardFirst(
    subject: Subject,
    checks: Checks,
    options?: ConsumeOptions,
    task = innerTask(),
  ): Answers | Pending {
    const waiting = parseWaiting(options ?? {});
    const rest = (): Answers | Pending => this.#askStore(checks, options);
    return this.guardStage!.decide(subject, task, waiting, rest) as Answers | Pending;
  }

  #askStore(checks: Checks, options: ConsumeOptions | undefined): Answers | Pending {
    return options?.wait === undefined && options?.signal === undefined
      ? this.#decide(checks, COMMIT | OFFEND)
      : (this.#waitOrCancel(checks, options) as Pending);
  }

  #decide(checks: Checks, mode: number): Answers | Pending {
    return checks.length === 0 ? [] : this.#backend.decide(checks, mode);
  }

  async #waitOrCancel(checks: Checks, options: ConsumeOptions): Promise<Answers> {
    const { waitMs, signal } = parseWaiting(options);
    if (waitMs > 0 && checks.length > 0 && !this.shadow && !checks.some((check) => check.oversized)) {
      return this.#waiting.wait(checks, waitMs, signal);
    }
    const answers = await this.#decide(checks, COMMIT | OFFEND);
    return signal?.aborted ? withdraw(answers, signal) : answers;
  }

  #announce(answers: Answers, subject: Subject, kind: CallKind, elapsedMs: number): Call {
    const call = new Call(this.#host, answers, kind);
    if (this.hasListener('decision')) this.emit('decision', call as Decision, subject, elapsedMs);
    return call;
  }

  /** It stands apart from `#start`, so that an answer which is at hand pays for no closure and no clock. */
  #announceLater(pending: Pending, subject: Subject, kind: CallKind): Promise<Call> {
    if (!this.hasListener('decision')) return pending.then((answers) => new Call(this.#host, answers, kind));
    const startedAt = performance.now();
    return pending.then((answers) => this.#announce(answers, subject, kind, performance.now() - startedAt));
  }
}
