import type { Call } from '../../limiter/call';
import { cancelGuardHolds, type Task } from '../../limiter/guard-stage';
import type { Framework } from '../framework';
import { isPromise } from '../../values/maybe-promise';
import { CLIENT_CLOSED_REQUEST, type ResponseEnd, type RuntimeRequest } from '../runtime';
import type { Admission } from './admission';
import type { RequestEnd } from './charging-rules';

/** The reason with which `signal` aborts. Its status tells an error handler that the server is not at fault. */
class HangUpError extends Error {
  override readonly name = 'AbortError';
  readonly status = CLIENT_CLOSED_REQUEST;

  constructor() {
    super('The client hung up');
  }
}

/** Work that ends this soon after a hang-up is taken to have ended because of it. */
const HANG_UP_REACTION_MS = 20;

const BROKEN_PIPE_CODES = ['ERR_STREAM_PREMATURE_CLOSE', 'ERR_STREAM_UNABLE_TO_PIPE', 'ERR_STREAM_DESTROYED'];

/** What a watch needs from the scope of its request. */
export interface WatchedScope<Args extends unknown[]> extends Task {
  readonly framework: Framework<Args>;
  readonly request: RuntimeRequest<Args>;
  readonly admissions: readonly Admission<Args>[];
  /** Whether a limiter has kept the request from its handler, so that the status is not the handler's. */
  readonly keptFromHandler: boolean;
  /** Whether a handler has read a decision's `signal`. */
  readonly signalWasRead: boolean;
  /** Whether the work that writes the body is awaited like the handler. */
  readonly showsItsEnd: boolean;
  abort(reason: unknown): void;
}

/** Follows a request until its response and its work are both over, and then ends the calls of its scope. */
export class RequestWatch<Args extends unknown[]> {
  /** Set once the response is over. */
  private response: ResponseEnd | undefined;
  private hangUp: HangUpError | undefined;
  private hungUpAt: number | undefined;
  private thrown: { readonly status: number; readonly statusBefore: number } | undefined;
  /** How many gates still wait for what they let in. Where the framework does not await handlers, none do. */
  private awaitingGates = 0;
  /** Whether the handler could tell that the response was lost, and so may fail for that reason alone. */
  private feltHangUp = false;
  private hasAnswered = false;
  private isOver = false;
  /** Cancels a wait for a limiter. */
  private waiting: AbortController | undefined;
  private readonly covered = new Set<Call>();
  private readonly deadlines: NodeJS.Timeout[] = [];

  constructor(private readonly scope: WatchedScope<Args>) {}

  start(): void {
    this.scope.request.onResponseOver((end) => this.responseOver(end));
  }

  get clientHasLeft(): boolean {
    return this.response === 'left';
  }

  /** Whether the handler may stop or fail only because its response was lost. */
  get isInterrupted(): boolean {
    return this.hangUp !== undefined && (this.feltHangUp || this.scope.signalWasRead);
  }

  /** Aborts when the response is lost. */
  get hangUpSignal(): AbortSignal {
    this.waiting ??= new AbortController();
    if (this.hangUp) this.waiting.abort(this.hangUp);
    return this.waiting.signal;
  }

  /** Sees to it that the call ends with the request. */
  cover(call: Call): void {
    if (this.covered.has(call)) return;
    this.covered.add(call);
    call.keepOpen();
    if (call.isTimed) this.time(call);
    if (this.hangUp) call.abortSignal(this.hangUp);
    // After a hang-up the gate abandons the request instead.
    if (this.isOver && !this.scope.request.hasHungUp()) void this.endCalls();
  }

  /** Calls `next`, and learns what it can from the result. */
  runHandler(next: () => unknown): unknown {
    const { framework, request } = this.scope;
    if (framework.awaitsHandler(request.args)) return this.awaitHandler(next);
    try {
      const result = next();
      if (isPromise(result)) result.then(undefined, (error) => this.threw(error));
      return result;
    } catch (error) {
      this.threw(error);
      throw error;
    }
  }

  threw(error: unknown): void {
    const { request } = this.scope;
    const stage = request.responseStage();
    if (this.thrown || stage === 'ended') return;
    this.thrown = { status: statusOf(error), statusBefore: request.response.statusCode };
    this.feltHangUp ||= request.hasHungUp() && BROKEN_PIPE_CODES.includes(Object(error).code);
    if (this.response) this.awaitWork();
    // No status can tell of this error, and the framework may leave the response open for good.
    else if (stage === 'begun' && !request.hasHungUp()) void this.responseOver('broken');
  }

