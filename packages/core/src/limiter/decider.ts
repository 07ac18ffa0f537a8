import { COMMIT, OFFEND, PEEK } from '../constants';
import type { Answers } from '../model/answer';
import type { CallOrder } from '../model/call-order';
import type { Checks } from '../model/check';
import type { Cost } from '../model/decision';
import { backendFor } from '../model/intermediary';
import { Later } from '../model/later';
import type { Deciding } from '../model/backend';
import type { StoreHandle } from '../model/store';
import { isAttributes, type Subject } from '../model/subject';
import { checkOptions, isPlainObject } from '../values/options';
import { Call, type CallHost, type CallKind } from './call';
import { CONSUME_OPTION_NAMES, type ConsumeOptions, parseWaiting } from './call-options';
import { type GuardStage, innerTask, type Task } from './guard-stage';
import { decideLeniently, isAdvisory } from './overrides/advisory';
import type { Override } from './overrides/types';
import type { Planner } from './planner';
import type { Steering } from './steering/steering';
import { Verdict } from './verdict';
import { withdraw } from './waiting/waiter';
import { WaitingRoom } from './waiting/waiting-room';

type Pending = Pick<Later<Answers>, 'then'>;

/** The stages of one limiter. */
export interface Stages {
  readonly planner: Planner;
  readonly steering: Steering;
  readonly guardStage: GuardStage | undefined;
  readonly store: StoreHandle;
}

/** Whoever hears of each decision. */
export interface Audience {
  isListening(): boolean;
  tell(call: Call, subject: Subject, elapsedMs: number): void;
}

/** Takes a call through a limiter's stages: the plan, any override, any guard, any waiting, and the store. */
export class Decider {
  readonly waiting: WaitingRoom;
  readonly #planner: Planner;
  readonly #steering: Steering;
  readonly #guardStage: GuardStage | undefined;
  readonly #backend: Deciding;
  readonly #order: CallOrder;
  #latestRefusal: Verdict | undefined;

  constructor(
    { planner, steering, guardStage, store }: Stages,
    private readonly host: CallHost,
    private readonly audience: Audience,
  ) {
    this.#planner = planner;
    this.#steering = steering;
    this.#guardStage = guardStage;
    this.#order = store.backend;
    this.#backend = backendFor(planner.rules[0]?.definition, store.backend);
    this.waiting = new WaitingRoom(store.lifetime, async (checks, mode) => this.#decide(checks, mode));
  }

  start(subject: Subject, options: ConsumeOptions | undefined, kind: CallKind, task?: Task): Promise<Call> {
    try {
      if (options !== undefined) checkOptions('consume()', options, CONSUME_OPTION_NAMES);
      const checks = this.#planner.plan(subject, options?.cost);
      if (kind === 'watched') this.#planner.watch(checks);
      const refreshing = this.#steering.whenFresh();
      if (refreshing) return this.#startAfter(refreshing, subject, checks, { ...options }, kind, task);
      const override = this.#steering.find(subject);
      const answers = this.#ask(subject, checks, override, options, task);
      if (!('then' in answers)) return Promise.resolve(this.#announce(answers, subject, kind, override, 0));
      const call = this.#announceLater(answers, subject, kind, override);
      if (this.host.needsEnding[kind]) this.host.underWay.expect(call);
      return call;
    } catch (error) {
      return Promise.reject(error);
    }
  }

  async peek(subject: Subject, cost: Cost | undefined): Promise<Call> {
    const checks = this.#planner.plan(subject, cost, true);
    const skipped = this.#planner.skipped(subject);
    const refreshing = this.#steering.whenFresh();
    const matched = refreshing ? asItIsNow(subject) : subject;
    let override: Override | undefined;
    const ask = (): Answers | Pending => {
      override = this.#steering.find(matched);
      if (override?.block) return this.#steering.blockedAnswers(override, checks);
      return this.#decide(override ? this.#steering.apply(override, checks, subject, cost) : checks, PEEK);
    };
    const answers = await (refreshing ? this.#order.after(refreshing, async () => ask()) : ask());
    for (const { source } of answers) if (source.by !== 'store') throw source.error;
    const all = this.#guardStage && !override?.block ? [this.#guardStage.peek(subject), ...answers] : answers;
    return Object.assign(new Call(this.host, new Verdict(all), 'peeked', override?.id), { skipped });
  }

  /** For a call that has to wait for the overrides, as the first one after a pause does. */
  #startAfter(
    refreshing: Promise<void>,
    subject: Subject,
    checks: Checks,
    options: ConsumeOptions,
    kind: CallKind,
    task: Task | undefined,
  ): Promise<Call> {
    parseWaiting(options);
    const matched = asItIsNow(subject);
    const startedAt = performance.now();
    const call = this.#order.after(refreshing, async () => {
      const override = this.#steering.find(matched);
      const answers = await this.#ask(subject, checks, override, options, task);
      return this.#announce(answers, subject, kind, override, performance.now() - startedAt);
    });
    this.host.underWay.expect(call);
    return call;
  }

