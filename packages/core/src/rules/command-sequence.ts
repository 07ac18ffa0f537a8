import type { Command, Finished, Sent } from '../model/command';
import type { Charge, Ending, Hold } from '../model/hold';

/** A hold that sends one command at a time, until the store has what the call now owes. */
export abstract class CommandSequence<R extends object, Receipt> implements Hold {
  /** `postponed` while a command waits for an outage to end. */
  #state: 'idle' | 'busy' | 'postponed' = 'idle';
  readonly #callers: (() => void)[] = [];

  constructor(protected readonly charge: Charge<R, Receipt>) {}

  abstract end(ending: Ending): Promise<unknown>;
  abstract cancel(): Promise<unknown>;

  /** Whether there is something to send. */
  protected abstract get isBehind(): boolean;

  /** Brings the store closer to what is owed, with one command under way at a time. */
  protected abstract step(): Promise<void>;

  /** Resolves once the store has caught up, or an outage has put that off. */
  protected catchUp(): Promise<void> {
    return new Promise((resolve) => {
      if (this.#state === 'postponed') return resolve();
      this.#callers.push(resolve);
      if (this.#state === 'idle') void this.#run();
    });
  }

  protected send<Result>(command: Command<Result>): Promise<Finished<Result>> {
    return this.follow(this.charge.send(command));
  }

  /** Waits for a step's command to finish. If an outage postpones it, the callers need not. */
  protected async follow<Result>(sending: Promise<Sent<Result>>): Promise<Finished<Result>> {
    const sent = await sending;
    if (sent.status !== 'postponed') return sent;
    this.#releaseCallers('postponed');
    const finished = await sent.finished;
    this.#state = 'busy';
    return finished;
  }

  async #run(): Promise<void> {
    while (this.isBehind) {
      this.#state = 'busy';
      await this.step();
    }
    this.#releaseCallers('idle');
  }

  #releaseCallers(state: 'idle' | 'postponed'): void {
    this.#state = state;
    for (const resolve of this.#callers.splice(0)) resolve();
  }
}
