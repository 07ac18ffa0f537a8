import type { Answers } from './answer';
import type { Check, Checks } from './check';
import type { Command, Sent } from './command';
import type { Later } from './later';
import type { Backend } from './backend';

/**
 * Keeps a store's operations in the order in which they were asked, although some calls have to wait before they can
 * be decided. A command that comes meanwhile waits behind them.
 */
export class CallOrder implements Backend {
  /** What the latest of the waiting calls waits for. */
  until: Promise<void> | undefined;

  constructor(
    /** The way past the waiting calls, for whatever they are waiting for. */
    readonly direct: Backend,
    /** Makes a step see an injected clock as it reads now, whenever the step runs. */
    private readonly keepTime: <T>(step: () => T) => () => T = (step) => step,
  ) {}

  /** Runs `step` when `ready` resolves, which must be no sooner than `until` does. */
  after<T>(ready: Promise<void>, step: () => T | PromiseLike<T>): Promise<T> {
    if (ready !== this.until) {
      this.until = ready;
      void ready.then(() => ready === this.until && (this.until = undefined));
    }
    return ready.then(this.keepTime(step));
  }

  decide(checks: Checks, mode: number): Answers | Later<Answers> {
    return this.direct.decide(checks, mode);
  }

  send<Result>(check: Check, command: Command<Result>): Promise<Sent<Result>> {
    const { direct, until } = this;
    return until ? this.after(until, () => direct.send(check, command)) : direct.send(check, command);
  }
}
