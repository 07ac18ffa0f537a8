import { StoreError } from '../../errors';
import type { Answers } from '../../model/answer';
import type { AppliedRule, Check, Checks } from '../../model/check';
import type { Command, Sent } from '../../model/command';
import { type Backend, type MaybeAnswers, Unanswered } from '../../model/backend';
import { warn } from '../../warn';
import { Backlog } from './backlog';
import { Channel, type ChannelContext } from './channel/channel';
import { HICCUP_MS } from './channel/health';
import { CostlyAccounts } from './costly-accounts';
import { HeldCalls } from './held-calls';
import { KeyScan } from './key-scan';
import { Layout } from './layout';
import { LostReplies } from './lost-replies';
import { Outbox } from './outbox';
import type { Batch, BatchContext } from './protocol/batch';
import { CommandBatch, PendingCommand } from './protocol/command-batch';
import { DecisionBatch, PendingCall } from './protocol/decision-batch';
import { Encoder } from './protocol/terms';
import { ReplicaCheck } from './replica-check';
import { RunningClock } from './running-clock';
import { commandScript } from './scripts/generate';
import type { Link } from './transport/transport';

const FIRST_CONNECTION_MS = 2000;
/** One more call than this follows its policy at once. */
const MAX_WAITING = 100_000;

type Pending = PendingCall | PendingCommand;

interface RedisBackendOptions extends Link {
  readonly injectedClock: (() => number) | undefined;
  /** Called with the cause when a node goes down while all were up, and without one when all are up again. */
  healthChanged(outage: StoreError | undefined): void;
  /** Decides a call whose subjects have turned out to be in different groups. */
  decideApart(checks: Checks, mode: number, since: number): Promise<Answers>;
}

/** Decides calls in Redis. It puts them into batches, and hands each batch to the channel of its node. */
export class RedisBackend implements Backend<MaybeAnswers> {
  readonly layout: Layout;
  /** The clock by which an operation's `since` is told. */
  readonly clock: RunningClock;
  readonly #context: BatchContext & ChannelContext;
  readonly #encoder: Encoder;
  readonly #outbox: Outbox;
  readonly #backlog: Backlog;
  readonly #lostReplies: LostReplies;
  readonly #costly: CostlyAccounts;
  readonly #replicas: ReplicaCheck;
  readonly #channels = new Map<string, Channel>();
  readonly #held: HeldCalls;
  readonly #warned = new Set<string>();
  readonly #overload = new StoreError('Redis cannot keep up with this process');
  #isDown = false;
  #wasEverUp = false;
  #closed: StoreError | undefined;

