import { END_OF_TIME } from '../../../constants';
import { ConfigError, invalid, invalidSubject, show } from '../../../errors';
import { parseBetween, parseCount } from '../../../values/count';
import { isHash } from '../../../values/key-text';
import { checkOptions, parseChoice } from '../../../values/options';
import { type AccountKey, parseAccount } from '../account';
import { BOOK_FIELDS, parseBooks, parseInstant, parseParts, type SavedBooks } from '../books/records';
import { parseTimeZone, TimeZone } from '../calendar/time-zones';
import { DEBT_ID, MAX_LIVE_PACKS, MAX_OWED, MAX_REPAYMENTS, NO_CEILING } from '../constants';
import {
  checkRollover,
  parsePackId,
  parsePeriod,
  parsePriority,
  parseThreshold,
  parseTime,
  parseTimes,
} from '../grant';
import { compare, isUsedUp, type Pack, type Successor, unusedFreePack } from '../ledger/ledger';
import type { SavedAccount } from './backup-commands';
import type { AccountRecord, PackRecord, SuccessorRecord, UsageRecord } from './records';

const USAGE_FIELDS = ['per', 'used', 'resetsAt', 'notified'];
const PACK_FIELDS = [
  'id',
  'limit',
  ...USAGE_FIELDS,
  'startsAt',
  'expiresAt',
  'priority',
  'rollover',
  'carried',
  'timeZone',
  'anniversary',
  'archived',
];
/**
 * Refunds can bring spent packs back past the most that may be granted. Every call on an account reads all its unspent
 * packs, so many more than this would hold Redis up for as long as the account exists.
 */
const MAX_UNSPENT_PACKS = 10 * MAX_LIVE_PACKS;
/** Of a longer list of packs, all the spent ones are archived. 0.2.0 does not mark those that were. */
const MAX_UNMARKED_PACKS = 500;

/** Checks a record for a ledger that goes by `by`. */
export function parseRecord(
  record: AccountRecord,
  by: string,
  isSecret: boolean,
  now: number,
): [subjectKey: string, SavedAccount, SavedBooks] {
  if (typeof record === 'string')
    throw invalidSubject('record', record, 'Read each line of a backup with JSON.parse().');
  if (Array.isArray(record)) throw new ConfigError('It is an array. Give its records one by one.');
  checkOptions('a record', record, [
    'version',
    'account',
    'accountHash',
    'owed',
    'firstOwedAt',
    'packs',
    'free',
    'endedIds',
    'revokedEarly',
    'successors',
    'repayments',
    ...BOOK_FIELDS,
  ]);
  parseChoice('version', record.version, [1]);
  const { subjectKey, name } = parseOwner(record, by, isSecret);
  const packs = parseList('packs', record.packs).map((pack) => parsePack(pack, now));
  const free = parseList('free', record.free).map((usage): Pack => {
    checkOptions('free', usage, USAGE_FIELDS);
    return { ...unusedFreePack(usage.per), ...parseUsage(usage, now) };
  });
  const endedIds = parseList('endedIds', record.endedIds).map((id) => parsePackId(id));
  const marked = new Set(parseList('revokedEarly', record.revokedEarly ?? []).map((id) => parsePackId(id)));
  const successors = parseSuccessors(parseList('successors', record.successors ?? []));
  const isArchived = (pack: Pack, at: number): boolean =>
    isUsedUp(pack) && (record.packs[at].archived || packs.length > MAX_UNMARKED_PACKS);
  const ids = [...packs.map(({ id }) => id), ...endedIds];
  const periods = free.map(({ per }) => per);
  checkUnique('The id', ids);
  checkUnique("The free pack's period", periods);
  if (packs.filter((pack) => !isUsedUp(pack)).length > MAX_UNSPENT_PACKS) {
    const limit = MAX_UNSPENT_PACKS.toLocaleString('en-US');
    throw new ConfigError(`It has more than ${limit} unspent packs, so some must be merged into one.`);
  }
  const zoneNames = new Set(packs.flatMap(({ timeZone }) => timeZone ?? []));
  const zones = Object.fromEntries([...zoneNames].map((zone) => [zone, TimeZone.named(zone).tableFrom(now)]));
  return [
    subjectKey,
    {
      name,
      origin: { hasIds: ids.length > 0, firstOwedAt: parseInstant('firstOwedAt', record.firstOwedAt ?? 0) },
      owed: parseAmount('owed', record.owed),
      repayments: parseParts('repayments', record.repayments).slice(-MAX_REPAYMENTS),
      packs: packs.filter((pack, at) => !isArchived(pack, at)).sort(compare),
      spentPacks: packs.filter(isArchived),
      ended: endedIds.map((id) => ({
        id,
        isRevokedEarly: marked.has(id) || undefined,
        successor: successors.get(id),
      })),
      free,
      zones,
    },
    parseBooks(record),
  ];
}

