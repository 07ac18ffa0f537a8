import { StoreError } from '../../../errors';
import type { Answers } from '../../../model/answer';
import { type Warned, warnOnce } from '../../../warn';
import type { Batch } from '../protocol/batch';
import { CommandBatch } from '../protocol/command-batch';
import { DecisionBatch, PendingCall } from '../protocol/decision-batch';
import type { Operation } from '../protocol/operation';
import type { Link, Transport } from '../transport/transport';
import { withTimeout } from '../transport/with-timeout';
import type { Timers } from '../../../values/timers';
import { Channel, type ChannelContext } from './channel';
import { CostlyAccounts } from './costly-accounts';
import { HICCUP_MS } from './health';
import { KeptReplies } from './kept-replies';
import { Layout } from './layout';
import { giveUp } from './losses';
import { Outbox } from './outbox';
import { Scheduler } from './scheduler';

const FIRST_CONNECTION_MS = 2000;
/** One more call than this follows its policy at once. */
const MAX_AWAITED = 100_000;

export interface DispatcherOptions extends Link {
  readonly injectedClock: (() => number) | undefined;
  /** Called with the cause when a node goes down while all were up, and without one when all are up again. */
  healthChanged(outage: StoreError | undefined): void;
  /** Decides a call whose subjects have turned out to be in different groups. */
  decideApart(call: PendingCall): Promise<Answers>;
}

/** Puts a store's operations into batches, and hands each batch to the channel of its node. */
export class Dispatcher implements ChannelContext {
  readonly transport: Transport;
  readonly timers: Timers;
  readonly prefix: string;
  readonly timeoutMs: number;
  readonly busyWaitMs: number;
  readonly maxWaitMs: number;
  readonly scheduler: Scheduler;
  readonly layout: Layout;
  readonly keptReplies: KeptReplies;
  readonly warned: Warned = new Set();
  /** The operations whose callers are waiting. */
  awaited = 0;
  closed: StoreError | undefined;
  waitsOutOutages = true;
  readonly #outbox: Outbox;
  readonly #costly: CostlyAccounts;
  readonly #channels = new Map<string, Channel>();
  readonly #overload = new StoreError('Redis cannot keep up with this process');
  #isDown = false;
  #wasEverUp = false;
  /** From `closed` until this it still takes refunds and releases, such as those that undo a call with a late reply. */
  #hasStopped = false;
  #whenIdle: (() => void) | undefined;
  #whenUp: (() => void) | undefined;

