import { randomBytes } from 'node:crypto';
import type { StoreError } from '../../errors';
import { type Command, undoAll } from '../backend';
import { allPass, COMMIT } from '../step';
import type { Backlog } from './backlog';
import type { RefusalMemory } from './refusal-memory';
import type { Reply } from './reply';
import { type Operation, Question, Request, type ScriptCall } from './request';
import type { Script } from './script';

/** About half a millisecond of Redis's time, at which the cost of the call itself no longer shows. */
const MAX_OPERATIONS = 128;
const MAX_STEPS = 256;

const PROCESS_ID = randomBytes(9).toString('base64url');
let batches = 0;

function tagOf(operation: Operation): string {
  return (operation instanceof Question ? operation.steps[0] : operation.step).tag;
}

/** What a batch needs from its store. */
export interface BatchContext {
  readonly script: Script;
  readonly backlog: Backlog;
  readonly refusals: RefusalMemory;
  /** Told of an operation that failed although Redis is up, and of the subject that it was for. */
  keyFailed(error: StoreError, tag: string): void;
}

/** Operations that travel in one script call, and what becomes of each when it is answered or not. */
export class Batch {
  /** Resolves when every operation has been answered or has failed. */
  readonly done: Promise<void>;
  /** True once the callers have been told of a failure. A reply that still comes is undone. */
  abandoned = false;
  steps = 0;
  readonly #serial = ++batches;
  readonly #operations: Operation[] = [];
  /** The first operation that has not run. */
  #next = 0;
  #resolve!: () => void;

  constructor(
    private readonly context: BatchContext,
    readonly slot: number,
    /** The injected clock's reading, which all the operations share. */
    readonly now: number | undefined,
  ) {
    this.done = new Promise((resolve) => (this.#resolve = resolve));
  }

  get full(): boolean {
    return this.#operations.length >= MAX_OPERATIONS || this.steps >= MAX_STEPS;
  }

  get finished(): boolean {
    return this.#next === this.#operations.length;
  }

  /** A subject in the batch's slot. */
  get tag(): string {
    return tagOf(this.#operations[0]);
  }

  add(operation: Operation): void {
    this.#operations.push(operation);
    this.steps += operation instanceof Question ? operation.steps.length : 1;
  }

  /** The call for the operations that have not run. Both times are by Redis's clock. */
  encode(serverNow: number, deadline: number): ScriptCall {
    const { script } = this.context;
    const request = new Request(script, this.now ?? serverNow);
    for (let index = this.#next; index < this.#operations.length; index++)
      request.add(this.#operations[index]);
    const id = request.mustRunOnce && `${PROCESS_ID}${this.#serial.toString(36)}.${this.#next}`;
    const once = id ? { id, key: `${script.keyHead('reply')}${this.tag}}${id}` } : undefined;
    return request.finish(deadline, this.now !== undefined, once);
  }

  accept(reply: Reply): void {
    const first = this.#next;
    this.#next += reply.count;
    for (let index = 0; index < reply.count; index++) {
      const operation = this.#operations[first + index];
      const error = reply.failure(index);
      if (error) this.context.keyFailed(error, tagOf(operation));
      if (operation instanceof Question) this.#answer(operation, reply, error);
      else this.#complete(operation, reply.nextResult(), error);
    }
    if (this.finished) this.#resolve();
  }

  /** Tells the callers of the operations that have not run. Follow with `accept` or `giveUp`. */
  abandon(error: StoreError): void {
    if (this.abandoned) return;
    this.abandoned = true;
    for (const operation of this.#operations.slice(this.#next)) {
      if (operation instanceof Question) {
        for (const step of operation.steps) step.error = error;
        continue;
      }
      this.context.refusals.commandEnded(operation);
      operation.failed(error);
      if (operation.delivery === 'repeatable') this.context.backlog.add(operation);
    }
    this.#resolve();
  }

  /** No further reply will come for an abandoned batch. `mayHaveRun` is true if one may have been lost. */
  giveUp(mayHaveRun: boolean): void {
    for (const operation of this.#operations.slice(this.#next)) {
      if (operation instanceof Question || operation.delivery !== 'once') continue;
      if (mayHaveRun) operation.done(undefined);
      else this.context.backlog.add(operation);
    }
  }

  #answer({ steps, mode }: Question, reply: Reply, error: StoreError | undefined): void {
    if (error) {
      reply.skipSteps(steps.length);
      if (!this.abandoned) for (const step of steps) step.error = error;
    } else if (this.abandoned) {
      const late = steps.map((step) => step.again());
      for (const step of late) reply.fillStep(step);
      if (mode & COMMIT && allPass(late)) void undoAll(late);
    } else {
      for (const step of steps) reply.fillStep(step);
      this.context.refusals.answered(steps, mode);
    }
  }

  #complete(command: Command, result: unknown, error: StoreError | undefined): void {
    if (!this.abandoned) this.context.refusals.commandEnded(command);
    if (error) command.failed(error);
    command.done(error ? undefined : result);
  }
}
