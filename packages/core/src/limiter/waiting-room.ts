import type { Backend } from '../stores/backend';
import type { Step } from '../stores/step';
import { Lines } from './lines';
import { type Attempt, type Waiter, WaitQueue } from './wait-queue';

const MAX_WAITERS = 100_000;

function subjectOf(steps: readonly Step[]): string {
  return steps.map(({ tag }) => tag).join('{');
}

/** A limiter's waiting calls, in one queue per subject. */
export class WaitingRoom {
  readonly #queues = new Map<string, WaitQueue>();
  readonly #lines = new Lines();
  #waiters = 0;
  #arrivals = 0;

  constructor(
    private readonly store: Backend,
    private readonly attempt: Attempt,
  ) {}

  /** Resolves to the steps' final answer. Rejects, holding nothing, if `signal` aborts first. */
  wait(steps: readonly Step[], waitMs: number, signal: AbortSignal | undefined): Promise<readonly Step[]> {
    const queue = this.#queueOf(subjectOf(steps));
    const full = this.#waiters++ >= MAX_WAITERS;
    return new Promise((resolve, reject) => {
      const cancel = (): void => queue.cancel(waiter);
      const leaving =
        <T>(settle: (value: T) => void) =>
        (value: T): void => {
          this.#waiters--;
          signal?.removeEventListener('abort', cancel);
          settle(value);
        };
      const deadline = performance.now() + (full || this.store.closed ? 0 : waitMs);
      const waiter: Waiter = {
        steps,
        arrival: ++this.#arrivals,
        deadline,
        signal,
        resolve: leaving(resolve),
        reject: leaving(reject),
      };
      signal?.addEventListener('abort', cancel);
      queue.join(waiter, full);
    });
  }

  /** Has those who wait for these steps' counts ask again, as something was given back. */
  wake(steps: readonly Step[]): void {
    this.#lines.wake(steps);
  }

  #queueOf(subject: string): WaitQueue {
    let queue = this.#queues.get(subject);
    if (!queue) {
      const close = (): void => queue?.close();
      queue = new WaitQueue(this.attempt, this.#lines, () => {
        this.#queues.delete(subject);
        this.store.closeHooks.delete(close);
      });
      this.#queues.set(subject, queue);
      this.store.closeHooks.add(close);
    }
    return queue;
  }
}
