import { randomBytes } from 'node:crypto';
import { StoreError } from '../../../errors';
import type { Source } from '../../../model/answer';
import { KEPT_REPLIES } from '../../../model/upkeep';
import { warnOnce, type Warned } from '../../../warn';
import { REPLY_HEADER_SIZE } from '../constants';
import type { Script } from '../scripts/generate';
import type { Operation } from './operation';
import { isNumber, readReply, UnexpectedReply } from './reply';

/** A full batch takes about half a millisecond of Redis's time, and the cost of the call itself no longer shows. */
const MAX_OPERATIONS = 128;
const MAX_WEIGHT = 256;

const PROCESS_ID = randomBytes(9).toString('base64url');
let callsWithIds = 0;

/** Operations can share a script call only if they are in the same group. */
export type Group = number | string;

/** What a batch needs from its store. */
export interface BatchContext {
  readonly prefix: string;
  readonly warned: Warned;
}

/** Where and how a batch travels. */
export interface Route {
  readonly script: Script;
  readonly group: Group;
  readonly slot: number;
  /** A subject in the group. */
  readonly subjectKey: string;
  /** Whether it is for an account that has shown itself to be costly. */
  readonly isCostly: boolean;
  /** The injected clock's reading, which all the operations share. */
  readonly injectedNow: number | undefined;
}

/** The keys and the request for a script's body. */
export type Request = Readonly<{ keys: string[]; json: string; mustRunOnce: boolean }>;

/** The arguments of one script call. Sending them again is how a lost reply is found. */
export class ScriptCall {
  timesSent = 0;

  constructor(
    readonly keys: string[],
    readonly args: string[],
    /** The key under which Redis keeps the reply, so that a second run only repeats it. Not every call has one. */
    readonly replyKey: string | undefined,
    /** By Redis's clock. After it, the call runs nothing. */
    readonly deadline: number,
    /** By `performance.now()`, when it was first sent. */
    readonly sentAt: number,
  ) {}
}

/** Operations that travel in one call of one script. frame.lua describes the arguments and the reply. */
export abstract class Batch<Op extends Operation = Operation> {
  /** Those that are not known to have run. */
  operations: Op[] = [];
  /** Set from the sending until it is known what ran. Meanwhile nothing but this very call may be sent for them. */
  call: ScriptCall | undefined = undefined;
  /** The number of checks and commands that were put into it. */
  weight = 0;
  /** That of its oldest operation. */
  since = Infinity;
  isUrgent = false;
  /** When Redis first said that its slot is on the move. */
  movingSince: number | undefined = undefined;

  constructor(
    private readonly context: BatchContext,
    readonly route: Route,
  ) {}

  get isFull(): boolean {
    return this.operations.length >= MAX_OPERATIONS || this.weight >= MAX_WEIGHT;
  }

  /** Whether it should leave without waiting for the end of the turn. */
  get isReady(): boolean {
    return this.isFull;
  }

  get isAwaited(): boolean {
    return this.operations.some(({ state }) => state === 'awaited');
  }

  /** Whether it has to be sent: to run an operation, or to find out whether something must be undone. */
  get isWanted(): boolean {
    return this.call?.replyKey !== undefined || this.operations.some(({ isWanted }) => isWanted);
  }

  add(operation: Op): void {
    this.operations.push(operation);
    this.weight += operation.targets.length || 1;
    this.since = Math.min(this.since, operation.since);
    this.isUrgent ||= operation.isUrgent;
  }

  /** Makes the call for the operations that are still wanted. The first two times are by Redis's clock. */
  encode(serverNow: number, deadline: number, sentAt: number): ScriptCall {
    const { injectedNow, subjectKey } = this.route;
    this.operations = this.operations.filter(({ isWanted }) => isWanted);
    const { keys, json, mustRunOnce } = this.request(injectedNow ?? serverNow);
    const args = [`${deadline}`, json];
    if (injectedNow !== undefined || mustRunOnce) args.push(`${injectedNow ?? ''}`);
    if (!mustRunOnce) return new ScriptCall(keys, args, undefined, deadline, sentAt);
    const id = `${PROCESS_ID}${(++callsWithIds).toString(36)}`;
    const replyKey = `${this.context.prefix}:${KEPT_REPLIES}{${subjectKey}}${id}`;
    return new ScriptCall([...keys, replyKey], [...args, id], replyKey, deadline, sentAt);
  }

  /** Reads a reply to its call, and throws if that is not one which the script can have given. */
  verify(raw: unknown): unknown[] {
    const reply = this.expand(readReply(raw));
    const size = this.resultSize;
    const count = Math.floor((reply.length - REPLY_HEADER_SIZE) / size);
    const rest = (reply.length - REPLY_HEADER_SIZE) % size;
    const fits = isNumber(reply[0]) && isNumber(reply[1]) && count <= this.operations.length;
    if (fits && rest <= Math.min(count, 1) && this.areResults(reply, reply.length - rest)) return reply;
    throw new UnexpectedReply();
  }

  /** Hands out the results in a verified reply. Returns the operations that ran, and whether the last was costly. */
  accept(reply: readonly unknown[]): { ran: Op[]; wasCostly: boolean } {
    const { deadline, sentAt } = this.call!;
    const source: Source = { by: 'store', decidedAt: deadline - (reply[1] as number), sentAt };
    const size = this.resultSize;
    const ran = this.operations.splice(0, Math.floor((reply.length - REPLY_HEADER_SIZE) / size));
    let at = REPLY_HEADER_SIZE;
    this.call = undefined;
    for (const operation of ran) {
      const value = reply[at];
      if (Array.isArray(value) && value.length === 1) this.#keyFailed(operation, value[0]);
      else this.deliver(operation, reply, at, source);
      at += size;
    }
    return { ran, wasCostly: at < reply.length };
  }

  /** Lets the callers go on without Redis, as `Operation.stopWaiting` does. */
  stopWaiting(error: StoreError, isHiccup = false): void {
    for (const operation of this.operations) operation.stopWaiting(error, isHiccup);
  }

  /** The number of values in a reply for each operation. */
  protected abstract get resultSize(): number;

  protected abstract request(now: number): Request;

  /** The reply with one result for each operation, if the script has a shorter way to give several. */
  protected expand(reply: unknown[]): unknown[] {
    return reply;
  }

  /** Whether the values of a reply, from its header up to `end`, have the right types. */
  protected abstract areResults(reply: readonly unknown[], end: number): boolean;

  protected abstract deliver(operation: Op, reply: readonly unknown[], at: number, source: Source): void;

  #keyFailed(operation: Op, message: unknown): void {
    const error = new StoreError(`Redis failed on one of the keys: ${message}`);
    warnOnce(
      this.context.warned,
      'HEADGATE_FOREIGN_VALUE',
      `${error.message}. Look among the keys that contain {${operation.subjectKey}}; calls that use it follow onStoreError.`,
    );
    operation.fail(error);
  }
}
