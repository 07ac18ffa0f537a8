import { randomUUID } from 'node:crypto';
import type { PackPeriod, RevokeOptions } from '@headgate/core';
import { parseAccount, readTypedValue } from '@headgate/core/internal';
import { type Command, Option } from 'commander';
import { MAX_LABEL_DAYS, MAX_USAGE_DAYS, readAccount } from '../../account';
import { bookSettingsOf, ledgersOf } from '../../ledgers';
import { spelled } from '../../spelling';
import { capitalized, changeInWords, unknownAccountInWords } from '../../words';
import { exportPacks } from '../backup/export';
import { importPacks } from '../backup/import';
import { accountLines } from '../books/account-lines';
import { monthOf, writeStatements } from '../books/statements';
import { misuse, notFound } from '../exit';
import { confirm, type YesOption, yesOption } from '../input/confirmation';
import { noSuchLedger } from '../input/limiters';
import { countBetween, countOf, durationOf, textOf } from '../input/values';
import { examples, openSession, recorded, type Session } from '../session';

interface GrantOptions extends YesOption {
  id?: string;
  limit: number;
  per: PackPeriod;
  for?: number;
  priority?: number;
  rollover?: number;
}

interface ShowOptions {
  days: number;
  by?: string;
  count: number;
}

const EXPORT_EXAMPLES = [
  'packs export credits --output credits.jsonl',
  'packs export credits | gzip > credits.jsonl.gz',
];
const IMPORT_EXAMPLES = ['packs import credits credits.jsonl', 'packs import credits < credits.jsonl'];
const SHOW_EXAMPLE = 'packs show credits acme --by route';
const STATEMENTS_EXAMPLES = [
  'packs statements credits --month 2027-01 --output january.csv',
  'packs statements credits --month 2027-01 | jq .used',
];
const GRANT_EXAMPLE = 'packs grant credits acme --limit 500 --for 30d --id ticket-4711';
const REVOKE_EXAMPLE = 'packs revoke credits acme ticket-4711';

export function addPacks(program: Command): void {
  const packs = program
    .command('packs')
    .summary('read, back up, restore, grant and revoke quota packs')
    .description('Works on a ledger of quota packs, by the name that quotaPacks() was given.')
    .addHelpText(
      'after',
      examples(
        SHOW_EXAMPLE,
        STATEMENTS_EXAMPLES[0],
        EXPORT_EXAMPLES[0],
        IMPORT_EXAMPLES[0],
        GRANT_EXAMPLE,
        REVOKE_EXAMPLE,
      ),
    );

  const ofAccount = (name: string): Command =>
    packs.command(name).argument('<ledger>', "the ledger's name").argument('<account>', "the account's id");

  ofAccount('show')
    .description("Shows an account's packs with their renewals, its statements, its usage and its history.")
    .option('--days <number>', 'how many days of usage', countBetween(1, MAX_USAGE_DAYS), MAX_LABEL_DAYS)
    .option('--by <label>', "sum the usage by this label too (default: the ledger's first)", textOf)
    .option('-n, --count <number>', 'how many statements and entries of history', countOf, 20)
    .addHelpText('after', examples(SHOW_EXAMPLE))
    .action(show);

  packs
    .command('statements')
    .description("Writes every account's statements for the periods that ended in a month, one on each line.")
    .argument('[ledger]', "the ledger's name (default: the only one)")
    .requiredOption('--month <month>', "such as 2027-01, in the ledger's time zone", monthOf)
    .addOption(
      new Option('--format <format>', 'default: csv for a file that ends in .csv, else jsonl').choices([
        'jsonl',
        'csv',
      ]),
    )
    .option('-o, --output <file>', 'write to this file, once all is read (default: standard output)', textOf)
    .addHelpText('after', examples(...STATEMENTS_EXAMPLES))
    .action(writeStatements);

  packs
    .command('export')
    .description('Writes every account as one line of JSON.')
    .argument('[ledger]', "the ledger's name (default: the only one)")
    .option('-o, --output <file>', 'write to this file, once all is read (default: standard output)', textOf)
    .addHelpText('after', examples(...EXPORT_EXAMPLES))
    .action(exportPacks);

  recorded(packs.command('import').addOption(yesOption()))
    .description('Checks an export, then restores its accounts. Existing accounts are left alone.')
    .argument('<ledger>', "the ledger's name")
    .argument('[file]', 'the export (default: standard input)')
    .addHelpText('after', examples(...IMPORT_EXAMPLES))
    .action(importPacks);

  recorded(ofAccount('grant'))
    .description('Gives an account a pack.')
    .requiredOption('--limit <number>', 'the units in each period, or "unlimited"', limitOf)
    .addOption(
      new Option('--per <period>', 'how often the usage resets')
        .choices(['day', 'week', 'month', 'year', 'total'])
        .default('total'),
    )
    .option('--for <duration>', 'how long it lasts, such as 30d (default: for ever)', durationOf('--for'))
    .option('--rollover <number>', 'the most unused units to carry into a new period', countOf)
    .option('--priority <number>', 'lower is spent first (default: 0, or last if unlimited)', priorityOf)
    .option('--id <id>', 'names the pack, so that a repeat grants nothing (default: a new id)', textOf)
    .addOption(yesOption())
    .addHelpText('after', examples(GRANT_EXAMPLE))
    .action(grant);

  recorded(ofAccount('revoke'))
    .description('Ends a pack.')
    .argument('<id>', 'the pack\'s id, which "inspect" shows')
    .option('--reclaim', 'for a chargeback of a total pack: what it has paid for becomes debt')
    .addHelpText('after', examples(REVOKE_EXAMPLE))
    .action(revoke);
}

