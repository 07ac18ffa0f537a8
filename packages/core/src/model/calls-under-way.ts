import { LinkedList, type ListEntry } from '../values/linked-list';
import { Interruption } from './hold';

/** A call that has yet to end, as a closing store sees it. */
interface OpenCall {
  /** Tells the work to stop. */
  abort(reason: Error): void;
  /** Ends it although its work has shown no end. */
  cutShort(): Promise<unknown>;
}

/** The calls that a store must see out before it closes. */
export class CallsUnderWay {
  readonly #calls = new LinkedList<OpenCall>();
  /** How many calls are still being decided, and may then be added. */
  #expected = 0;
  #state: { name: 'open' | 'closed' } | { name: 'draining'; reason: Error; drained(): void } = {
    name: 'open',
  };

  get isClosing(): boolean {
    return this.#state.name !== 'open';
  }

  add(entry: ListEntry<OpenCall>): void {
    if (this.#state.name !== 'closed') this.#calls.add(entry);
    if (this.#state.name === 'draining') entry.item.abort(this.#state.reason);
  }

  delete(entry: ListEntry<OpenCall>): void {
    entry.remove();
    this.#checkDrained();
  }

  /** Keeps the store open for a decision that is on its way. */
  expect(deciding: Promise<unknown>): void {
    const arrived = (): void => {
      this.#expected--;
      this.#checkDrained();
    };
    this.#expected++;
    deciding.then(arrived, arrived);
  }

  /** Aborts every call, waits for them for at most `drainMs`, and then cuts the rest short. */
  async drain(drainMs: number): Promise<void> {
    const reason = new Interruption('The store is closing');
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((drained) => {
      this.#state = { name: 'draining', reason, drained };
      timer = setTimeout(drained, drainMs);
      for (const { item: call } of this.#calls) call.abort(reason);
      this.#checkDrained();
    });
    clearTimeout(timer);
    this.#state = { name: 'closed' };
    await Promise.all([...this.#calls].map(({ item: call }) => call.cutShort()));
  }

  #checkDrained(): void {
    if (this.#state.name === 'draining' && this.#calls.isEmpty && this.#expected === 0) this.#state.drained();
  }
}
