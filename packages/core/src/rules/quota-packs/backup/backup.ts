import { ConfigError, invalid, show } from '../../../errors';
import { warn } from '../../../warn';
import { exportBooks, importBooks, type SavedBooks } from '../books/records';
import { GRANTED, LACKS_PACKS } from '../constants';
import { SERVER_REFUSALS } from '../grant';
import { type Accounts, ACCOUNTS_AT_ONCE, readEach } from './accounts';
import {
  dumpAccount,
  type Page,
  type Past,
  restoreAccount,
  restorePast,
  type SavedAccount,
} from './backup-commands';
import { parseRecord } from './parse-record';
import { type AccountRecord, toRecord } from './records';

/** How many ended ids or spent packs one step of an import writes. That takes Redis a few milliseconds. */
const PAGE_SIZE = 500;

/** What `import` did. */
export interface ImportResult {
  /** The accounts that it restored. */
  imported: number;
  /** The records whose account was there already. */
  skipped: number;
}

/** What an import reads. */
export type AccountRecords = Iterable<AccountRecord> | AsyncIterable<AccountRecord>;

export async function* exportAccounts(accounts: Accounts): AsyncGenerator<AccountRecord> {
  const recordOf = async (key: string): Promise<AccountRecord | undefined> => {
    const pages = await readAccount(accounts, key);
    return toRecord(key, pages, await exportBooks(accounts, key, pages[0][6]));
  };
  for await (const record of readEach(accounts, recordOf)) if (record) yield record;
}

async function readAccount(accounts: Accounts, subjectKey: string): Promise<Page[]> {
  const pages: Page[] = [];
  do pages.push(await accounts.send(subjectKey, dumpAccount(pages.at(-1)?.[0] ?? '0')));
  while (pages.at(-1)![0] !== '0');
  return pages;
}

/** Restores the accounts in order. If it fails, it rejects only once no write is in flight. */
export async function importAccounts(accounts: Accounts, records: AccountRecords): Promise<ImportResult> {
  const isIterable =
    typeof records === 'object' &&
    (Symbol.iterator in Object(records) || Symbol.asyncIterator in Object(records));
  if (!isIterable)
    throw invalid(
      'records',
      records,
      'Pass a list, or an async iterable, of the records that export() gave.',
    );
  const result = { imported: 0, skipped: 0 };
  const writes: Promise<void>[] = [];
  const failures: unknown[] = [];
  const count = (outcome: number, position: number, subjectKey: string): void => {
    if (outcome === LACKS_PACKS) warnOfPacksLeftOut(position, subjectKey);
    if (SERVER_REFUSALS[outcome])
      failures.push(new ConfigError(`Cannot import: ${SERVER_REFUSALS[outcome]}`));
    else result[outcome === GRANTED ? 'imported' : 'skipped']++;
  };
  try {
    let read = 0;
    for await (const record of records) {
      const position = ++read;
      const [subjectKey, account, books] = parseAt(position, record, accounts);
      writes.push(
        writeAccount(accounts, subjectKey, account, books).then(
          (outcome) => count(outcome, position, subjectKey),
          (error) => void failures.push(error),
        ),
      );
      if (writes.length === ACCOUNTS_AT_ONCE || isLarge(account)) await Promise.all(writes.splice(0));
      if (failures.length > 0) break;
    }
  } finally {
    await Promise.all(writes);
  }
  if (failures.length > 0) throw failures[0];
  return result;
}

/** One step restores the balance, and gives the outcome. Only a large account takes more after that. */
async function writeAccount(
  accounts: Accounts,
  subjectKey: string,
  account: SavedAccount,
  books: SavedBooks,
): Promise<number> {
  await importBooks(accounts, subjectKey, books, account.origin);
  if (!isLarge(account)) return accounts.send(subjectKey, restoreAccount(account, false));
  const pages: Past[] = [
    ...pagesOf(account.spentPacks).map((spentPacks) => ({ spentPacks, ended: [] })),
    ...pagesOf(account.ended).map((ended) => ({ spentPacks: [], ended })),
  ];
  const balance = { ...account, spentPacks: [], ended: [] };
  const outcome = await accounts.send(subjectKey, restoreAccount(balance, pages.length > 0));
  if (outcome !== GRANTED) return outcome;
  for (const page of pages)
    if ((await accounts.send(subjectKey, restorePast(page, page === pages.at(-1)))) === 0) break;
  return GRANTED;
}

function isLarge({ packs, spentPacks, ended }: SavedAccount): boolean {
  return packs.length + spentPacks.length + ended.length > PAGE_SIZE;
}

/** Only the app knows whether a later grant has made up for the packs of the record. */
function warnOfPacksLeftOut(position: number, subjectKey: string): void {
  warn(
    `Record ${position} was skipped, and its account {${subjectKey}} lacks some of its packs. To restore those, forget ` +
      'the account, import again, and replay its later purchases.',
    { code: 'HEADGATE_PACKS_SKIPPED' },
  );
}

function pagesOf<Item>(items: readonly Item[]): Item[][] {
  return Array.from({ length: Math.ceil(items.length / PAGE_SIZE) }, (_, page) =>
    items.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE),
  );
}

function parseAt(
  position: number,
  record: AccountRecord,
  { by, secret, clock }: Accounts,
): ReturnType<typeof parseRecord> {
  try {
    return parseRecord(record, by, secret, clock());
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    const account = (secret ? undefined : record?.account) ?? record?.accountHash;
    const which = account === undefined ? `record ${position}` : `record ${position}, of ${show(account)}`;
    throw new ConfigError(`Cannot import ${which}. ${error.message} Repair it and run the import again.`);
  }
}