  /** Notes that the handler is over, although its response may show no sign of that. */
  answered(): void {
    this.hasAnswered = true;
    if (this.response) this.awaitWork();
  }

  /** Ends every call that is still open, by what is known now. */
  endCalls(): Promise<unknown> {
    this.isOver = true;
    this.deadlines.forEach(clearTimeout);
    this.discountIfEndedByClient();
    const { admissions, keptFromHandler } = this.scope;
    const handler = keptFromHandler ? 'not-run' : this.isInterrupted ? 'interrupted' : 'finished';
    return Promise.all(admissions.map((admission) => this.endCall(admission, handler)));
  }

  /** Keeps the client's pace out of the call's duration: its upload, and its reading of the response. */
  private time(call: Call): void {
    const { request } = this.scope;
    request.onBodyWait?.((received) => call.excuse(received));
    request.onResponseStart(() => {
      this.discountIfEndedByClient();
      call.stopTiming();
    });
  }

  /** A long poll that stops when its client leaves lasts as long as the client likes, which shows no overload. */
  private discountIfEndedByClient(): void {
    const { scope, hungUpAt } = this;
    if (!scope.passed) return;
    // The app may hear of a hang-up before this watch does.
    const hasJustLeft =
      hungUpAt === undefined ? scope.request.hasHungUp() : performance.now() - hungUpAt < HANG_UP_REACTION_MS;
    if (hasJustLeft) cancelGuardHolds(scope);
  }

  private async awaitHandler(next: () => unknown): Promise<unknown> {
    this.awaitingGates++;
    try {
      return await next();
    } catch (error) {
      this.threw(error);
      throw error;
    } finally {
      this.awaitingGates--;
      if (this.response) this.awaitWork();
    }
  }

  private responseOver(end: ResponseEnd): Promise<unknown> | undefined {
    if (this.response) return undefined;
    this.response = end;
    if (end === 'sent') return this.endCalls();
    this.hangUp = new HangUpError();
    this.hungUpAt = performance.now();
    const { request } = this.scope;
    this.feltHangUp ||=
      end === 'left-early' || request.responseStage() !== 'pending' || request.hasUnreadBody?.() === true;
    this.waiting?.abort(this.hangUp);
    this.scope.abort(this.hangUp);
    this.awaitWork();
    return undefined;
  }

  /** A handler runs on after a hang-up, so it keeps its permits. Otherwise hanging up would get round them. */
  private awaitWork(): void {
    const { framework, request, keptFromHandler, signalWasRead, showsItsEnd } = this.scope;
    if (this.isOver) return;
    if (keptFromHandler) return void this.endCalls();
    // A handler that is awaited may take as long as it likes. But one that streams may wait for `drain` for ever.
    if (this.awaitingGates === 0 || request.responseStage() !== 'pending') this.setDeadlines();
    if (this.awaitingGates > 0) return;
    const isOver =
      this.hasAnswered ||
      this.response === 'broken' ||
      this.thrown !== undefined ||
      framework.awaitsHandler(request.args);
    request.onWorkOver({ isOver, hasSignal: signalWasRead, showsItsEnd }, (wasPiping = false) => {
      this.feltHangUp ||= wasPiping;
      void this.endCalls();
    });
  }

  /** Work that shows no end keeps what it holds for one more lease. */
  private setDeadlines(): void {
    if (this.deadlines.length > 0) return;
    for (const admission of this.scope.admissions) {
      const giveUp = (): void => {
        cancelGuardHolds(this.scope);
        void this.endCall(admission, 'timed-out');
      };
      if (admission.call) this.deadlines.push(setTimeout(giveUp, admission.call.leaseMs).unref());
    }
  }

  private endCall(admission: Admission<Args>, handler: RequestEnd['handler']): Promise<unknown> | undefined {
    const { call, gate, state } = admission;
    if (!call || state === 'ended') return undefined;
    admission.state = 'ended';
    if (state === 'withdrawn') return call.cancel();
    const end = {
      response: this.response ?? 'left',
      handler,
      status: this.status,
      errorStatus: this.thrown?.status,
    };
    return gate.charging.end(call, this.scope.request, end);
  }

  private get status(): number {
    const { sentStatus, response } = this.scope.request;
    // With no client to answer, the framework may not turn a thrown error into a status.
    if (this.hangUp && this.thrown?.statusBefore === response.statusCode) return this.thrown.status;
    return sentStatus ?? response.statusCode;
  }
}

function statusOf(error: unknown): number {
  const { status, statusCode } = Object(error) as Record<string, unknown>;
  const claimed = status ?? statusCode;
  return typeof claimed === 'number' ? claimed : 500;
}
