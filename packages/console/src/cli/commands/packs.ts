import { randomUUID } from 'node:crypto';
import type { PackPeriod } from '@headgate/core';
import { readTypedValue } from '@headgate/core/operator';
import { type Command, Option } from 'commander';
import { ledgersOf } from '../../ledgers';
import { spelled } from '../../spelling';
import { capitalized, changeInWords, unknownAccountInWords } from '../../words';
import { exportPacks } from '../backup/export';
import { importPacks } from '../backup/import';
import { misuse, notFound } from '../exit';
import { confirm, type YesOption, yesOption } from '../input/confirmation';
import { noSuchLedger } from '../input/limiters';
import { countOf, durationOf, textOf } from '../input/values';
import { examples, openSession, recorded, type Session } from '../session';

interface GrantOptions extends YesOption {
  id?: string;
  limit: number;
  per: PackPeriod;
  for?: number;
}

const EXPORT_EXAMPLES = [
  'packs export credits --output credits.jsonl',
  'packs export credits | gzip > credits.jsonl.gz',
];
const IMPORT_EXAMPLES = ['packs import credits credits.jsonl', 'packs import credits < credits.jsonl'];
const GRANT_EXAMPLE = 'packs grant credits acme --limit 500 --for 30d --id ticket-4711';
const REVOKE_EXAMPLE = 'packs revoke credits acme ticket-4711';

export function addPacks(program: Command): void {
  const packs = program
    .command('packs')
    .summary('back up, restore, grant and revoke quota packs')
    .description('Works on a ledger of quota packs, by the name that quotaPacks() was given.')
    .addHelpText('after', examples(EXPORT_EXAMPLES[0], IMPORT_EXAMPLES[0], GRANT_EXAMPLE, REVOKE_EXAMPLE));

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

  const ofAccount = (name: string): Command =>
    recorded(packs.command(name))
      .argument('<ledger>', "the ledger's name")
      .argument('<account>', "the account's id");

  ofAccount('grant')
    .description('Gives an account a pack.')
    .requiredOption('--limit <number>', 'the units in each period', countOf)
    .addOption(
      new Option('--per <period>', 'how often the usage resets')
        .choices(['day', 'week', 'month', 'year', 'total'])
        .default('total'),
    )
    .option('--for <duration>', 'how long it lasts, such as 30d (default: for ever)', durationOf('--for'))
    .option('--id <id>', 'names the pack, so that a repeat grants nothing (default: a new id)', textOf)
    .addOption(yesOption())
    .addHelpText('after', examples(GRANT_EXAMPLE))
    .action(grant);

  ofAccount('revoke')
    .description('Ends a pack.')
    .argument('<id>', 'the pack\'s id, which "inspect" shows')
    .addHelpText('after', examples(REVOKE_EXAMPLE))
    .action(revoke);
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

async function grant(ledger: string, typed: string, options: GrantOptions, command: Command): Promise<void> {
  const session = await openSession(command);
  const { given, account } = await accountIn(ledger, typed, session);
  const { id = randomUUID(), limit, per } = options;
  const pack = { id, limit, per, expiresAt: options.for && session.now + options.for };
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
  _options: object,
  command: Command,
): Promise<void> {
  const session = await openSession(command);
  const { given, account } = await accountIn(ledger, typed, session);
  const wasLive = await session.operator.revoke(ledger, given, id, session.authorship);
  const change = { action: 'revoke' as const, ledger, account, id };
  if (!wasLive) {
    const shown = spelled(change);
    throw notFound(
      `${shown.account} has no live pack "${shown.id}". That id can no longer be granted to it.`,
    );
  }
  await session.show(change, (shown) => [`${capitalized(changeInWords(shown))}.`]);
}
