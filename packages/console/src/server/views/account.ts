import { parseAccount } from '@headgate/core/internal';
import { readAccount } from '../../account';
import { bookSettingsOf } from '../../ledgers';
import type { Input, Output } from '../../protocol';
import { accountIn, type Context } from '../call';
import { PAGE_SIZES, pageOf } from './lists';

export async function account(
  { ledger, subject, days, by, offsets }: Input<'account'>,
  { operator, limiters }: Context,
): Promise<Output<'account'>> {
  const [packs, now] = await Promise.all([operator.ledger(ledger), operator.now()]);
  const question = { account: parseAccount(accountIn(subject)), days, by };
  const { statements, history, ...rest } = await readAccount(
    packs,
    bookSettingsOf(ledger, limiters),
    question,
    now,
  );
  return {
    ...rest,
    statements: pageOf(statements, offsets.statements, PAGE_SIZES.books),
    history: history && pageOf(history, offsets.history, PAGE_SIZES.books),
  };
}
