import { randomBytes } from 'node:crypto';
import { StoreError } from '../../../errors';
import type { Source } from '../../../model/answer';
import { REPLY_HEADER_SIZE } from '../constants';
import type { Script } from '../scripts/generate';
import { isNumber, readReply, UnexpectedReply } from './reply';

/** A full batch takes about half a millisecond of Redis's time, and the cost of the call itself no longer shows. */
const MAX_OPERATIONS = 128;
const MAX_WEIGHT = 256;

const PROCESS_ID = randomBytes(9).toString('base64url');
let batchesWithIds = 0;

/** Operations can share a script call only if they are in the same group. */
export type Group = number | string;

/** A call or a command on its way to Redis. */
export interface Operation {
  /** Its checks, or the one that a command is for. */
  readonly checks: readonly { readonly subjectKey: string }[];
  /** When it was asked, by the store's `RunningClock`. */
  readonly since: number;
  /** Whether it goes ahead of a queue. */
  readonly isUrgent: boolean;
}

/** What a batch needs from its store. */
export interface BatchContext {
  readonly prefix: string;
  /** Told of an operation that failed although Redis is up, and of the subject that it was for. */
  keyFailed(error: StoreError, subjectKey: string): void;
  /** Takes an operation that Redis has not answered, and whose caller is still waiting. */
  unanswered(operation: Operation, error: StoreError): void;
  /** Told once for each batch, when none of its operations waits for it any more. */
  finished(batch: Batch): void;
}

/** Where and how a batch travels. */
export interface Route {
  readonly script: Script;
  readonly group: Group;
  readonly slot: number;
  /** Whether it is for an account that has shown itself to be costly. */
  readonly isCostly: boolean;
  /** The injected clock's reading, which all the operations share. */
  readonly injectedNow: number | undefined;
}

/** The keys and the request for a script's body. */
export type Request = Readonly<{ keys: string[]; json: string; mustRunOnce: boolean }>;

/** The arguments of one script call. `replyKey` is set if running it again only repeats its reply. */
export type ScriptCall = Readonly<{ keys: string[]; args: string[]; replyKey: string | undefined }>;

/** Operations that travel in one call of one script. frame.lua describes the arguments and the reply. */
export abstract class Batch<Op extends Operation = Operation> {
  /** True once the callers have stopped waiting for it. What a later reply shows to have been taken is given back. */
  abandoned = false;
  /** The number of checks and commands. */
  weight = 0;
  /** That of its oldest operation. */
  since = Infinity;
  isUrgent = false;
  /** The operation after which the script last stopped because it was costly, if it did. */
  costlyOperation: Op | undefined = undefined;
  readonly operations: Op[] = [];
  /** The first operation that has not run. */
  protected next = 0;
  private serial = 0;

  constructor(
    protected readonly context: BatchContext,
    readonly route: Route,
  ) {}

  get isFull(): boolean {
    return this.operations.length >= MAX_OPERATIONS || this.weight >= MAX_WEIGHT;
  }

  /** Whether it should leave without waiting for the end of the turn. */
  get isReady(): boolean {
    return this.isFull;
  }

  get isFinished(): boolean {
    return this.next === this.operations.length;
  }

  /** A subject in the batch's group. */
  get subjectKey(): string {
    return this.operations[0].checks[0].subjectKey;
  }

  add(operation: Op): void {
    this.operations.push(operation);
    this.weight += operation.checks.length;
    this.since = Math.min(this.since, operation.since);
    this.isUrgent ||= operation.isUrgent;
  }

  /** The call for the operations that have not run. Both times are by Redis's clock. */
  encode(serverNow: number, deadline: number): ScriptCall {
    const { injectedNow } = this.route;
    const { keys, json, mustRunOnce } = this.request(injectedNow ?? serverNow);
    const args = [`${deadline}`, json];
    if (injectedNow !== undefined || mustRunOnce) args.push(`${injectedNow ?? ''}`);
    if (!mustRunOnce) return { keys, args, replyKey: undefined };
    const id = `${PROCESS_ID}${(this.serial ||= ++batchesWithIds).toString(36)}.${this.next}`;
    const replyKey = `${this.context.prefix}:reply{${this.subjectKey}}${id}`;
    return { keys: [...keys, replyKey], args: [...args, id], replyKey };
  }

  /** Reads a reply to the latest call, and throws if it is not one that the script can have given. */
  verify(raw: unknown): unknown[] {
    const reply = this.expand(readReply(raw));
    const size = this.resultSize;
    const count = Math.floor((reply.length - REPLY_HEADER_SIZE) / size);
    const rest = (reply.length - REPLY_HEADER_SIZE) % size;
    const fits = isNumber(reply[0]) && isNumber(reply[1]) && count <= this.operations.length - this.next;
    if (fits && rest <= Math.min(count, 1) && this.areResults(reply, reply.length - rest)) return reply;
    throw new UnexpectedReply();
  }

  /** Hands out the results in a verified reply, and returns how many operations they were for. */
  accept(reply: readonly unknown[], source: Source, cameAt: number): number {
    const first = this.next;
    const size = this.resultSize;
    let at = REPLY_HEADER_SIZE;
    for (; at + size <= reply.length; at += size) {
      const operation = this.operations[this.next++];
      const value = reply[at];
      if (Array.isArray(value) && value.length === 1) this.#keyFailed(operation, value[0]);
      else this.deliver(operation, reply, at, source, cameAt);
    }
    this.costlyOperation = at < reply.length ? this.operations[this.next - 1] : undefined;
    if (this.isFinished && !this.abandoned) this.context.finished(this);
    return this.next - first;
  }

  /** Ends a batch of which nothing is on its way, and returns the operations that have not run. */
  dissolve(): Op[] {
    this.abandoned = true;
    this.context.finished(this);
    return this.operations.slice(this.next);
  }

  /** Stops waiting for Redis. Follow it with `conclude`. */
  abandon(error: StoreError): void {
    if (this.abandoned) return;
    this.abandoned = true;
    for (const operation of this.operations.slice(this.next)) this.context.unanswered(operation, error);
    this.context.finished(this);
  }

  /** Says whether the operations without a result are known not to have run. It ends an abandoned batch. */
  abstract conclude(knownNotToHaveRun: boolean): void;

  /** The number of values in a reply for each operation. */
  protected abstract get resultSize(): number;

  protected abstract request(now: number): Request;

  /** The reply with one result for each operation, if the script has a shorter way to give several. */
  protected expand(reply: unknown[]): unknown[] {
    return reply;
  }

  /** Whether the values of a reply, from its header up to `end`, have the right types. */
  protected abstract areResults(reply: readonly unknown[], end: number): boolean;

  protected abstract deliver(
    operation: Op,
    reply: readonly unknown[],
    at: number,
    source: Source,
    cameAt: number,
  ): void;

  protected abstract reject(operation: Op, error: StoreError): void;

  #keyFailed(operation: Op, message: unknown): void {
    const error = new StoreError(`Redis failed on one of the keys: ${message}`);
    this.context.keyFailed(error, operation.checks[0].subjectKey);
    this.reject(operation, error);
  }
}