  #ask(
    subject: Subject,
    planned: Checks,
    override: Override | undefined,
    options: ConsumeOptions | undefined,
    task: Task | undefined,
  ): Answers | Pending {
    if (override?.block) return this.#steering.blockedAnswers(override, planned);
    const checks = override ? this.#steering.apply(override, planned, subject, options?.cost) : planned;
    return this.#guardStage
      ? this.#askGuardFirst(subject, checks, options, task)
      : this.#askStore(checks, options);
  }

  #askGuardFirst(
    subject: Subject,
    checks: Checks,
    options?: ConsumeOptions,
    task = innerTask(),
  ): Answers | Pending {
    const waiting = parseWaiting(options ?? {});
    const rest = (): Answers | Pending => this.#askStore(checks, options);
    return this.#guardStage!.decide(subject, task, waiting, rest) as Answers | Pending;
  }

  #askStore(checks: Checks, options: ConsumeOptions | undefined): Answers | Pending {
    return options?.wait === undefined && options?.signal === undefined
      ? this.#decide(checks, COMMIT | OFFEND)
      : (this.#waitOrCancel(checks, options) as Pending);
  }

  #decide(checks: Checks, mode: number): Answers | Pending {
    if (checks.length === 0) return [];
    if (checks.some(isAdvisory)) return decideLeniently(this.#backend, checks, mode) as Pending;
    return this.#backend.decide(checks, mode);
  }

  async #waitOrCancel(checks: Checks, options: ConsumeOptions): Promise<Answers> {
    const { waitMs, signal } = parseWaiting(options);
    const canNeverPass = checks.some((check) => check.oversized && !isAdvisory(check));
    if (waitMs > 0 && checks.length > 0 && !this.host.shadow && !canNeverPass)
      return this.waiting.wait(checks, waitMs, signal);
    const answers = await this.#decide(checks, COMMIT | OFFEND);
    return signal?.aborted ? withdraw(answers, signal) : answers;
  }

  /** `elapsedMs` is undefined if nobody was listening when the call began. */
  #announce(
    answers: Answers,
    subject: Subject,
    kind: CallKind,
    override: Override | undefined,
    elapsedMs: number | undefined,
  ): Call {
    const call = new Call(this.host, this.#verdictOn(answers), kind, override?.id);
    this.#steering.count(call, answers, subject);
    if (elapsedMs !== undefined && this.audience.isListening()) this.audience.tell(call, subject, elapsedMs);
    return call;
  }

  /** In a flood the store repeats its answers, which need not be added up again. */
  #verdictOn(answers: Answers): Verdict {
    if (answers === this.#latestRefusal?.answers) return this.#latestRefusal;
    const verdict = new Verdict(answers);
    if (verdict.reason) this.#latestRefusal = verdict;
    return verdict;
  }

  /** It stands apart from `start`, so that an answer which is at hand pays for no closure and no clock. */
  #announceLater(
    pending: Pending,
    subject: Subject,
    kind: CallKind,
    override: Override | undefined,
  ): Promise<Call> {
    const startedAt = this.audience.isListening() ? performance.now() : undefined;
    if (!(pending instanceof Later))
      return pending.then((answers) => this.#announce(answers, subject, kind, override, msSince(startedAt)));
    return pending
      .arrival()
      .then(() => this.#announce(pending.value, subject, kind, override, msSince(startedAt, pending.cameAt)));
  }
}

function msSince(startedAt: number | undefined, endedAt?: number): number | undefined {
  return startedAt === undefined ? undefined : (endedAt ?? performance.now()) - startedAt;
}

/** A caller may reuse its object for the next call. */
function asItIsNow(subject: Subject): Subject {
  return isAttributes(subject) && isPlainObject(subject) ? { ...subject } : subject;
}
