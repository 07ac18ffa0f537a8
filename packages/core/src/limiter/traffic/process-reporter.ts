import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import type { StoreHandle } from '../../model/store';
import { postNotice } from '../../tables/notices';
import { Table } from '../../tables/table';
import type { Describer } from './describer';
import type { ProcessReport } from './types';

export const PROCESSES = { table: 'processes', keepMs: 600_000 };
const MAX_GUARDS = 20;

/** Publishes how this process is doing. */
export class ProcessReporter {
  readonly #id = randomBytes(6).toString('hex');
  readonly #table: Table;
  hasReported = false;

  constructor(private readonly store: StoreHandle) {
    this.#table = new Table(store, PROCESSES.table);
  }

  report(isBusy: boolean, limiters: Iterable<Describer>): Promise<unknown> {
    const { latestOutage, backend, clock } = this.store;
    const clockOffset = backend.now() - clock();
    const outage = latestOutage && {
      startedAt: latestOutage.startedAt + clockOffset,
      endedAt: latestOutage.endedAt && latestOutage.endedAt + clockOffset,
      cause: latestOutage.cause,
    };
    const guards = [...limiters].flatMap((describer) => describer.guards()).slice(0, MAX_GUARDS);
    return this.#post({
      id: this.#id,
      host: hostname(),
      pid: process.pid,
      keepsSecrets: true,
      isBusy,
      outage,
      guards,
    });
  }

  /** Takes the process off the list. */
  withdraw(): Promise<unknown> {
    return this.#post(null);
  }

  /** A report that fails is not kept, since the next one says more. */
  #post(report: ProcessReport | null): Promise<unknown> {
    this.hasReported = true;
    return this.#table.send(postNotice(this.#id, JSON.stringify(report), PROCESSES.keepMs)).catch(() => {});
  }
}
