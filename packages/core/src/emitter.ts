import { isPromise } from 'node:util/types';
import { checkCallback, parseChoice } from './values/options';
import { warn } from './warn';

type Listener<Args extends unknown[]> = (...args: Args) => unknown;

const warnOf = (event: string, error: unknown): void =>
  warn(`A "${event}" listener failed: ${String(error)}`);

/** Typed events. A listener that throws or rejects becomes a process warning, so that it cannot strand a permit. */
export class Emitter<Events extends Record<keyof Events, unknown[]>> {
  readonly #listeners: { [Name in keyof Events]: readonly Listener<Events[Name]>[] };

  constructor(names: readonly (keyof Events)[]) {
    this.#listeners = Object.fromEntries(names.map((name) => [name, []])) as never;
  }

  /** Calls `listener` on each such event. If it throws or rejects, that becomes a process warning. */
  on<Name extends keyof Events & string>(name: Name, listener: Listener<Events[Name]>): this {
    parseChoice('event', name, Object.keys(this.#listeners));
    checkCallback('listener', listener ?? null);
    this.#listeners[name] = [...this.#listeners[name], listener];
    return this;
  }

  /** Stops calling `listener`. */
  off<Name extends keyof Events & string>(name: Name, listener: Listener<Events[Name]>): this {
    parseChoice('event', name, Object.keys(this.#listeners));
    this.#listeners[name] = this.#listeners[name].filter((other) => other !== listener);
    return this;
  }

  /** @internal Whether anybody listens to that event. */
  hasListener(name: keyof Events): boolean {
    return this.#listeners[name].length > 0;
  }

  /** @internal Calls the event's listeners. */
  emit<Name extends keyof Events & string>(name: Name, ...args: Events[Name]): void {
    for (const listener of this.#listeners[name]) {
      try {
        const result = listener(...args);
        if (result !== undefined && isPromise(result)) result.catch((error) => warnOf(name, error));
      } catch (error) {
        warnOf(name, error);
      }
    }
  }
}
