import { EVERY_LIMITER } from '../limiter/overrides/override-copy';
import {
  type Authorship,
  CHANGE_OPTION_NAMES,
  parseAuthorship,
  parseOverride,
} from '../limiter/overrides/parse';
import type { ChangeOptions, OverrideMatch, OverrideOptions } from '../limiter/overrides/types';
import { StoreSync } from '../limiter/store-sync';
import { readTraffic, trafficTable } from '../limiter/traffic/rings';
import { parseStore, type Store } from '../model/store';
import type { Table } from '../tables/table';
import { parseDuration } from '../values/duration';
import { checkOptions } from '../values/options';
import { Catalogue } from './catalogue';
import { findCircuit, readCircuits } from './circuits';
import { readHistory, recordChange } from './history';
import { inspect } from './inspect';
import { resetSubject } from './reset';
import { previewOverride } from './rivals';
import type { StandIn } from './stand-in';
import { checkUnmasked, parseAccount } from './subjects';
import { listTop } from './top';
import type { Action, Operator } from './types';

/** Sees and steers the limiters that use a store, in any process, from what they have published. */
export function createOperator(givenStore: Store): Operator {
  const store = parseStore(givenStore);
  const { book } = StoreSync.of(store);
  const catalogue = new Catalogue(store);
  const record = (action: Action, authorship: Authorship): Promise<void> =>
    recordChange(book, action, authorship);

  async function tableOf(limiter: string): Promise<Table> {
    return trafficTable(store, (await catalogue.standIn(limiter)).limiter.id);
  }

  return {
    limiters: () => catalogue.limiters(),

    processes: () => catalogue.processes(),

    ledger: (name) => catalogue.ledger(name),

    async now() {
      await book.refresh();
      return store.backend.now();
    },

    traffic: async (limiter, span) => readTraffic(await tableOf(limiter), span),

    top: async (limiter, kind) => listTop(await tableOf(limiter), kind),

    circuits: async (limiter) => readCircuits(await catalogue.standIn(limiter)),

    inspect: async (limiter, subject) => inspect(await catalogue.standIn(limiter), book, subject),

    overrides: async (limiter) =>
      (await book.read(limiter ?? EVERY_LIMITER))
        .inForce()
        .map((row) => ({ ...row.override, limiter: row.limiter })),

    async previewOverride(limiter, match, options) {
      const [standIn, { index }] = await Promise.all([catalogue.standIn(limiter), book.read(limiter)]);
      const { content } = parseTypedOverride(standIn, match, options);
      return previewOverride(standIn, index, content);
    },

    async override(limiter, match, options) {
      const { content, lastsMs } = parseTypedOverride(await catalogue.standIn(limiter), match, options);
      return book.add(limiter, content, lastsMs);
    },

    removeOverride: (id, options = {}) => book.remove(EVERY_LIMITER, id, options),

    async reset(limiter, given, options = {}) {
      const authorship = authorshipIn('reset()', options, ['rules']);
      const standIn = await catalogue.standIn(limiter);
      const { subject, ...outcome } = await resetSubject(standIn, book, given, options.rules);
      await record({ action: 'reset', limiter, subject, rules: outcome.rules }, authorship);
      return outcome;
    },

    async holdCircuit(limiter, circuit, duration, options = {}) {
      const authorship = authorshipIn('holdCircuit()', options);
      const forMs = parseDuration('duration', duration);
      const standIn = await catalogue.standIn(limiter);
      const [target, subject] = findCircuit(standIn, circuit);
      await standIn.send(target, target.rule.controls.block(forMs));
      await record({ action: 'hold-circuit', limiter, rule: circuit.rule, subject, forMs }, authorship);
    },

    async closeCircuit(limiter, circuit, options = {}) {
      const authorship = authorshipIn('closeCircuit()', options);
      const standIn = await catalogue.standIn(limiter);
      const [target, subject] = findCircuit(standIn, circuit);
      await standIn.send(target, target.rule.controls.reset());
      await record({ action: 'close-circuit', limiter, rule: circuit.rule, subject }, authorship);
    },

    async grant(ledger, account, pack, options = {}) {
      const authorship = authorshipIn('grant()', options);
      const isNew = await (await catalogue.ledger(ledger)).grant(parseAccount(account), pack);
      const { id, limit, per } = pack;
      if (isNew)
        await record({ action: 'grant', ledger, account: `${account}`, id: `${id}`, limit, per }, authorship);
      return isNew;
    },

    async revoke(ledger, account, id, options = {}) {
      const authorship = authorshipIn('revoke()', options);
      const wasLive = await (await catalogue.ledger(ledger)).revoke(parseAccount(account), id);
      // An id that is not live is recorded all the same, and can no longer be granted.
      await record({ action: 'revoke', ledger, account: `${account}`, id: `${id}` }, authorship);
      return wasLive;
    },

    record: async (action, options = {}) => record(action, authorshipIn('record()', options)),

    history: (options) => readHistory(book, options),
  };
}

function parseTypedOverride(
  { limiter, reader }: StandIn,
  match: OverrideMatch,
  options: OverrideOptions,
): ReturnType<typeof parseOverride> {
  const parsed = parseOverride(match, options, limiter.rules, reader);
  for (const [name, value] of Object.entries(match)) checkUnmasked(`"${name}" in match`, value);
  return parsed;
}

function authorshipIn(method: string, options: ChangeOptions, others: readonly string[] = []): Authorship {
  checkOptions(method, options, [...CHANGE_OPTION_NAMES, ...others]);
  return parseAuthorship(options);
}
