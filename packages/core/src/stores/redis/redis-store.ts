import { invalid, StoreError } from '../../errors';
import { parseClock } from '../../values/clock';
import { type Duration, parseDuration } from '../../values/duration';
import { checkOptions } from '../../values/options';
import { warn } from '../../warn';
import { Backend, type Command, type Store } from '../backend';
import { PEEK, type Step } from '../step';
import { Backlog } from './backlog';
import { Batch, type BatchContext } from './batch';
import { Connection, type RedisClient } from './client';
import { Lane, type LaneContext } from './lane';
import { RefusalMemory } from './refusal-memory';
import { type Operation, Question } from './request';
import { Script } from './script';
import { Topology } from './topology';

const FIRST_CONNECTION_MS = 2000;
const BACKLOG_RETRY_MS = 100;
const MAX_PREFIX_BYTES = 40;

/** The options of {@link redisStore}. */
export interface RedisStoreOptions {
  /** Starts every key; at most 40 bytes, with no braces. Default: `'hg'`. */
  prefix?: string;
  /** How long a call waits on a silent Redis. The first connection gets at least 2 s. Default: 250 ms. */
  timeout?: Duration;
  /** Replaces Redis's clock, for tests. Returns epoch milliseconds. */
  now?: () => number;
}

/**
 * Keeps state in Redis, shared by all processes. Pass a node-redis client, which you connect and close, or a
 * URL, from which the store makes a client of its own.
 */
export function redisStore(clientOrUrl: RedisClient | string, options: RedisStoreOptions = {}): Store {
  checkOptions('redisStore()', options, ['prefix', 'timeout', 'now']);
  const { prefix = 'hg', timeout = '250ms' } = options;
  if (
    typeof prefix !== 'string' ||
    !/^[^{}]+$/.test(prefix) ||
    Buffer.byteLength(prefix) > MAX_PREFIX_BYTES
  ) {
    throw invalid(
      'prefix',
      prefix,
      `Use text of 1 to ${MAX_PREFIX_BYTES} bytes with no braces, such as 'myapp'.`,
    );
  }
  const timeoutMs = parseDuration('timeout', timeout);
  const clock = parseClock(options.now);
  return new RedisStore(new Connection(clientOrUrl), prefix, timeoutMs, clock);
}

/** Gathers each turn's operations into batches, and hands them to the lane of their node. */
class RedisStore extends Backend {
  readonly shared = true;
  readonly #context: BatchContext & LaneContext;
  readonly #lanes = new Map<string, Lane>();
  /** This turn's batches, and by slot the one that is being filled. */
  readonly #gathered: Batch[] = [];
  #filling = new Map<number, Batch>();
  #down = false;
  #everReady = false;
  #warnedOfKey = false;
  #backlogTimer: NodeJS.Timeout | undefined;
  #closing: Promise<void> | undefined;
  #closedError: StoreError | undefined;

  constructor(connection: Connection, prefix: string, timeoutMs: number, clock: (() => number) | undefined) {
    super(clock);
    this.#context = {
      store: this,
      connection,
      timeoutMs,
      topology: new Topology(connection.client),
      script: new Script(prefix),
      backlog: new Backlog(),
      refusals: new RefusalMemory(clock),
      startAllowanceMs: () => (this.#everReady ? timeoutMs : Math.max(timeoutMs, FIRST_CONNECTION_MS)),
      healthChanged: () => this.#healthChanged(),
      batchEnded: () => this.#retryBacklogSoon(),
      keyFailed: (error, tag) => this.#keyFailed(error, tag),
      route: (batch) => this.#gather(batch),
    };
  }

  partition(steps: readonly Step[]): Step[][] | undefined {
    const { topology } = this.#context;
    if (!topology.isCluster || steps.every(({ tag }) => tag === steps[0].tag)) return undefined;
    const groups = new Map<number, Step[]>();
    for (const step of steps) {
      const slot = topology.slotOf(step.tag);
      groups.set(slot, [...(groups.get(slot) ?? []), step]);
    }
    return [...groups.values()];
  }

