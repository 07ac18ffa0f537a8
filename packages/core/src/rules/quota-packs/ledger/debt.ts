import { nextRenewal } from '../calendar/periods';
import { FREE_PACK_ID, MAX_REPAYMENTS, SHORTEST_PERIOD_MS } from '../constants';
import type { Ledger, Pack, PackSettings, Part } from './ledger';
import { addPart, spend } from './spending';

/** The unspent units of the pack's periods that have ended since its last use. The time does not grow with their number. */
function expiredAllowance(pack: Pack, rule: PackSettings, now: number): number {
  const { limit, used, startsAt, expiresAt, resetsAt } = pack;
  if (startsAt > now || resetsAt === 0 || Math.min(resetsAt, expiresAt) > now) return 0;
  const leftOver = resetsAt > startsAt ? Math.max(0, limit - used) : 0;
  if (Math.max(resetsAt, startsAt) >= expiresAt) return leftOver;
  const [, first] = nextRenewal(pack, rule, Math.max(startsAt, resetsAt + SHORTEST_PERIOD_MS));
  const [, last] = nextRenewal(pack, rule, Math.min(now, expiresAt - 1));
  return leftOver + limit * Math.max(0, last - first + Number(expiresAt <= now));
}

/**
 * Pays what the account owes, first from allowances that came and went while it was idle, and then from what it has.
 * So a debt is paid off at the same time however often the account is read. `ended` are the packs that have just expired.
 */
export function payDebt(state: Ledger, rule: PackSettings, now: number, ended: readonly Pack[]): void {
  const packs = [...ended, ...state.packsWithFree(rule)];
  const missed = packs.reduce(
    (sum, pack) => Math.min(state.owed, sum + expiredAllowance(pack, rule, now)),
    0,
  );
  const payments: Part[] = missed > 0 ? [[FREE_PACK_ID, missed, 0]] : [];
  state.owed = spend(state, rule, now, state.owed - missed, payments);
  const repayments = state.repayments ?? [];
  for (const payment of payments) addPart(repayments, ...payment);
  state.repayments = repayments.slice(-MAX_REPAYMENTS);
}
