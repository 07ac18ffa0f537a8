import type { Command } from '../backend';

const MAX_COMMANDS = 10_000;

/** Refunds, extra charges and releases that wait for an outage to end. Past the bound they are given up. */
export class Backlog {
  readonly #commands: Command[] = [];

  add(command: Command): void {
    if (this.#commands.length < MAX_COMMANDS) this.#commands.push(command);
    else command.done(undefined);
  }

  get isEmpty(): boolean {
    return this.#commands.length === 0;
  }

  takeAll(): Command[] {
    return this.#commands.splice(0);
  }
}
