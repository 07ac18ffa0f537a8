import { COMMIT } from '../../../constants';
import type { StoreError } from '../../../errors';
import { allPass, Answer, type Answers, exactOrEndless, refusalOf, type Source } from '../../../model/answer';
import { undo } from '../../../model/charge';
import { type Check, type Checks, sameCall } from '../../../model/check';
import type { MaybePromise } from '../../../values/maybe-promise';
import { ANSWER_SIZE, REPLY_HEADER_SIZE } from '../constants';
import type { Script } from '../scripts/generate';
import { Batch, type Request } from './batch';
import type { CallShape } from './call-shape';
import { Operation, type Patience } from './operation';
import { isNumber, UnexpectedReply } from './reply';

/** Turns what became of a call into the answers that its caller gets. */
export interface CallListener {
  answered(call: PendingCall, answers: Answers): MaybePromise<Answers>;
  unanswered(call: PendingCall, error: StoreError): Answers;
}

/** A call that waits for Redis. */
export class PendingCall extends Operation {
  constructor(
    readonly targets: Checks,
    readonly shape: CallShape,
    readonly patience: Patience,
    private readonly listener: CallListener,
    private readonly resolve: (answers: MaybePromise<Answers>) => void,
  ) {
    super();
  }

  get subjectKey(): string {
    return this.targets[0].subjectKey;
  }

  get script(): Script {
    return this.shape.script;
  }

  get isUrgent(): boolean {
    return false;
  }

  complete(answers: Answers): void {
    const { state, shape } = this;
    this.moveTo('done');
    if (state === 'awaited') this.resolve(this.listener.answered(this, answers));
    else if (shape.mode & COMMIT && allPass(answers)) void undo(answers);
  }

  /** Has the caller wait for other operations in place of this one, which has not run. */
  handOver(answers: Promise<Answers>): void {
    this.moveTo('done');
    this.resolve(answers);
  }

  protected tellFailed(error: StoreError): void {
    this.resolve(this.listener.unanswered(this, error));
  }
}

/** Calls under one list of rules. decide.lua describes the request and the results. */
export class DecisionBatch extends Batch<PendingCall> {
  #hasRepeats = false;

  /** Full batches for packs keep Redis busier if they wait for the end of the turn, by about a fifth. */
  override get isReady(): boolean {
    return this.isFull && !this.operations[0].targets.some(({ rule }) => rule.definition.ledger);
  }

  protected get resultSize(): number {
    return this.operations[0].targets.length * ANSWER_SIZE;
  }

  protected request(now: number): Request {
    const calls = this.operations;
    if (calls.length === 1) return calls[0].shape.requestFor(calls[0].targets, now);
    const keys: string[] = [];
    const ownKeys: string[] = [];
    let runs = '';
    let mustRunOnce = false;
    for (let at = 0; at < calls.length;) {
      // A run is either one subject that repeats its call, or subjects with one call each.
      const { shape } = calls[at];
      const repeats = this.#repeatsAt(at);
      const subjects: Checks[] = [];
      do {
        shape.addKeys(calls[at].targets, keys, ownKeys);
        subjects.push(calls[at].targets);
        at += repeats;
      } while (repeats === 1 && at < calls.length && calls[at].shape === shape && this.#repeatsAt(at) === 1);
      runs += `${runs && ','}${shape.run(subjects, repeats, now)}`;
      this.#hasRepeats ||= repeats > 1;
      mustRunOnce ||= shape.mustRunOnce;
    }
    for (const key of ownKeys) keys.push(key);
    return { keys, json: `[${runs}]`, mustRunOnce };
  }

  /** How many calls from that place on can be charged as one. */
  #repeatsAt(first: number): number {
    const calls = this.operations;
    const { shape, targets: checks } = calls[first];
    if (!shape.merges) return 1;
    let end = first + 1;
    while (end < calls.length && calls[end].shape === shape && sameCall(calls[end].targets, checks)) end++;
    return end - first;
  }

  protected override expand(reply: unknown[]): unknown[] {
    if (!this.#hasRepeats) return reply;
    const size = this.resultSize;
    const expanded = reply.slice(0, REPLY_HEADER_SIZE);
    let at = REPLY_HEADER_SIZE;
    for (let place = 0; place < this.operations.length && at + size <= reply.length; at += size) {
      const { shape, targets: checks } = this.operations[place];
      const isCounted = shape.merges && isNumber(reply[at]) && (reply[at] as number) < 0;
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
      return list.every(isNumber) && (list.length === 2 || (list.length === 5 && list[2] !== 0));
    return (reply[at - ((at - REPLY_HEADER_SIZE) % this.resultSize)] as unknown[]).length === 1;
  }

  protected deliver(call: PendingCall, reply: readonly unknown[], at: number, source: Source): void {
    call.complete(call.targets.map((check, i) => readAnswer(check, source, reply, at + i * ANSWER_SIZE)));
  }
}

function readAnswer(check: Check, source: Source, reply: readonly unknown[], at: number): Answer {
  const first = reply[at] as number | number[];
  const resetMs = exactOrEndless(reply[at + 1] as number);
  const receipt = reply[at + 2];
  if (typeof first === 'number')
    return new Answer(check, source, { remaining: first, resetMs }, undefined, receipt);
  const [remaining, extra, waitMs, block, blockMs] = first;
  const { extraField } = check.rule.algorithm;
  const standing = extraField
    ? { remaining: exactOrEndless(remaining), resetMs, [extraField]: exactOrEndless(extra) }
    : { remaining, resetMs };
  const refusal = waitMs === undefined ? undefined : refusalOf(exactOrEndless(waitMs), block, blockMs);
  return new Answer(check, source, standing, refusal, receipt);
}
