import type { Readable } from 'node:stream';
import type { Call } from '../limiter/call';
import { onClose, onLateEnd, onResponseStart } from './connection';
import type { Exchange } from './exchange';
import type { Framework, Visit } from './framework';
import type { Settlement } from './settlement';

/** The status that proxies log for a request whose client left. */
const CLIENT_CLOSED_REQUEST = 499;

/** Why `signal` aborted. Its status tells an error handler that the server is not at fault. */
class HangUp extends Error {
  override readonly name = 'AbortError';
  readonly status = CLIENT_CLOSED_REQUEST;

  constructor() {
    super('The client hung up');
  }
}

/** Calls `target.abort` if the client hangs up, or has already. */
export function abortOnHangUp(visit: Visit<unknown[]>, target: { abort(reason: unknown): void }): void {
  onClose(visit, (hungUp) => {
    if (hungUp) target.abort(new HangUp());
  });
}

/** Follows an allowed call that has something to settle or refund, from its handler's start to its end. */
export class Lifecycle<Args extends unknown[]> {
  private hungUp = false;
  private running = false;
  /** The stream that was being piped into the response when the client left. */
  private source: Readable | undefined;
  private thrown: { error: unknown; statusBefore: number } | undefined;

  constructor(
    private readonly framework: Framework<Args>,
    private readonly settlement: Settlement<Args>,
    private readonly exchange: Exchange,
    private readonly visit: Visit<Args>,
    private readonly call: Call,
  ) {}

  /** Runs the handler, and returns what it returns. */
  run(next: () => unknown): unknown {
    const { visit, call } = this;
    if (call.hasSlowCallTimer) onResponseStart(visit.res, () => call.stopSlowCallTimer());
    onClose(visit, (hungUp) => (hungUp ? this.onHangUp() : this.onComplete()));
    return this.framework.awaitsHandler(visit.args) ? this.awaitHandler(next) : next();
  }

  private async awaitHandler(next: () => unknown): Promise<unknown> {
    this.running = true;
    try {
      return await next();
    } catch (error) {
      this.thrown = { error, statusBefore: this.visit.res.statusCode };
      throw error;
    } finally {
      this.running = false;
      if (this.hungUp) this.settleWhenOver();
    }
  }

  private onComplete(): void {
    void this.settlement.refund(this.call, this.visit);
    this.settle();
  }

  /** The handler runs on, so it keeps its permits: otherwise hanging up would get round them. */
  private onHangUp(): void {
    this.hungUp = true;
    this.visit.res.once('unpipe', (source) => (this.source = source));
    this.call.abort(new HangUp());
    if (!this.running) this.settleWhenOver();
  }

  private settleWhenOver(): void {
    const { visit, call } = this;
    if (!call.needsSettling) return;
    const deadline = setTimeout(() => void call.settle('ignored'), call.leaseMs).unref();
    const settle = (): void => {
      clearTimeout(deadline);
      this.settle();
    };
    if (this.thrown || this.framework.awaitsHandler(visit.args)) {
      this.onceQuiet(settle);
      return;
    }
    let ended = false;
    onLateEnd(visit.res, () => {
      if (ended) return;
      ended = true;
      const { statusCode } = visit.res;
      this.onceQuiet(() => {
        // A pipe that the hang-up broke makes the handler throw. The 500 that follows is not the server's fault.
        visit.res.statusCode = statusCode;
        settle();
      });
    });
  }

  /** Gives outer middleware its turn, then waits for a body's source that is still working, such as a generator. */
  private onceQuiet(listener: () => void): void {
    setImmediate(() => {
      const { source } = this;
      if (source?.destroyed && source.closed === false) source.once('close', listener);
      else listener();
    });
  }

  private settle(): void {
    const { visit, call, thrown, hungUp } = this;
    if (!call.needsSettling) return;
    const { res } = visit;
    // With no client to answer, the framework does not turn a thrown error into a status.
    if (hungUp && thrown?.statusBefore === res.statusCode) res.statusCode = statusOf(thrown.error);
    const stoppedByHangUp = hungUp && res.statusCode === CLIENT_CLOSED_REQUEST;
    if (this.exchange.turnedAway || stoppedByHangUp) void call.settle('ignored');
    else void this.settlement.settle(call, visit);
  }
}

function statusOf(error: unknown): number {
  const { status, statusCode, cause } = Object(error) as Record<string, unknown>;
  if (cause instanceof HangUp) return cause.status;
  const claimed = status ?? statusCode;
  return typeof claimed === 'number' ? claimed : 500;
}
