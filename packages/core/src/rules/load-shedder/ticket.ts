import type { GuardHold } from '../../model/guard';
import type { Sender, Span } from './workload';

/** What a ticket reports to the shedder that issued it. */
export interface TicketIssuer {
  startSpan(sender: Sender): Span;
  /** `isMeasured` is false if the span's duration says nothing about the service. */
  endSpan(span: Span, isMeasured: boolean): void;
  /** Notes that a call has begun to wait, and gives the function to call when it no longer does. */
  startWait?(sender: Sender): () => void;
}

const DONE = Promise.resolve();

/**
 * What a call holds once it is let in. The call counts as running, and is timed, only while the service works on it:
 * not while it waits for its client or for a limiter, and not after its response has begun.
 */
export class Ticket implements GuardHold {
  isHeld = true;
  isTiming = true;
  #span: Span | undefined;
  #waits = 0;
  #endWait: (() => void) | undefined;

  constructor(
    private readonly issuer: TicketIssuer,
    private readonly sender: Sender,
  ) {
    this.#span = issuer.startSpan(sender);
  }

  stopTiming(): void {
    this.#stop(true);
  }

  end(): Promise<unknown> {
    this.isHeld = false;
    this.#stop(true);
    return DONE;
  }

  cancel(): Promise<unknown> {
    this.isHeld = false;
    this.#stop(false);
    return DONE;
  }

  /** The work before the wait and the work after it are measured apart. The call does not queue again. */
  excuse(waiting: Promise<unknown>): void {
    if (!this.isTiming) return;
    if (this.#waits++ === 0) {
      // A span that has not lasted is only the way to the wait. To measure it would dilute the samples.
      this.#endStage(this.#span!.cohorts !== undefined);
      this.#endWait = this.issuer.startWait?.(this.sender);
    }
    const resume = (): void => {
      if (--this.#waits > 0 || !this.isTiming) return;
      this.#endStage(false);
      this.#span = this.issuer.startSpan(this.sender);
    };
    waiting.then(resume, resume);
  }

  #stop(isMeasured: boolean): void {
    this.isTiming = false;
    this.#endStage(isMeasured);
  }

  /** Ends the span or the wait that the call is in. */
  #endStage(isMeasured: boolean): void {
    if (this.#span) this.issuer.endSpan(this.#span, isMeasured);
    this.#endWait?.();
    this.#span = this.#endWait = undefined;
  }
}