function limitOf(text: string): number {
  return /^(unlimited|infinity)$/i.test(text.trim()) ? Infinity : countOf(text);
}

function priorityOf(text: string): number {
  return text.startsWith('-') ? -countOf(text.slice(1)) : countOf(text);
}

/** Takes `acme`, or `org=acme` as the other commands do. `account` is the `given` value as it may be shown. */
async function accountIn(
  ledger: string,
  typed: string,
  { operator, limiters }: Session,
): Promise<{ given: string; account: string }> {
  const by = ledgersOf(limiters).get(ledger);
  if (by === undefined) throw noSuchLedger(ledger, limiters);
  const pair = /^(\w+)=([^=].*)$/s.exec(typed);
  if (pair && pair[1] !== by)
    throw misuse(`The accounts of ${ledger} go by ${by}. Write ${by}= before the id.`);
  const given = readTypedValue(pair?.[2] ?? typed);
  return { given, account: (await operator.conceal({ [by]: given }))[by] };
}

async function show(ledger: string, typed: string, options: ShowOptions, command: Command): Promise<void> {
  const session = await openSession(command);
  const { operator, limiters, now } = session;
  const { count, ...choices } = options;
  const account = parseAccount((await accountIn(ledger, typed, session)).given);
  const question = { ...choices, account, history: { count: count + 1 } };
  const report = await readAccount(
    await operator.ledger(ledger),
    bookSettingsOf(ledger, limiters),
    question,
    now,
  );
  const [statements, history] = [report.statements.slice(0, count), report.history?.slice(0, count)];
  const hasOlder = Math.max(report.statements.length, report.history?.length ?? 0) > count;
  await session.show({ ...report, statements, history }, (shown) => [
    ...accountLines(shown, now),
    ...(hasOlder ? ['', `Older lines are left out. To see more than ${count}, raise -n.`] : []),
  ]);
}

async function grant(ledger: string, typed: string, options: GrantOptions, command: Command): Promise<void> {
  const session = await openSession(command);
  const { given, account } = await accountIn(ledger, typed, session);
  const { id = randomUUID(), limit, per, priority, rollover } = options;
  const pack = { id, limit, per, priority, rollover, expiresAt: options.for && session.now + options.for };
  if (!(await session.operator.knowsAccount(ledger, given)))
    await confirm(unknownAccountInWords(ledger, spelled({ account }).account), options);
  const isNew = await session.operator.grant(ledger, given, pack, session.authorship);
  await session.show({ action: 'grant' as const, ledger, account, ...pack, isNew }, (shown) => [
    isNew
      ? `${capitalized(changeInWords(shown))}.`
      : `${shown.account} has had a pack ${shown.id} before, so nothing was granted.`,
  ]);
}

async function revoke(
  ledger: string,
  typed: string,
  id: string,
  { reclaim }: RevokeOptions,
  command: Command,
): Promise<void> {
  const session = await openSession(command);
  const { given, account } = await accountIn(ledger, typed, session);
  const wasLive = await session.operator.revoke(ledger, given, id, { ...session.authorship, reclaim });
  const change = { action: 'revoke' as const, ledger, account, id, reclaim };
  if (!wasLive) {
    const shown = spelled(change);
    throw notFound(
      `${shown.account} has no live pack "${shown.id}". That id can no longer be granted to it.`,
    );
  }
  await session.show(change, (shown) => [`${capitalized(changeInWords(shown))}.`]);
}
