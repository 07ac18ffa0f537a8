import { Emitter } from '../emitter';
import { invalidInstance, type StoreError } from '../errors';
import { type Duration, MAX_TIMER_MS, parseDuration } from '../values/duration';
import { Lifetime } from '../values/lifetime';
import { checkOptions } from '../values/options';
import { warn } from '../warn';
import type { Backend } from './backend';
import { CallsUnderWay } from './calls-under-way';

/** The events of a store, each once per outage. */
export interface StoreEvents {
  /** Redis, or a node of the cluster, stopped answering. With no listener this is a process warning. */
  down: [error: StoreError];
  /** Redis decides again. */
  up: [];
}

/** The options of a store's `close`. */
export interface CloseOptions {
  /**
   * How long to wait for calls under way to end, and for a Redis that is away and is owed something. Default: 1 second.
   * A call is under way during `run`, and while it holds a permit. A request is if it has permits, packs, a breaker or a
   * skip option, or once its handler has read `signal`.
   */
  drain?: Duration;
}

/** Where limiters keep their state: the result of `memoryStore()` or `redisStore()`. */
export interface Store {
  /** Calls `listener` on each such event. */
  on<Name extends keyof StoreEvents>(name: Name, listener: (...args: StoreEvents[Name]) => void): this;
  /** Stops calling `listener`. */
  off<Name extends keyof StoreEvents>(name: Name, listener: (...args: StoreEvents[Name]) => void): this;
  /** Sees out the calls under way, then ends the store's timers and its own client, never one that was passed in. */
  close(options?: CloseOptions): Promise<void>;
}

/** What a kind of store supplies. */
interface StoreParts {
  readonly backend: Backend;
  /** Whether other processes see the state, so that its owners need names. */
  readonly shared: boolean;
  /** What starts its keys, if it is shared. */
  readonly prefix?: string;
  /** This process's own clock in epoch milliseconds, or the injected one. */
  clock(): number;
}

/** What users hold as a `Store`. */
export class StoreHandle extends Emitter<StoreEvents> implements Store {
  readonly backend: Backend;
  readonly shared: boolean;
  readonly prefix: string | undefined;
  readonly clock: () => number;
  readonly lifetime = new Lifetime();
  readonly calls = new CallsUnderWay();
  /** Times are by `clock`. `endedAt` is missing while it lasts. */
  latestOutage: { readonly startedAt: number; readonly cause: string; endedAt?: number } | undefined;
  /** Runs once the calls under way have ended, while the backend still takes commands. */
  beforeClose: (() => void) | undefined;
  #closing: Promise<void> | undefined;

  constructor(parts: StoreParts) {
    super(['down', 'up']);
    this.backend = parts.backend;
    this.shared = parts.shared;
    this.clock = parts.clock;
    this.prefix = parts.prefix;
  }

  get isDown(): boolean {
    return this.latestOutage !== undefined && this.latestOutage.endedAt === undefined;
  }

  /** Told the cause when an outage starts, and nothing when it ends. */
  healthChanged(outage: StoreError | undefined): void {
    if (!outage) {
      this.latestOutage!.endedAt = this.clock();
      return this.emit('up');
    }
    this.latestOutage = { startedAt: this.clock(), cause: outage.message };
    if (this.hasListener('down')) this.emit('down', outage);
    else warn(`${outage.message}. Rules follow onStoreError until it is back.`);
  }

  async close(options: CloseOptions = {}): Promise<void> {
    checkOptions('close()', options, ['drain']);
    const drainMs = Math.min(parseDuration('drain', options.drain ?? '1s', 0), MAX_TIMER_MS);
    const drainedAt = performance.now() + drainMs;
    this.lifetime.end();
    return (this.#closing ??= this.calls
      .drain(drainMs)
      .then(this.beforeClose)
      .then(() => this.backend.close(Math.max(0, drainedAt - performance.now()))));
  }
}

export function parseStore(value: unknown): StoreHandle {
  if (value instanceof StoreHandle) return value;
  const fix = "Pass the result of Headgate's memoryStore() or redisStore(clientOrUrl).";
  throw invalidInstance('store', value, 'backend', fix);
}
