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
import { Dispatcher, type DispatcherOptions } from './delivery/dispatcher';
import { KeyScan } from './key-scan';
import { PendingCommand } from './protocol/command-batch';
import { type CallListener, PendingCall } from './protocol/decision-batch';
import { Encoder, TABLES_SUBJECT } from './protocol/encoder';
import { ReplicaCheck } from './replica-check';
import { answerByPolicy, isDeniedInOutage } from './subjects/outage-policy';
import { SubjectMemory } from './subjects/subject-memory';
import { RedisUpkeep } from './upkeep/redis-upkeep';

/** Decides calls in Redis. It repeats a fresh refusal from memory, and follows the rules' policies in an outage. */
export class RedisBackend implements Backend, CallListener {
  readonly upkeep = new RedisUpkeep({
    scan: () => this.#scan(`${this.options.prefix}:`, ''),
    run: (lua, places, name, ...args) =>
      resultOf(
        this.#send(this.#encoder.forPlaces(lua, places), { type: { name, delivery: 'report' }, args }),
      ),
  });
  readonly #dispatcher: Dispatcher;
  readonly #encoder: Encoder;
  readonly #subjects: SubjectMemory;
  readonly #acrossSlots: AcrossSlots;
  readonly #replicas: ReplicaCheck;

  constructor(private readonly options: Omit<DispatcherOptions, 'decideApart'>) {
    const { timers, prefix, injectedClock } = options;
    const dispatcher = (this.#dispatcher = new Dispatcher({
      ...options,
      decideApart: ({ targets, shape, since }) => this.#acrossSlots.decide(targets, shape.mode, since),
    }));
    this.#encoder = new Encoder(prefix);
    this.#subjects = new SubjectMemory(injectedClock ?? (() => Date.now()), injectedClock !== undefined);
    this.#replicas = new ReplicaCheck(options, dispatcher.maxWaitMs, () => dispatcher.layout.isWhole);
    this.#acrossSlots = new AcrossSlots({
      timers,
      groupOf: (subjectKey) => dispatcher.layout.groupOf(subjectKey),
      decide: (checks, mode, since) => this.#decideInOneSlot(checks, mode, since),
      expectedRoom: (checks) =>
        dispatcher.outageFor(checks[0].subjectKey) && checks.some(isDeniedInOutage)
          ? 0
          : this.#subjects.expectedRoom(checks),
      withinDeadline: (work, since) => this.withinDeadline(work, since),
    });
  }

  get mayBeConnected(): boolean {
    return this.options.transport.mayBeConnected;
  }

  decide(checks: Checks, mode: number): MaybePromise<Answers> {
    const isApart = checks.length > 1 && this.#acrossSlots.isNeededFor(checks);
    if (isApart) return this.#acrossSlots.decide(checks, mode, this.#dispatcher.scheduler.now());
    return this.#decideInOneSlot(checks, mode);
  }

  async send<Result>(target: Target, command: Command<Result>): Promise<Sent<Result>> {
    const { rule } = target;
    const { type, args } = command;
    const subjects = this.#subjects;
    const send = (): Promise<Sent<Result>> => this.#send(this.#encoder.forRule(target, command), command);
    const sending = type.isDurable ? this.#replicas.confirm(send) : send();
    const sent = await (rule.definition.rate || !type.run
      ? subjects.whileChanging(target, sending)
      : sending);
    if (sent.status === 'postponed') void sent.finished.then(() => subjects.forgetRefusal(target));
    if (sent.status === 'done' && type.effect)
      subjects.learnEffect(target, type.effect(sent.result, rule.settings, ...args));
    // A reset that Redis has missed still clears the state that stands in for Redis.
    if (type.name === 'reset') subjects.learnReset(target);
    return sent;
  }

  sendToTable<Result>(table: TableName, command: TableCommand<Result>): Promise<Result> {
    return resultOf(this.#send<Result>(this.#encoder.forTable(table), command));
  }

  subjectKeysOf(rule: AppliedRule): AsyncGenerator<string[]> {
    const key = this.#encoder.rule(rule).ownKey('');
    const at = key.indexOf('}');
    return this.#scan(key.slice(0, at), key.slice(at));
  }

  now(): number {
    return this.options.injectedClock?.() ?? this.#dispatcher.serverTimeFor(TABLES_SUBJECT) ?? Date.now();
  }

  withinDeadline(work: Promise<unknown>, since = this.#dispatcher.scheduler.now()): Promise<void> {
    const { scheduler, maxWaitMs } = this.#dispatcher;
    return new Promise((resolve) => {
      const cancelAlarm = scheduler.after(since + maxWaitMs - scheduler.now(), resolve);
      void Promise.allSettled([work]).then(cancelAlarm).then(resolve);
    });
  }

  async close(): Promise<void> {
    // A durable command may have to be sent again, which a closed store would refuse.
    await this.#replicas.close();
    await this.#dispatcher.close();
    this.options.transport.close();
  }

  answered(answers: Answers, mode: number): Answers {
    this.#subjects.learn(answers, mode);
    return answers;
  }

  unanswered(checks: Checks, mode: number, error: StoreError): Answers {
    return answerByPolicy(this.#subjects, checks, mode, error);
  }

  #decideInOneSlot(checks: Checks, mode: number, since?: number): MaybePromise<Answers> {
    const dispatcher = this.#dispatcher;
    const repeated = mode !== PEEK && this.#subjects.repeatRefusal(checks);
    if (repeated) return repeated;
    const waitsOutHiccups = (mode & (COMMIT | SCREEN)) !== 0 && gainsByWaiting(checks);
    const obstacle = dispatcher.obstacleFor(checks[0].subjectKey, waitsOutHiccups, since);
    if (obstacle) return this.unanswered(checks, mode, obstacle);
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

  #send<Result>(
    encoded: PendingCommand['encoded'],
    command: PendingCommand['command'],
  ): Promise<Sent<Result>> {
    return new Promise((resolve) =>
      this.#dispatcher.submit(new PendingCommand(encoded, command, resolve as (sent: Sent<unknown>) => void)),
    );
  }
}

/** Only a call that its policy would refuse gains by waiting to see whether an outage is just a hiccup. */
function gainsByWaiting(checks: Checks): boolean {
  return checks.some(isDeniedInOutage) && !checks[0].rule.owner.shadow;
}
