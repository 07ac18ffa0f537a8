import { State } from '../model/algorithm';
import { AppliedRule, Check } from '../model/check';
import { type Command, resultOf } from '../model/command';
import type { RuleDefinition } from '../model/rule';
import type { StoreHandle } from '../model/store';
import { blockOnly } from '../rules/block-only/block-only';
import lua from './table.generated';

/** A table in the memory store. */
export class TableState<Content = unknown> extends State {
  content: Content | undefined = undefined;

  override get pinned(): boolean {
    return true;
  }
}

/** To a store, a table is the state of a rule that takes only commands. */
const definition: RuleDefinition = {
  ...blockOnly,
  algorithm: { ...blockOnly.algorithm!, lua, storage: 'own-key', blank: () => new TableState() },
  behaviour: { reason: 'store', cost: 'none', outagePolicy: () => 'deny' },
};

/** All tables have one subject, and so one Cluster slot. A process then reaches them all in one call. */
const SUBJECT_KEY = '*';

/**
 * What the processes on a store share besides counts: a journal, tallies or notices. Its commands use only those
 * Redis commands that limiting itself needs.
 */
export class Table {
  readonly #check: Check;

  constructor(
    private readonly store: StoreHandle,
    name: string,
  ) {
    const namespace = `1t:${name}`;
    const owner = { namespace, by: [], store: store.backend, lifetime: store.lifetime };
    const rule = new AppliedRule('table', { ...definition, home: { store, namespace, name } }, {}, owner);
    this.#check = new Check(rule, SUBJECT_KEY, 0);
  }

  /** Rejects with a `StoreError` in an outage. */
  send<Result>(command: Command<Result>): Promise<Result> {
    return resultOf(this.store.backend.direct.send(this.#check, command));
  }
}
