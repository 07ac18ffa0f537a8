import { Emitter } from '../../emitter';
import { invalid } from '../../errors';
import { AppliedRule } from '../../model/applied-rule';
import { type Command, resultOf } from '../../model/command';
import { DEFAULT_LEASE_MS } from '../../model/hold';
import { DefinedRule, type RuleType, type StoredRule } from '../../model/rule';
import { parseRuleOptions, parseUnit } from '../../model/rule-options';
import { namespaceOf } from '../../model/namespace';
import { parseStore, type Store } from '../../model/store';
import { parseCount } from '../../values/count';
import { parseDuration } from '../../values/duration';
import { checkOptions } from '../../values/options';
import { Secrets } from '../../values/secrets';
import { checkRuleOptions, constantSettings } from '../settings';
import { keyOfAccount, parseAccount, parseSecret } from './account';
import type { Accounts } from './backup/accounts';
import { exportAccounts, importAccounts } from './backup/backup';
import { forgetAccount } from './backup/backup-commands';
import { toBalance } from './balance';
import { parseBookOptions, tagOf } from './books/options';
import { readAllStatements, readHistory, readStatements, readUsage } from './books/reading';
import { parseTimeZone } from './calendar/time-zones';
import { GRANTED } from './constants';
import {
  checkGranted,
  checkRevoked,
  parseGrant,
  parseId,
  parsePackId,
  parsePeriod,
  parseReclaim,
  parseThreshold,
} from './grant';
import { grantPack, readBalance, revokePack } from './ledger/account-commands';
import type { PackSettings } from './ledger/ledger';
import { adjustById, packsAlgorithm } from './ledger/quota-packs';
import type { Receipt } from './ledger/receipt';
import { OutageBills } from './outage-bills';
import { type Announce, PackHold } from './pack-hold';
import type { PacksEvents, QuotaPacks, QuotaPacksOptions } from './types';

const MAX_THRESHOLDS = 32;

/** A rebuilt ledger has no thresholds, so that they are announced by the app, whose listeners want them. */
export const quotaPacksType = {
  name: 'quota-packs',
  rebuild: ({
    ledger,
    by,
    store,
    secrets,
    settings: { timeZone, free, labels, history, keepIds },
  }): QuotaPacks =>
    quotaPacks({
      name: ledger,
      store: store as Store,
      by: by[0],
      secret: secrets.settings.attributes[by[0]] === true,
      timeZone,
      free,
      labels,
      history,
      keepIds,
    }),
} satisfies RuleType;

