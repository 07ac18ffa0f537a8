import { FREE_PACK_ID, MAX_REPAYMENTS } from '../constants';
import { expiredAllowance } from './allowance';
import type { Ledger, Pack, PackSettings, Part } from './ledger';
import { addPart, renew, spend } from './spending';

/**
 * Pays what the account owes, first from allowances that came and went while it was idle, and then from what it has.
 * So a debt is paid off at the same time however often the account is read. `ended` are the packs that have just expired.
 */
export function payDebt(state: Ledger, rule: PackSettings, now: number, ended: readonly Pack[]): void {
  const live = state.packsWithFree(rule);
  let missed = 0;
  for (const pack of [...ended, ...live.filter(({ rollover }) => !rollover)])
    missed = Math.min(state.owed, missed + expiredAllowance(pack, rule, now));
  // Units that could be carried over pay only after those that are lost anyway.
  for (const pack of live) {
    if (!pack.rollover || pack.startsAt > now || pack.resetsAt > now) continue;
    const paid = Math.min(state.owed - missed, expiredAllowance(pack, rule, now));
    renew(state, rule, now, pack, paid);
    missed += paid;
  }
  const payments: Part[] = missed > 0 ? [[FREE_PACK_ID, missed, 0]] : [];
  state.owed = spend(state, rule, now, state.owed - missed, payments);
  const repayments = state.repayments ?? [];
  for (const payment of payments) addPart(repayments, ...payment);
  state.repayments = repayments.slice(-MAX_REPAYMENTS);
}
