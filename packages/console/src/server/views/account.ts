import { parseAccount } from '@headgate/core/internal';
import { readAccount } from '../../account';
import { bookSettingsOf } from '../../ledgers';
import type { Input, Output } from '../../protocol';
import { accountIn, type Context } from '../call';
import { PAGE_SIZES, pageOf } from './lists';

export async function account(
  { ledger, subject, days, by, offset, before }: Input<'account'>,
  { operator, limiters }: Context,
): Promise<Output<'account'>> {
  const [packs, now] = await Promise.all([operator.ledger(ledger), operator.now()]);
  const question = {
    account: parseAccount(accountIn(subject)),
    days,
    by,
    history: { before, count: PAGE_SIZES.books + 1 },
  };
  const { statements, history, ...rest } = await readAccount(
    packs,
    bookSettingsOf(ledger, limiters),
    question,
    now,
  );
  return {
    ...rest,
    statements: pageOf(statements, offset, PAGE_SIZES.books),
    history: history && {
      entries: history.slice(0, PAGE_SIZES.books),
      hasOlder: history.length > PAGE_SIZES.books,
    },
  };
}
