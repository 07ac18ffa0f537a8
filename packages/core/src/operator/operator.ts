import { withCoverage } from '../limiter/overrides/coverage';
import { EVERY_LIMITER } from '../limiter/overrides/override-copy';
import { type Authorship, CHANGE_OPTION_NAMES, parseAuthorship } from '../limiter/overrides/parse';
import type { ChangeOptions } from '../limiter/overrides/types';
import { StoreSync } from '../limiter/store-sync';
import { listLockout } from '../limiter/traffic/lockouts';
import { readTraffic, trafficTable } from '../limiter/traffic/rings';
import { parseStore, type Store } from '../model/store';
import type { Table } from '../tables/table';
import { parseDuration } from '../values/duration';
import { checkOptions } from '../values/options';
import { Secrets } from '../values/secrets';
import { Catalogue } from './catalogue';
import { findCircuit, readCircuits } from './circuits';
import { attributeNeeded, Concealer, concealInspection } from './conceal';
import { Erasure } from './erase/erase';
import { concealChange, readHistory, recordChange } from './history';
import { inspect } from './inspect';
import { migrate } from './migrate/migrate';
import { parseTypedOverride } from './new-override';
import { isAbout, readSeen } from './recent-calls';
import { resetSubject } from './reset';
import { isInUse } from './rule-inspection';
import { StandIn } from './stand-in';
import { parseAccount } from './subjects';
import { parseSweepOptions } from './sweep';
import { listTop } from './top';
import type { Action, Operator } from './types';

