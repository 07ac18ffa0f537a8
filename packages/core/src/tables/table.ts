import type { StoreHandle } from '../model/store';
import type { TableCommand, TableName } from '../model/table';
import lua from './table.generated';

/**
 * What the processes on a store share besides counts: a journal, tallies or notices. Its commands use only those
 * Redis commands that limiting itself needs.
 */
export class Table {
  readonly #name: TableName;

  constructor(
    private readonly store: StoreHandle,
    name: string,
  ) {
    this.#name = { namespace: `1t:${name}`, lua };
  }

  /** Rejects with a `StoreError` in an outage. */
  send<Result>(command: TableCommand<Result>): Promise<Result> {
    return this.store.backend.sendToTable(this.#name, command);
  }
}
