import { Emitter } from '../emitter';
import { invalid, type StoreError } from '../errors';
import { keyText } from '../values/key-text';
import type { Step } from './step';

/** The events of a store, each once per outage. */
export interface StoreEvents {
  /** Redis, or a node of the cluster, stopped answering. With no listener this is a process warning. */
  down: [error: StoreError];
  /** Redis decides again. */
  up: [];
}

/** Where limiters keep their state: the result of `memoryStore()` or `redisStore()`. */
export interface Store {
  /** Calls `listener` on each such event. */
  on<Name extends keyof StoreEvents>(name: Name, listener: (...args: StoreEvents[Name]) => void): this;
  /** Stops calling `listener`. */
  off<Name extends keyof StoreEvents>(name: Name, listener: (...args: StoreEvents[Name]) => void): this;
  /** Ends the store's timers and its own client, never one that was passed in. */
  close(): Promise<void>;
}

/**
 * What becomes of a command in an outage. `read` and `write` fail. `once` waits for the outage to end, unless
 * it may have run already; `repeatable` waits even then.
 */
export type Delivery = 'read' | 'write' | 'once' | 'repeatable';

/** An operation on one rule's state outside a decision: one of its algorithm's commands, `block` or `reset`. */
export interface Command {
  readonly step: Step;
  readonly verb: string;
  readonly args: readonly unknown[];
  readonly delivery: Delivery;
  /** For a command that waits out an outage this follows `failed`, with undefined if it was given up. */
  done(result: unknown): void;
  failed(error: StoreError): void;
}

/** What limiters need of a store. It knows no algorithm. */
export abstract class Backend extends Emitter<StoreEvents> implements Store {
  /** Whether other processes see the state, so that its owners need names. */
  abstract readonly shared: boolean;
  closed = false;
  /** Called when the store closes. */
  readonly closeHooks = new Set<() => void>();

  constructor(
    /** The clock that replaces the store's own, if any. */
    readonly injectedClock: (() => number) | undefined,
  ) {
    super(['down', 'up']);
  }

  /**
   * Checks every step and, by `mode`, commits all or none. Each step gets its answer or an `error`: at once if
   * the result is undefined, else by the time it resolves.
   */
  abstract decide(steps: readonly Step[], mode: number): Promise<void> | undefined;

  abstract submit(command: Command): void;

  /** The groups in which the steps must be decided, or undefined if they can all be decided at once. */
  abstract partition(steps: readonly Step[]): Step[][] | undefined;

  clock(): number {
    return this.injectedClock ? this.injectedClock() : Date.now();
  }

  /** Rejects with StoreError in an outage. */
  run(
    step: Step,
    verb: string,
    args: readonly unknown[],
    delivery: 'read' | 'write' = 'write',
  ): Promise<unknown> {
    return new Promise((done, failed) => this.submit({ step, verb, args, delivery, done, failed }));
  }

  /** Gives back all that a step took. Resolves when that is done, or left for the end of an outage. */
  undo(step: Step): Promise<unknown> {
    const args = [step.receipt, step.origin?.decidedAt, step.cost, 0];
    const delivery = step.rule.kind === 'permits' || step.rule.kind === 'breaker' ? 'repeatable' : 'once';
    return new Promise((done) => this.submit({ step, verb: 'refund', args, delivery, done, failed: done }));
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const hook of this.closeHooks) hook();
    this.closeHooks.clear();
  }
}

/** Gives back what the steps of an allowed call took. */
export function undoAll(steps: readonly Step[]): Promise<unknown> {
  return Promise.all(steps.filter((step) => step.tookCost).map((step) => step.origin?.store.undo(step)));
}

export function parseStore(value: unknown): Backend {
  if (value instanceof Backend) return value;
  throw invalid('store', value, "Pass the result of Headgate's memoryStore() or redisStore(clientOrUrl).");
}

/** A space starts with the version of its stored format and a letter for its kind of owner. */
const SPACE_MARKS = { limiter: '1', shadow: '1s', packs: '1p' };
let nameless = 0;

/** The part of a key that names its owner. Owners with equal names share it; one without a name has its own. */
export function spaceName(owner: keyof typeof SPACE_MARKS, name: unknown, store: Backend): string {
  if (name === undefined && !store.shared) return `*${++nameless}`;
  if (typeof name !== 'string' || name === '') {
    throw invalid(
      'name',
      name,
      "Give a name such as 'api'. With Redis one is required: equal names share their state.",
    );
  }
  return `${SPACE_MARKS[owner]}:${keyText(name)}`;
}