/** Throws the `ConfigError` that `import` would for this record, in a ledger that goes by `by`. */
export function checkAccountRecord(record: AccountRecord, by: string): void {
  parseRecord(record, by, false, Date.now());
}

function checkUnique(what: string, values: readonly string[]): void {
  const repeated = values.toSorted().find((value, at, sorted) => value === sorted[at + 1]);
  if (repeated) throw new ConfigError(`${what} ${show(repeated)} comes twice.`);
}

/** A refund follows these from pack to pack, and so none may lead back to itself. */
function parseSuccessors(records: readonly SuccessorRecord[]): Map<string, Successor> {
  const successors = new Map<string, Successor>();
  for (const record of records) {
    checkOptions('successors', record, ['id', 'resetsAt', 'replacedBy']);
    const { id, resetsAt, replacedBy: next } = record;
    if (next !== undefined) checkOptions('replacedBy', next, ['id', 'resetsAt']);
    successors.set(parsePackId(id), [
      parseInstant('resetsAt', resetsAt),
      next ? parsePackId(next.id) : DEBT_ID,
      next ? parseInstant('resetsAt', next.resetsAt) : 0,
    ]);
  }
  const reachedFrom = new Map<string, string>();
  for (const start of successors.keys()) {
    let id = start;
    for (; successors.has(id) && !reachedFrom.has(id); id = successors.get(id)![1])
      reachedFrom.set(id, start);
    if (reachedFrom.get(id) === start) throw new ConfigError(`The pack ${show(id)} is its own successor.`);
  }
  return successors;
}

function parseOwner({ account, accountHash }: AccountRecord, by: string, isSecret: boolean): AccountKey {
  if (accountHash === undefined) return parseAccount(account, by, isSecret);
  if (account === undefined && typeof accountHash === 'string' && isHash(accountHash))
    return { subjectKey: accountHash, name: '' };
  throw invalid('accountHash', accountHash, 'Keep it as export() gave it, or give an account in its place.');
}

function parseList<Item>(field: string, value: Item[]): Item[] {
  if (Array.isArray(value)) return [...value];
  throw invalid(field, value, 'A record has a list there, even an empty one.');
}

function parseAmount(field: string, value: unknown): number {
  return parseBetween(field, value, 0, MAX_OWED, 'A record always has it.');
}

function parseUsage(usage: UsageRecord, now: number): Pick<Pack, keyof UsageRecord> {
  const per = parsePeriod('per', usage.per);
  const resetsAt = parseTime('resetsAt', usage.resetsAt, now);
  if ((per === 'total') !== !resetsAt)
    throw invalid(
      'resetsAt',
      usage.resetsAt,
      "Every pack but a 'total' one has the end of its period there.",
    );
  const notified =
    usage.notified === undefined || usage.notified === 0
      ? usage.notified
      : parseThreshold('notified', usage.notified);
  return { per, used: parseAmount('used', usage.used), resetsAt: resetsAt || END_OF_TIME, notified };
}

function parsePack(pack: PackRecord, now: number): Pack {
  checkOptions('a pack', pack, PACK_FIELDS);
  parseChoice('archived', pack.archived ?? false, [true, false]);
  const parsed: Pack = {
    id: parsePackId(pack.id),
    limit: pack.limit === 'unlimited' ? NO_CEILING : parseCount('limit', pack.limit),
    ...parseUsage(pack, now),
    ...parseTimes(pack, now),
    priority: parsePriority(pack.priority),
    timeZone: pack.timeZone === undefined ? undefined : parseTimeZone(pack.timeZone),
    anniversary: pack.anniversary === undefined ? undefined : parseAnniversary(pack),
  };
  const [rollover, carried] = [
    parseCount('rollover', pack.rollover ?? 0),
    parseCount('carried', pack.carried ?? 0),
  ];
  checkRollover({ ...parsed, rollover: rollover || carried });
  return rollover + carried === 0 ? parsed : { ...parsed, limit: parsed.limit + carried, rollover, carried };
}

function parseAnniversary({ anniversary, per }: PackRecord): number {
  const text = `${anniversary}Z`.replace(' ', 'T');
  const date = new Date(text);
  const isDate = date.getUTCFullYear() >= 1969 && date.toISOString() === text;
  if (isDate && per !== 'total') return date.getTime();
  const fix = "Use a local time such as '2027-01-31T09:00:00.000', on a pack that renews.";
  throw invalid('anniversary', anniversary, fix);
}
