import { payFromIdlePeriods } from '../books/idle-periods';
import { MAX_REPAYMENTS } from '../constants';
import type { Ledger, Pack, PackSettings, Part } from './ledger';
import { addPart, renew, spend } from './spending';

/**
 * Pays what the account owes, first from allowances that came and went while it was idle, and then from what it has.
 * So a debt is paid off at the same time however often the account is read. `ended` are the packs that have just expired.
 */
export function payDebt(state: Ledger, rule: PackSettings, now: number, ended: readonly Pack[]): void {
  const live = state.packsWithFree(rule);
  const payments: Part[] = [];
  const losing = [...ended, ...live.filter(({ rollover }) => !rollover)];
  let owed = payFromIdlePeriods(state, rule, now, losing, state.owed, payments);
  // Units that could be carried over pay only after those that are lost anyway.
  for (const pack of live) {
    if (!pack.rollover || pack.startsAt > now || pack.resetsAt > now) continue;
    const [left, { used }] = [owed, pack];
    owed = payFromIdlePeriods(state, rule, now, [pack], owed, payments);
    renew(state, rule, now, pack, left - owed - (pack.used - used));
  }
  state.owed = spend(state, rule, now, owed, payments);
  const repayments = state.repayments ?? [];
  for (const payment of payments) addPart(repayments, ...payment);
  state.repayments = repayments.slice(-MAX_REPAYMENTS);
}
