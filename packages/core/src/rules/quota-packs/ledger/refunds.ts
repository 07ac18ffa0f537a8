import { refundLine } from '../books/statements';
import { DEBT_ID } from '../constants';
import { carryLate } from './allowance';
import { findClosed } from './closed-periods';
import { packsById, type Ledger, type PackSettings, type Part } from './ledger';

/** Takes up to `amount` off the end of `parts`, as if that much less had been charged, and returns it. */
export function takeLast(parts: Part[], amount: number): Part[] {
  const taken: Part[] = [];
  for (let part; amount > 0 && (part = parts.at(-1));) {
    const back = Math.min(amount, part[1]);
    taken.push([part[0], back, part[2]]);
    amount -= back;
    part[1] -= back;
    if (part[1] === 0) parts.pop();
  }
  return taken;
}

/**
 * Returns units to the periods that they came from. Only a rollover takes them on to a later one. A paid debt returns to
 * what paid it.
 */
export function refund(state: Ledger, rule: PackSettings, now: number, parts: readonly Part[]): void {
  const debt = parts.reduce((sum, [id, amount]) => (id === DEBT_ID ? sum + amount : sum), 0);
  const paid = takeLast(state.repayments ?? [], debt - state.owed);
  state.owed = Math.max(0, state.owed - debt);
  const byId = packsById(state.packsWithFree(rule));
  let reclaimed = 0;
  for (const part of [...parts, ...paid]) {
    const [id, resetsAt] = state.followReplacements(part);
    if (id === DEBT_ID && part[0] !== DEBT_ID) reclaimed += part[1];
    const pack = resetsAt > 0 && (byId.get(id) ?? state.unarchive(id, now));
    if (pack) byId.set(id, pack);
    if (pack && resetsAt < pack.resetsAt) carryLate(pack, part[1]);
    const period = pack && pack.resetsAt === resetsAt ? pack : findClosed(state, id, resetsAt);
    if (period) period.used = Math.max(0, period.used - part[1]);
    if (resetsAt > 0 && (resetsAt <= now || period !== pack || !pack))
      refundLine(state, rule, now, [id, part[1], resetsAt]);
  }
  if (reclaimed > 0) refund(state, rule, now, [[DEBT_ID, reclaimed, 0]]);
}
