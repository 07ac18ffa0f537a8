import { COMMIT, PEEK, SCREEN } from '../../constants';
import type { StoreError } from '../../errors';
import type { Answers } from '../../model/answer';
import type { AppliedRule, Target } from '../../model/applied-rule';
import type { Backend } from '../../model/backend';
import type { Checks } from '../../model/check';
import { type Command, resultOf, type Sent } from '../../model/command';
import type { TableCommand, TableName } from '../../model/table';
import type { MaybePromise } from '../../values/maybe-promise';
import { AcrossSlots } from './across-slots';
import { Allotments, isHeldElsewhere } from './allotments/allotments';
import { Dispatcher, type DispatcherOptions } from './delivery/dispatcher';
import { KeyScan } from './key-scan';
import { isDeniedInOutage, OutagePolicy } from './outage/outage-policy';
import { Recovery } from './outage/recovery';
import { PendingCommand, type RedisCommand } from './protocol/command-batch';
import { type CallListener, PendingCall } from './protocol/decision-batch';
import { type EncodedCommand, Encoder, TABLES_SUBJECT } from './protocol/encoder';
import { ReplicaCheck } from './replica-check';
import { addTraffic, BusySubjects } from './subjects/busy-subjects';
import { SubjectMemory } from './subjects/subject-memory';
import { RedisUpkeep } from './upkeep/redis-upkeep';

export interface RedisBackendOptions extends Omit<DispatcherOptions, 'decideApart'> {
  /** The store's. */
  clock(): number;
  /** The option of that name. */
  readonly allotments: boolean;
}

/**
 * Decides calls in Redis. It spares the round trip where it can, by allotments and by repeating a fresh refusal, and
 * follows the rules' policies in an outage.
 */
export class RedisBackend implements Backend, CallListener {
  readonly upkeep = new RedisUpkeep({
    scan: () => this.#scan(`${this.options.prefix}:`, ''),
    run: (lua, places, name, ...args) =>
      resultOf(
        this.#submit(this.#encoder.forPlaces(lua, places), { type: { name, delivery: 'report' }, args }),
      ),
  });
  readonly #dispatcher: Dispatcher;
  readonly #encoder: Encoder;
  /** With an injected clock no subject is busy, since that is a matter of real time. */
  readonly #busy: BusySubjects | undefined;
  readonly #subjects: SubjectMemory;
  readonly #allotments: Allotments;
  readonly #recovery: Recovery;
  readonly #policy: OutagePolicy;
  readonly #acrossSlots: AcrossSlots;
  readonly #replicas: ReplicaCheck;