  constructor(private readonly options: DispatcherOptions) {
    ({
      transport: this.transport,
      timers: this.timers,
      prefix: this.prefix,
      timeoutMs: this.timeoutMs,
    } = options);
    this.busyWaitMs = Math.max(8 * this.timeoutMs, HICCUP_MS);
    // A hiccup is noticed one timeout after it began, and a call may wait for both.
    this.maxWaitMs = this.busyWaitMs + this.timeoutMs;
    this.scheduler = new Scheduler(this.timers);
    this.layout = new Layout(options);
    this.keptReplies = new KeptReplies(options, (slot) => !this.#channelOf(slot).health.outage);
    this.#outbox = new Outbox(this.timers, (batches) => this.dispatch(batches));
    this.#costly = new CostlyAccounts(this.timers);
  }

  /** Why the subject's node takes nothing now, if that is so. While all are up, no slot is worked out. */
  outageFor(subjectKey: string): StoreError | undefined {
    return this.closed ?? (this.#isDown ? this.#channelFor(subjectKey).health.outage : undefined);
  }

  /** Why a call is not to be submitted, if it is not. `since` is given for a later step of a call. */
  obstacleFor(
    subjectKey: string,
    waitsOutHiccups: boolean,
    since: number | undefined,
  ): StoreError | undefined {
    const isLate = since !== undefined && this.scheduler.now() - since > this.maxWaitMs;
    if (isLate || this.awaited >= MAX_AWAITED) return this.overloaded();
    const outage = this.outageFor(subjectKey);
    const waits = outage && waitsOutHiccups && !this.closed && this.#channelFor(subjectKey).health.isInHiccup;
    return waits ? undefined : outage;
  }

  submit(operation: Operation, since = this.scheduler.now()): void {
    operation.begin(since, this);
    const outage = this.outageFor(operation.subjectKey);
    if (outage && operation.patience === 'none') operation.fail(outage);
    else if (this.#hasStopped) giveUp([{ operations: [operation], call: undefined }], this.closed!);
    else this.#add(operation);
  }

  /** An estimate of the time on the subject's node. Undefined until that has answered. */
  serverTimeFor(subjectKey: string): number | undefined {
    return this.#channelFor(subjectKey).health.clock.at(this.timers.now());
  }

  /** Whether all that was submitted has been answered or has failed. */
  get #isIdle(): boolean {
    return this.#outbox.isEmpty && [...this.#channels.values()].every(({ isIdle }) => isIdle);
  }

  /** Resolves when every node is up and the client is connected, or after `waitMs`. */
  async untilUp(waitMs: number): Promise<void> {
    const { transport } = this;
    if (!this.#isDown && transport.mayBeConnected) return;
    const up = this.#isDown
      ? new Promise<void>((resolve) => (this.#whenUp = resolve))
      : transport.nextReady();
    await withTimeout(this.timers, waitMs, up).catch(() => {});
  }

  /** Takes no more calls, and resolves once it is idle. What waits for an outage to end is given up after `graceMs`. */
  async close(graceMs: number): Promise<void> {
    this.closed = new StoreError('The store is closed');
    const channels = this.#channels;
    const cancelGrace = this.timers.after(graceMs, () => {
      this.waitsOutOutages = false;
      for (const channel of channels.values()) channel.stopWaitingForNode();
    });
    while (!this.#isIdle) {
      await new Promise<void>((resolve) => (this.#whenIdle = resolve));
      // A hold sends its next command only when it has the reply to the last.
      await new Promise<void>((resolve) => this.timers.nextTurn(resolve));
    }
    cancelGrace();
    this.#hasStopped = true;
    for (const { health } of channels.values()) health.close(this.closed);
    this.keptReplies.close();
    this.scheduler.stop();
  }

  dispatch(batches: readonly Batch[]): void {
    for (const batch of batches) this.#channelOf(batch.route.slot).enqueue(batch);
    for (const channel of this.#channels.values()) channel.flush();
  }

  regroup({ operations }: Batch): void {
    for (const operation of operations.filter(({ isWanted }) => isWanted)) {
      const groups = new Set(operation.targets.map(({ subjectKey }) => this.layout.groupOf(subjectKey)));
      if (groups.size > 1 && operation instanceof PendingCall)
        operation.handOver(this.options.decideApart(operation));
      else this.#add(operation);
    }
  }

  foundCostly({ targets }: Operation): boolean {
    return this.#costly.blame(targets);
  }

  becameIdle(): void {
    this.#whenIdle?.();
  }

  readonly overloaded = (): StoreError => {
    const message = `${this.#overload.message}. Calls that would wait too long follow onStoreError.`;
    warnOnce(this.warned, 'HEADGATE_OVERLOADED', message);
    return this.#overload;
  };

  startAllowanceMs(): number {
    return this.#wasEverUp ? this.timeoutMs : Math.max(this.timeoutMs, FIRST_CONNECTION_MS);
  }

  stateChanged(): void {
    if (this.closed) return;
    const states = [...this.#channels.values()].map(({ health }) => health.state);
    const outage = states.find((state) => 'error' in state)?.error;
    const wasDown = this.#isDown;
    this.#isDown = outage !== undefined;
    this.#wasEverUp ||= states.some(({ name }) => name === 'up');
    if (this.#isDown !== wasDown) this.options.healthChanged(outage);
    if (!outage) this.#whenUp?.();
  }

  #add(operation: Operation): void {
    const { script, subjectKey } = operation;
    const costlyName = operation.isUrgent ? undefined : this.#costly.find(operation.targets);
    const group = costlyName ?? this.layout.groupOf(subjectKey);
    const injectedNow = this.options.injectedClock?.();
    if (this.#outbox.join(operation, group, injectedNow)) return;
    const slot = typeof group === 'number' ? Math.max(0, group) : this.#slotOf(subjectKey);
    const route = { script, group, slot, subjectKey, isCostly: costlyName !== undefined, injectedNow };
    const batch =
      operation instanceof PendingCall ? new DecisionBatch(this, route) : new CommandBatch(this, route);
    this.#outbox.start(batch, operation, this.awaited <= 1);
  }

  #slotOf(subjectKey: string): number {
    return this.transport.topology?.slotOf(subjectKey) ?? 0;
  }

  #channelFor(subjectKey: string): Channel {
    return this.#channelOf(this.#slotOf(subjectKey));
  }

  #channelOf(slot: number): Channel {
    const node = this.transport.topology?.nodeOf(slot) ?? '';
    let channel = this.#channels.get(node);
    if (!channel) this.#channels.set(node, (channel = new Channel(this, node)));
    return channel;
  }
}