  decide(steps: readonly Step[], mode: number): Promise<void> | undefined {
    const slot = this.#context.topology.slotOf(steps[0].tag);
    const outage = this.#outageAt(slot);
    if (outage) for (const step of steps) step.error = outage;
    if (outage || (mode !== PEEK && this.#context.refusals.recall(steps))) return undefined;
    return this.#add(slot, new Question(steps, mode));
  }

  submit(command: Command): void {
    const slot = this.#context.topology.slotOf(command.step.tag);
    const outage = this.#outageAt(slot);
    if (outage) {
      command.failed(outage);
      if (command.delivery === 'once' || command.delivery === 'repeatable')
        this.#context.backlog.add(command);
    } else {
      void this.#add(slot, command);
      this.#context.refusals.commandStarted(command);
    }
  }

  override close(): Promise<void> {
    return (this.#closing ??= this.#close());
  }

  /** What was asked before the close is still answered, or fails by its deadline. */
  async #close(): Promise<void> {
    await super.close();
    this.#submitBacklog();
    this.#closedError = new StoreError('The store is closed');
    const lanes = [...this.#lanes.values()];
    await Promise.all(
      [...this.#gathered, ...lanes.flatMap((lane) => lane.pending)].map((batch) => batch.done),
    );
    clearTimeout(this.#backlogTimer);
    for (const lane of this.#lanes.values()) lane.close(this.#closedError);
    this.#context.connection.close();
  }

  #outageAt(slot: number): StoreError | undefined {
    return this.#closedError ?? (this.#down ? this.#laneOf(slot).outage : undefined);
  }

  #laneOf(slot: number): Lane {
    const node = this.#context.topology.nodeOf(slot);
    let lane = this.#lanes.get(node);
    if (!lane) this.#lanes.set(node, (lane = new Lane(this.#context, node)));
    return lane;
  }

  #add(slot: number, operation: Operation): Promise<void> {
    const now = this.injectedClock?.();
    let batch = this.#filling.get(slot);
    if (!batch || batch.full || batch.now !== now) {
      this.#filling.set(slot, (batch = new Batch(this.#context, slot, now)));
      this.#gather(batch);
    }
    batch.add(operation);
    return batch.done;
  }

  #gather(batch: Batch): void {
    if (this.#gathered.push(batch) === 1) setImmediate(this.#flush);
  }

  readonly #flush = (): void => {
    // A new map, because a cleared one links its old tables in a chain that keeps their batches alive.
    this.#filling = new Map();
    for (const batch of this.#gathered.splice(0)) this.#laneOf(batch.slot).enqueue(batch);
    for (const lane of this.#lanes.values()) lane.flush();
  };

  #healthChanged(): void {
    const lanes = [...this.#lanes.values()];
    const outage = lanes.map((lane) => lane.outage ?? lane.scriptRefusal).find(Boolean);
    const changed = this.#down !== (outage !== undefined);
    this.#down = outage !== undefined;
    this.#everReady ||= lanes.some((lane) => lane.ready);
    this.#submitBacklog();
    if (!changed || this.closed) return;
    if (!outage) this.emit('up');
    else if (this.listeners.down.length > 0) this.emit('down', outage);
    else warn(`${outage.message}. Rules follow onStoreError until it is back.`);
  }

  /** Commands for a node that is still down return to the backlog. */
  #submitBacklog(): void {
    for (const command of this.#context.backlog.takeAll()) this.submit(command);
  }

  #retryBacklogSoon(): void {
    if (this.#context.backlog.isEmpty || this.#closedError) return;
    this.#backlogTimer ??= setTimeout(() => {
      this.#backlogTimer = undefined;
      this.#submitBacklog();
    }, BACKLOG_RETRY_MS).unref();
  }

  #keyFailed(error: StoreError, tag: string): void {
    if (this.#warnedOfKey) return;
    this.#warnedOfKey = true;
    warn(
      `${error.message}. Look among the keys that contain {${tag}}; calls that use it follow onStoreError.`,
    );
  }
}