  constructor(private readonly options: RedisBackendOptions) {
    const { timers, timeoutMs, prefix, injectedClock } = options;
    const dispatcher = (this.#dispatcher = new Dispatcher({
      ...options,
      decideApart: ({ targets, shape, since }) => this.#acrossSlots.decide(targets, shape.mode, since),
      healthChanged: (outage) => {
        // A node is marked as up just before its backlog is sent, and these charges come after that.
        if (!outage) queueMicrotask(() => this.#recovery.chargeAll(true));
        options.healthChanged(outage);
      },
    }));
    const encoder = (this.#encoder = new Encoder(prefix));
    const canReach = (subjectKey: string): boolean =>
      this.mayBeConnected && !dispatcher.outageFor(subjectKey);
    const callTime = (): number => dispatcher.scheduler.now();
    this.#busy = injectedClock
      ? undefined
      : new BusySubjects(timers, (target, units) =>
          canReach(target.subjectKey)
            ? this.#submit(encoder.forTraffic(target), addTraffic(units))
            : undefined,
        );
    const subjects = (this.#subjects = new SubjectMemory(options, this.#busy));
    this.#allotments = new Allotments({
      timers,
      timeoutMs,
      subjects,
      canReach,
      callTime,
      ask: (checks, mode, since) => this.#ask(checks, mode, since),
      areApart: (checks) => this.#acrossSlots.isNeededFor(checks),
      send: (target, command) => this.#submit(encoder.forAllotments(target), command),
    });
    this.#recovery = new Recovery({
      timers,
      subjects,
      canReach,
      callTime,
      send: (target, command) => this.send(target, command),
    });
    this.#policy = new OutagePolicy(subjects, this.#recovery);
    this.#replicas = new ReplicaCheck(options, dispatcher.maxWaitMs, () => dispatcher.layout.isWhole);
    this.#acrossSlots = new AcrossSlots({
      timers,
      groupOf: (subjectKey) => dispatcher.layout.groupOf(subjectKey),
      decide: (checks, mode, since) => this.#askOneSlot(checks, mode, since),
      expectedRoom: (checks) =>
        dispatcher.outageFor(checks[0].subjectKey) && checks.some(isDeniedInOutage)
          ? 0
          : subjects.expectedRoom(checks),
      withinDeadline: (work, since) => this.withinDeadline(work, since),
    });
  }

  get mayBeConnected(): boolean {
    return this.options.transport.mayBeConnected;
  }

  decide(checks: Checks, mode: number): MaybePromise<Answers> {
    const mayBeLocal = this.options.allotments && mode & COMMIT && this.#busy?.size;
    return mayBeLocal ? this.#allotments.decide(checks, mode) : this.#ask(checks, mode);
  }

  async send<Result>(target: Target, command: Command<Result>): Promise<Sent<Result>> {
    const { rule } = target;
    const { type, args } = command;
    const subjects = this.#subjects;
    // A reset that Redis misses still clears the state that stands in for Redis.
    if (type.name === 'reset') subjects.forgetUnrecorded(target);
    this.#allotments.giveWay(target);
    subjects.find(target)?.busy?.forgetRecentCalls();
    const send = (): Promise<Sent<Result>> => this.#submit(this.#encoder.forRule(target, command), command);
    const sending = type.isDurable ? this.#replicas.confirm(send) : send();
    const sent = await (rule.definition.rate || !type.run
      ? subjects.whileChanging(target, sending)
      : sending);
    if (sent.status === 'postponed') void sent.finished.then(() => subjects.forgetRefusal(target));
    if (sent.status === 'done' && type.effect)
      subjects.learnEffect(target, type.effect(sent.result, rule.settings, ...args));
    if (type.name === 'reset') subjects.learnReset(target);
    return sent;
  }

  sendToTable<Result>(table: TableName, command: TableCommand<Result>): Promise<Result> {
    return resultOf(this.#submit<Result>(this.#encoder.forTable(table), command));
  }

  subjectKeysOf(rule: AppliedRule): AsyncGenerator<string[]> {
    const key = this.#encoder.rule(rule).ownKey('');
    const at = key.indexOf('}');
    return this.#scan(key.slice(0, at), key.slice(at));
  }

  now(): number {
    return (
      this.options.injectedClock?.() ?? this.#dispatcher.serverTimeFor(TABLES_SUBJECT) ?? this.options.clock()
    );
  }

  withinDeadline(work: Promise<unknown>, since = this.#dispatcher.scheduler.now()): Promise<void> {
    const { scheduler, maxWaitMs } = this.#dispatcher;
    return new Promise((resolve) => {
      const cancelAlarm = scheduler.after(since + maxWaitMs - scheduler.now(), resolve);
      void Promise.allSettled([work]).then(cancelAlarm).then(resolve);
    });
  }

  async close(graceMs: number): Promise<void> {
    const { timers } = this.options;
    const graceEndsAt = timers.now() + graceMs;
    const graceLeftMs = (): number => Math.max(0, graceEndsAt - timers.now());
    // A durable command may have to be sent again, which a closed store would refuse.
    await this.#replicas.close();
    await this.#recovery.close(async () => {
      await this.#dispatcher.untilUp(graceLeftMs());
      return graceLeftMs() > 0;
    });
    this.#allotments.close();
    await this.#dispatcher.close(graceLeftMs());
    this.#busy?.close();
    this.options.transport.close();
  }

  answered({ targets, shape: { mode }, since }: PendingCall, answers: Answers): MaybePromise<Answers> {
    if (answers.some(isHeldElsewhere))
      return this.#allotments.outwait(answers).then(() => this.#askOneSlot(targets, mode, since));
    this.#subjects.learn(answers, mode);
    this.#recovery.chargeAll();
    return answers;
  }

  unanswered({ targets, shape }: PendingCall, error: StoreError): Answers {
    return this.#policy.answer(targets, shape.mode, error);
  }

  /** `since` is given for a later step of a call, so that all its steps share one deadline. */
  #ask(checks: Checks, mode: number, since?: number): MaybePromise<Answers> {
    const isApart = checks.length > 1 && this.#acrossSlots.isNeededFor(checks);
    if (isApart) return this.#acrossSlots.decide(checks, mode, since ?? this.#dispatcher.scheduler.now());
    return this.#askOneSlot(checks, mode, since);
  }

  #askOneSlot(checks: Checks, mode: number, since?: number): MaybePromise<Answers> {
    const dispatcher = this.#dispatcher;
    const repeated = mode !== PEEK && this.#subjects.repeatRefusal(checks);
    if (repeated) return repeated;
    for (const check of checks) this.#allotments.giveWay(check);
    const waitsOutHiccups = (mode & (COMMIT | SCREEN)) !== 0 && gainsByWaiting(checks);
    const obstacle = dispatcher.obstacleFor(checks[0].subjectKey, waitsOutHiccups, since);
    if (obstacle) return this.#policy.answer(checks, mode, obstacle);
    // The local state knows the usage that Redis lacks, so it goes on deciding what it can until Redis has caught up.
    if (mode & COMMIT && this.#recovery.isBehindOn(checks) && !checks.some(isDeniedInOutage))
      return this.#policy.answer(checks, mode, dispatcher.overloaded());
    for (const check of checks) void this.#recovery.chargeFor(check);
    const shape = this.#encoder.shapeOf(checks, mode);
    const patience = waitsOutHiccups ? 'hiccup' : 'none';
    return new Promise((resolve) =>
      dispatcher.submit(new PendingCall(checks, shape, patience, this, resolve), since),
    );
  }

  async *#scan(head: string, tail: string): AsyncGenerator<string[]> {
    const { closed, maxWaitMs } = this.#dispatcher;
    if (closed) throw closed;
    yield* new KeyScan(this.options, maxWaitMs).between(head, tail);
  }

  #submit<Result>(encoded: EncodedCommand, command: RedisCommand<Result>): Promise<Sent<Result>> {
    return new Promise((resolve) =>
      this.#dispatcher.submit(new PendingCommand(encoded, command, resolve as (sent: Sent<unknown>) => void)),
    );
  }
}

/** Only a call that its policy would refuse gains by waiting to see whether an outage is just a hiccup. */
function gainsByWaiting(checks: Checks): boolean {
  return checks.some(isDeniedInOutage) && !checks[0].rule.owner.shadow;
}