/** Allowances and credits per account. Usage resets on first use in a new period. */
export function quotaPacks<Unit extends string = never>(
  options: QuotaPacksOptions<Unit>,
): QuotaPacks<NoInfer<Unit>> {
  checkRuleOptions('quotaPacks()', options, [
    'name',
    'store',
    'timeZone',
    'free',
    'unit',
    'thresholds',
    'lease',
    'secret',
    'labels',
    'history',
    'keepIds',
  ]);
  const { by, onStoreError } = parseRuleOptions(options);
  if (by?.length !== 1)
    throw invalid('by', options.by, "Name the one attribute that holds the account, such as 'user'.");
  const secret = parseSecret(options.secret, by[0]);
  const store = parseStore(options.store);
  const namespace = namespaceOf('packs', options.name, store);
  const shares = parseThresholds(options.thresholds ?? []);
  const settings: PackSettings = {
    timeZone: parseTimeZone(options.timeZone ?? 'UTC'),
    free: parseFree(options.free),
    thresholds: shares.size > 0 ? [...shares.keys()].sort((a, b) => a - b) : undefined,
    lease: 0,
    ...parseBookOptions(options),
  };
  const events = new Emitter<PacksEvents>(['threshold', 'charge']);
  const announce: Announce = (account, crossings, amount, chargeId) => {
    if (amount) events.emit('charge', { account: `${account}`, amount, chargeId });
    for (const [id, threshold] of crossings)
      events.emit('threshold', { account: `${account}`, id, threshold: shares.get(threshold)! });
  };
  const outageBills = new OutageBills(announce);
  const lease = parseDuration('lease', options.lease ?? DEFAULT_LEASE_MS);
  const definition: StoredRule<PackSettings, Receipt> = {
    by,
    onStoreError,
    unit: parseUnit(options.unit),
    type: quotaPacksType.name,
    reason: 'quota',
    cost: 'units',
    settings: constantSettings(settings),
    status: ({ limit = 0, remaining, resetMs }) => ({ limit, remaining, resetMs }),
    algorithm: packsAlgorithm,
    hold: (charge) => (charge.isUnrecorded ? outageBills.holdFor(charge) : new PackHold(charge, announce)),
    ledger: {
      name: options.name ?? namespace,
      namespace,
      store,
      secret,
      reservingSettings: { ...settings, lease },
      labels: settings.labels ?? [],
      detailsOf: (call) => tagOf(settings.labels, call),
    },
  };
  const rule = new DefinedRule('packs', definition);
  const secrets = new Secrets({ useDefaults: true, attributes: { [by[0]]: secret } });
  const owner = { namespace, by, store: store.backend, lifetime: store.lifetime, secrets };
  const ownSettings: PackSettings = { ...settings, opensAllBooks: true };
  const ledger = new AppliedRule(namespace, definition, ownSettings, owner);
  const send = <Result>(subjectKey: string, command: Command<Result>): Promise<Result> =>
    resultOf(store.backend.send({ rule: ledger, subjectKey }, command));
  const keyOf = (account: unknown): string => parseAccount(account, by[0], secret).subjectKey;
  const accounts: Accounts = {
    name: options.name ?? '',
    by: by[0],
    secret,
    settings,
    clock: store.clock,
    send,
    subjectKeys: () => store.backend.subjectKeysOf(ledger),
  };

  const packs: QuotaPacks<Unit> = Object.assign(rule, {
    async grant(account, grant) {
      const { subjectKey, name } = parseAccount(account, by[0], secret);
      const [pack, extras] = parseGrant(grant, settings.timeZone, store.clock());
      const [result, crossings] = await send(subjectKey, grantPack(pack, { ...extras, name }));
      checkGranted(result, grant);
      announce(account, crossings);
      return result === GRANTED;
    },
    async revoke(account, id, options = {}) {
      const { subjectKey, name } = parseAccount(account, by[0], secret);
      const result = await send(subjectKey, revokePack(parsePackId(id), name, parseReclaim(options)));
      checkRevoked(result, id);
      return result === 1;
    },
    async balance(account) {
      return toBalance(await send(keyOf(account), readBalance()), settings);
    },
    async adjust(account, chargeId, cost) {
      const id = parseId('chargeId', chargeId);
      const command = adjustById(id, parseCount('cost', cost));
      const [isKnown, change, crossings] = await send(keyOf(account), command);
      announce(account, crossings, change, id);
      return isKnown === 1;
    },
    statements: async (account) => readStatements(accounts, keyOf(account)),
    allStatements: (range = {}) => readAllStatements(accounts, range),
    usage: async (account, options = {}) => readUsage(accounts, keyOf(account), options),
    history: async (account, options = {}) => readHistory(accounts, keyOf(account), options),
    export: () => exportAccounts(accounts),
    import: (records) => importAccounts(accounts, records),
    async forget(account) {
      const existed = (await send(keyOfAccount(account, secret).subjectKey, forgetAccount())) === 1;
      // An account that no request can have is an error, unless it was stored all the same.
      if (!existed) parseAccount(account, by[0], secret);
      return existed;
    },
    on(name, listener) {
      if (name === 'threshold' && !settings.thresholds)
        throw invalid('event', name, 'Give the ledger thresholds, such as [0.8, 1].');
      events.on(name, listener);
      return packs;
    },
    off(name, listener) {
      events.off(name, listener);
      return packs;
    },
  } satisfies Omit<QuotaPacks, 'kind'>);
  return packs;
}

function parseFree(free: QuotaPacksOptions['free']): PackSettings['free'] {
  if (free === undefined) return undefined;
  checkOptions('free', free, ['limit', 'per']);
  return { limit: parseCount('free.limit', free.limit), per: parsePeriod('free.per', free.per) };
}

/** Each threshold as it was given, by the whole number that stands for it. */
function parseThresholds(value: unknown): Map<number, number> {
  if (!Array.isArray(value) || value.length > MAX_THRESHOLDS)
    throw invalid('thresholds', value, `Use a list of up to ${MAX_THRESHOLDS} shares, such as [0.8, 1].`);
  return new Map(Array.from(value, (share) => [parseThreshold('threshold', share), share]));
}
