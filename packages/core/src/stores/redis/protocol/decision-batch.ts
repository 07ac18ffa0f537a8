import { COMMIT } from '../../../constants';
import type { StoreError } from '../../../errors';
import { allPass, Answer, exactOrEndless, type Source } from '../../../model/answer';
import { cancelAll } from '../../../model/charge';
import { type Check, type Checks, sameCall } from '../../../model/check';
import { Later } from '../../../model/later';
import { type MaybeAnswers, Unanswered } from '../../../model/backend';
import { ANSWER_SIZE, REPLY_HEADER_SIZE } from '../constants';
import { Batch, type Operation, type Request } from './batch';
import { isNumber, UnexpectedReply } from './reply';
import type { Terms } from './terms';

/**
 * A call that waits for Redis. Like all that is held meanwhile, it is made by a class: V8 learns to put the objects
 * of a literal straight into its old generation, and they would keep whole requests alive there.
 */
export class PendingCall extends Later<MaybeAnswers> implements Operation {
  constructor(
    readonly checks: Checks,
    readonly terms: Terms,
    readonly since: number,
  ) {
    super();
  }

  get isUrgent(): boolean {
    return false;
  }

  fail(error: StoreError): void {
    this.resolve(new Unanswered(this.checks, this.terms.mode, error));
  }
}

/** Calls under one list of rules. decide.lua describes the request and the results. */
export class DecisionBatch extends Batch<PendingCall> {
  #hasRepeats = false;

  /** Full batches under a slow rule keep Redis busier if they wait for the end of the turn, by about a fifth. */
  override get isReady(): boolean {
    return this.isFull && !this.operations[0].checks.some(({ rule }) => rule.algorithm.slowsAsStateGrows);
  }

  /** An abandoned call follows its policy or is asked anew, so there is nothing to send again. */
  conclude(): void {}

  protected get resultSize(): number {
    return this.operations[0].checks.length * ANSWER_SIZE;
  }

  protected request(now: number): Request {
    const calls = this.operations;
    if (calls.length === 1) return calls[0].terms.requestFor(calls[0].checks, now);
    const keys: string[] = [];
    const ownKeys: string[] = [];
    let runs = '';
    let mustRunOnce = false;
    for (let at = this.next; at < calls.length;) {
      // A run is either one subject that repeats its call, or subjects with one call each.
      const { terms } = calls[at];
      const repeats = this.#repeatsAt(at);
      let subjects = 0;
      do {
        terms.addKeys(calls[at].checks, keys, ownKeys);
        at += repeats;
        subjects++;
      } while (repeats === 1 && at < calls.length && calls[at].terms === terms && this.#repeatsAt(at) === 1);
      runs += `${runs && ','}${terms.run(subjects, repeats, now)}`;
      this.#hasRepeats ||= repeats > 1;
      mustRunOnce ||= terms.mustRunOnce;
    }
    for (const key of ownKeys) keys.push(key);
    return { keys, json: `[${runs}]`, mustRunOnce };
  }

  /** How many calls from that place on can be charged as one. */
  #repeatsAt(first: number): number {
    const calls = this.operations;
    const { terms, checks } = calls[first];
    if (!terms.merges) return 1;
    let end = first + 1;
    while (end < calls.length && calls[end].terms === terms && sameCall(calls[end].checks, checks)) end++;
    return end - first;
  }

  protected override expand(reply: unknown[]): unknown[] {
    if (!this.#hasRepeats) return reply;
    const size = this.resultSize;
    const expanded = reply.slice(0, REPLY_HEADER_SIZE);
    let at = REPLY_HEADER_SIZE;
    for (let place = this.next; place < this.operations.length && at + size <= reply.length; at += size) {
      const { terms, checks } = this.operations[place];
      const isCounted = terms.merges && isNumber(reply[at]) && (reply[at] as number) < 0;
      const calls = isCounted ? -(reply[at++] as number) : 1;
      if (isCounted && !(calls <= this.#repeatsAt(place) && at + size <= reply.length))
        throw new UnexpectedReply();
      // The results are those of the last call. Each one before it left more.
      for (let later = calls - 1; later >= 0; later--, place++) {
        for (let i = 0, from = at; i < checks.length; i++, from += ANSWER_SIZE) {
          const first = reply[from];
          expanded.push(
            isNumber(first) ? first + later * checks[i].cost : first,
            reply[from + 1],
            reply[from + 2],
          );
        }
      }
    }
    return expanded.concat(reply.slice(at));
  }

  protected areResults(reply: readonly unknown[], end: number): boolean {
    for (let at = REPLY_HEADER_SIZE; at < end; at += ANSWER_SIZE) {
      const first = reply[at];
      if (!isNumber(reply[at + 1]) || !(isNumber(first) || this.#isLongResult(reply, at))) return false;
    }
    return true;
  }

  /** A failure counts only if the first check of its call has it. */
  #isLongResult(reply: readonly unknown[], at: number): boolean {
    const list = reply[at];
    if (!Array.isArray(list)) return false;
    if (list.length !== 1)
      return list.every(isNumber) && (list.length === 2 || (list.length === 5 && list[2] > 0));
    return (reply[at - ((at - REPLY_HEADER_SIZE) % this.resultSize)] as unknown[]).length === 1;
  }

  protected deliver(
    call: PendingCall,
    reply: readonly unknown[],
    at: number,
    source: Source,
    cameAt: number,
  ): void {
    const answers = call.checks.map((check, i) => readAnswer(check, source, reply, at + i * ANSWER_SIZE));
    if (!this.abandoned) call.resolve(answers, cameAt);
    else if (call.terms.mode & COMMIT && allPass(answers)) void cancelAll(answers);
  }

  protected reject(call: PendingCall, error: StoreError): void {
    if (!this.abandoned) call.fail(error);
  }
}

function readAnswer(check: Check, source: Source, reply: readonly unknown[], at: number): Answer {
  const first = reply[at] as number | number[];
  const resetMs = exactOrEndless(reply[at + 1] as number);
  const receipt = reply[at + 2];
  if (typeof first === 'number')
    return new Answer(check, source, { remaining: first, resetMs }, undefined, receipt);
  const [remaining, ruleValue, waitMs, block, blockMs] = first;
  const refusal = waitMs === undefined ? undefined : { waitMs: exactOrEndless(waitMs), block, blockMs };
  return new Answer(check, source, { remaining, resetMs, ruleValue }, refusal, receipt);
}