  constructor(private readonly options: RedisBackendOptions) {
    const { timers, prefix, timeoutMs } = options;
    const batchWaitMs = Math.max(8 * timeoutMs, HICCUP_MS);
    // A hiccup is noticed one timeout after it began, and a call may wait for both.
    const maxWaitMs = batchWaitMs + timeoutMs;
    this.layout = new Layout(options);
    this.clock = new RunningClock(timers, (time) => this.#expire(time - batchWaitMs, time - maxWaitMs));
    this.#encoder = new Encoder(prefix);
    this.#outbox = new Outbox(timers, (batches) => this.#dispatch(batches));
    this.#backlog = new Backlog(
      (command) => this.#submit(Object.assign(command, { since: this.clock.now() })),
      timers,
    );
    this.#lostReplies = new LostReplies(options, (slot) => !this.#outageAt(slot));
    this.#held = new HeldCalls({
      healthFor: ([check]) => this.#channelOf(this.#slotOf(check)).health,
      hasLostReplies: ([check]) => this.#lostReplies.isOpenIn(this.#slotOf(check)),
      resubmit: (call) => this.#resubmit(call),
    });
    this.#costly = new CostlyAccounts(timers);
    this.#replicas = new ReplicaCheck(options, maxWaitMs, () => this.layout.isWhole);
    this.#context = {
      ...options,
      layout: this.layout,
      maxWaitMs,
      startAllowanceMs: () => (this.#wasEverUp ? timeoutMs : Math.max(timeoutMs, FIRST_CONNECTION_MS)),
      stateChanged: () => this.#healthChanged(),
      overloaded: () => this.#overloaded(),
      reroute: (batch) => (batch.dissolve() as Pending[]).forEach((operation) => this.#resubmit(operation)),
      foundCostly: ({ costlyOperation, route }) =>
        this.#costly.blame((costlyOperation as Pending).checks) && !route.isCostly,
      answered: (flight) => this.#lostReplies.received(flight),
      lost: (flight) => this.#lostReplies.add(flight),
      keyFailed: (error, subjectKey) =>
        this.#warnOnce(
          'HEADGATE_FOREIGN_VALUE',
          `${error.message}. Look among the keys that contain {${subjectKey}}; calls that use it follow onStoreError.`,
        ),
      unanswered: (operation, error) => this.#unanswered(operation as Pending, error),
      finished: (batch) => this.#outbox.finished(batch),
    };
  }

  /** All the checks must be in one group of the layout. */
  decide(checks: Checks, mode: number, since = this.clock.now()): Unanswered | PendingCall {
    const isFull = this.#outbox.unfinished + this.#held.size >= MAX_WAITING;
    const error = isFull || this.timeLeft(since) < 0 ? this.#overloaded() : undefined;
    const outage = this.#outageFor(checks[0]);
    if (error || (outage && !this.#held.takes(checks, mode)))
      return new Unanswered(checks, mode, error ?? (outage as StoreError));
    const call = new PendingCall(checks, this.#encoder.terms(checks, mode), since);
    if (outage) this.#held.add(call, outage);
    else this.#add(call);
    return call;
  }

  send<Result>(check: Check, command: Command<Result>): Promise<Sent<Result>> {
    const rule = this.#encoder.rule(check.rule);
    const send = (): Promise<Sent<Result>> =>
      new Promise<Sent<unknown>>((resolve) =>
        this.#submit(new PendingCommand([check], rule, command, this.clock.now(), resolve, this.#backlog)),
      ) as Promise<Sent<Result>>;
    return command.type.isDurable ? this.#replicas.confirm(send) : send();
  }

  /** How much longer an operation that began then may wait. It is negative once that time is over. */
  timeLeft(since: number): number {
    return this.#context.maxWaitMs - (this.clock.now() - since);
  }

  /** The subjects that have a key of their own under the rule. */
  async *subjectKeysOf(rule: AppliedRule): AsyncGenerator<string[]> {
    if (this.#closed) throw this.#closed;
    const key = this.#encoder.rule(rule).ownKey('');
    const at = key.indexOf('}');
    yield* new KeyScan(this.options, this.#context.maxWaitMs).subjects(key.slice(0, at), key.slice(at));
  }

  /** Resolves when all that was asked before has been answered or has failed. */
  async close(): Promise<void> {
    // A durable command may have to be sent again, which a closed store would refuse.
    await this.#replicas.close();
    this.#backlog.close();
    this.#closed = new StoreError('The store is closed');
    this.#held.close();
    await this.#outbox.drained();
    this.#lostReplies.close();
    for (const { health } of this.#channels.values()) health.close(this.#closed);
    this.clock.stop();
    this.options.transport.close();
  }

  #submit(command: PendingCommand): void {
    const outage = this.#outageFor(command.checks[0]);
    if (!outage) return this.#add(command);
    command.fail(outage);
    command.conclude(true);
  }

  /** Routes an operation that has not run, now that more is known about the server or about its subject. */
  #resubmit(operation: Pending): void {
    const groups = new Set(operation.checks.map(({ subjectKey }) => this.layout.groupOf(subjectKey)));
    if (groups.size === 1 || operation instanceof PendingCommand) return this.#add(operation);
    const { checks, terms, since } = operation;
    void this.options.decideApart(checks, terms.mode, since).then((answers) => operation.resolve(answers));
  }

  #add(operation: Pending): void {
    const isCall = operation instanceof PendingCall;
    const script = isCall ? operation.terms.script : commandScript(operation.rule);
    const { checks } = operation;
    const costlyName = operation.isUrgent ? undefined : this.#costly.find(checks);
    const group = costlyName ?? this.layout.groupOf(checks[0].subjectKey);
    const injectedNow = this.options.injectedClock?.();
    if (this.#outbox.join(operation, script, group, injectedNow)) return;
    const slot = typeof group === 'number' ? Math.max(0, group) : this.#slotOf(checks[0]);
    const route = { script, group, slot, isCostly: costlyName !== undefined, injectedNow };
    this.#outbox.start(
      isCall ? new DecisionBatch(this.#context, route) : new CommandBatch(this.#context, route),
      operation,
    );
  }

  #dispatch(batches: readonly Batch[]): void {
    for (const batch of batches) this.#channelOf(batch.route.slot).enqueue(batch);
    for (const channel of this.#channels.values()) channel.flush();
  }

  #unanswered(operation: Pending, error: StoreError): void {
    if (operation instanceof PendingCall && this.#held.takes(operation.checks, operation.terms.mode))
      this.#held.add(operation, error);
    else operation.fail(error);
  }

  /** Ends the batches and held calls from before those times, and calls whose hiccup is over. Returns whether any is left. */
  #expire(batchesBefore: number, callsBefore: number): boolean {
    for (const channel of this.#channels.values()) channel.expire(batchesBefore, this.#context.maxWaitMs / 2);
    this.#held.review(callsBefore);
    return this.#outbox.unfinished + this.#held.size > 0;
  }

  #slotOf({ subjectKey }: Check): number {
    return this.options.transport.topology?.slotOf(subjectKey) ?? 0;
  }

  /** While all nodes are up, it spares a call working out its slot. */
  #outageFor(check: Check): StoreError | undefined {
    return this.#isDown ? this.#outageAt(this.#slotOf(check)) : this.#closed;
  }

  #outageAt(slot: number): StoreError | undefined {
    return this.#closed ?? this.#channelOf(slot).health.outage;
  }

  #channelOf(slot: number): Channel {
    const node = this.options.transport.topology?.nodeOf(slot) ?? '';
    let channel = this.#channels.get(node);
    if (!channel) this.#channels.set(node, (channel = new Channel(this.#context, node)));
    return channel;
  }

  #healthChanged(): void {
    if (this.#closed) return;
    const states = [...this.#channels.values()].map(({ health }) => health.state);
    const outage = states.find((state) => 'error' in state)?.error;
    const wasDown = this.#isDown;
    this.#isDown = outage !== undefined;
    this.#wasEverUp ||= states.some(({ name }) => name === 'up');
    this.#lostReplies.inquire();
    this.#backlog.retry();
    if (this.#isDown !== wasDown) this.options.healthChanged(outage);
  }

  #overloaded(): StoreError {
    this.#warnOnce(
      'HEADGATE_OVERLOADED',
      `${this.#overload.message}. Calls that would wait too long follow onStoreError.`,
    );
    return this.#overload;
  }

  #warnOnce(code: string, message: string): void {
    if (this.#warned.has(code)) return;
    this.#warned.add(code);
    warn(message, { code });
  }
}