/** Sees and steers the limiters that use a store, in any process, from what they have published. */
export function createOperator(givenStore: Store): Operator {
  const store = parseStore(givenStore);
  const { book } = StoreSync.of(store);
  const catalogue = new Catalogue(store);
  const concealer = new Concealer(catalogue, book);

  /** Adds a change to the history. `from` is the limiter that says which of its values are secret, and `by` as for `concealChange`. */
  function record(action: Action, authorship: Authorship, from?: StandIn, by?: string): Promise<void> {
    return recordChange(
      book,
      concealChange({ ...action, ...authorship }, from?.secrets ?? Secrets.DEFAULT, by),
    );
  }

  async function tableOf(limiter: string): Promise<Table> {
    return trafficTable(store, (await catalogue.standIn(limiter)).limiter.id);
  }

  async function erasureOf(value: unknown): Promise<Erasure> {
    const published = await catalogue.all();
    // Only a ledger is asked about the value itself. All else is read, and compared here.
    if (published.ledgers.size > 0 && (await concealer.mayBeSecret(value))) throw attributeNeeded('erase');
    return new Erasure(store, book, published, value);
  }

  return {
    limiters: () => catalogue.limiters(),

    processes: () => catalogue.processes(),

    ledger: async (name) => (await catalogue.ledger(name)).packs,

    async now() {
      await book.refresh();
      return store.backend.now();
    },

    traffic: async (limiter, span) => readTraffic(await tableOf(limiter), span),

    top: async (limiter, kind) => listTop(await tableOf(limiter), kind),

    circuits: async (limiter) => readCircuits(await catalogue.standIn(limiter)),

    conceal: async (subject) => (await concealer.conceal(subject)) as typeof subject,

    async inspect(limiter, given) {
      const [standIn, mayBeSecret] = await Promise.all([
        catalogue.standIn(limiter),
        concealer.mayBeSecret(given),
      ]);
      return concealInspection(standIn, await inspect(standIn, book, given, mayBeSecret));
    },

    async overrides(limiter) {
      const [copy, limiters] = await Promise.all([book.read(limiter ?? EVERY_LIMITER), catalogue.limiters()]);
      const rulesOf = new Map(limiters.map(({ id, rules }) => [id, rules]));
      return copy
        .inForce()
        .map((row) => ({ ...withCoverage(row.override, rulesOf.get(row.limiter)), limiter: row.limiter }));
    },

    previewOverride: async (limiter, match, options) =>
      (await parseTypedOverride(await catalogue.standIn(limiter), book, match, options)).preview,

    async override(limiter, match, options) {
      const standIn = await catalogue.standIn(limiter);
      const { content, lastsMs } = await parseTypedOverride(standIn, book, match, options);
      return withCoverage(await book.add(limiter, content, lastsMs), standIn.limiter.rules);
    },

    removeOverride: (id, options = {}) => book.remove(EVERY_LIMITER, id, options),

    async reset(limiter, given, options = {}) {
      const authorship = authorshipIn('reset()', options, ['rules']);
      const standIn = await catalogue.standIn(limiter);
      const mayBeSecret = await concealer.mayBeSecret(given);
      const { subject, ...outcome } = await resetSubject(standIn, book, given, options.rules, mayBeSecret);
      await record({ action: 'reset', limiter, subject, rules: outcome.rules }, authorship, standIn);
      return outcome;
    },

    async holdCircuit(limiter, circuit, duration, options = {}) {
      const authorship = authorshipIn('holdCircuit()', options);
      const forMs = parseDuration('duration', duration);
      const standIn = await catalogue.standIn(limiter);
      const [target, subject] = await findCircuit(standIn, circuit);
      await standIn.send(target, target.rule.controls.block(forMs));
      await listLockout(store, target, Object.values(standIn.secrets.concealAll(subject)), forMs);
      await record(
        { action: 'hold-circuit', limiter, rule: circuit.rule, subject, forMs },
        authorship,
        standIn,
      );
    },

    async closeCircuit(limiter, circuit, options = {}) {
      const authorship = authorshipIn('closeCircuit()', options);
      const standIn = await catalogue.standIn(limiter);
      const [target, subject] = await findCircuit(standIn, circuit);
      await standIn.send(target, target.rule.controls.reset());
      await record({ action: 'close-circuit', limiter, rule: circuit.rule, subject }, authorship, standIn);
    },

    async knowsAccount(ledger, account) {
      const { packs } = await catalogue.ledger(ledger);
      if (isInUse(await packs.balance(parseAccount(account)))) return true;
      const hasCalled = (await catalogue.limiters()).map(async (limiter) => {
        const rule = limiter.rules.find((one) => one.ledger === ledger);
        const seen = rule ? await readSeen(new StandIn(store, limiter)) : [];
        return seen.some(({ subject }) => isAbout(subject, { [rule!.by[0]]: account }));
      });
      return (await Promise.all(hasCalled)).includes(true);
    },

    async grant(ledger, account, pack, options = {}) {
      const authorship = authorshipIn('grant()', options);
      const { packs, standIn, by } = await catalogue.ledger(ledger);
      const isNew = await packs.grant(parseAccount(account), pack);
      const { id, limit, per } = pack;
      if (isNew)
        await record(
          { action: 'grant', ledger, account: `${account}`, id: `${id}`, limit, per },
          authorship,
          standIn,
          by,
        );
      return isNew;
    },

    async revoke(ledger, account, id, { reclaim, ...options } = {}) {
      const authorship = authorshipIn('revoke()', options);
      const { packs, standIn, by } = await catalogue.ledger(ledger);
      const wasLive = await packs.revoke(parseAccount(account), id, { reclaim });
      if (wasLive)
        await record(
          { action: 'revoke', ledger, account: `${account}`, id: `${id}`, ...(reclaim && { reclaim }) },
          authorship,
          standIn,
          by,
        );
      return wasLive;
    },

    previewErase: async (value) => (await erasureOf(value)).preview(),

    async erase(value, options = {}) {
      const { author, note } = parseSweepOptions('erase()', options);
      const erasure = await erasureOf(value);
      const authorship = { author, note: erasure.value.removeFromText(note, true) };
      const erased = await erasure.run(authorship, options);
      await record({ action: 'erase', attribute: erasure.value.attribute }, authorship);
      return erased;
    },

    async migrate(options = {}) {
      const authorship = parseSweepOptions('migrate()', options);
      const migrated = await migrate(store, book, await catalogue.all(), options);
      await record({ action: 'migrate', states: migrated.states, entries: migrated.entries }, authorship);
      return migrated;
    },

    record: async (action, options = {}) => record(action, authorshipIn('record()', options)),

    history: (options) => readHistory(book, options),
  };
}

function authorshipIn(method: string, options: ChangeOptions, others: readonly string[] = []): Authorship {
  checkOptions(method, options, [...CHANGE_OPTION_NAMES, ...others]);
  return parseAuthorship(options);
}
