import { close } from '../books/statements';
import { periodEnd } from '../calendar/periods';
import { expiredAllowance, setCarried } from './allowance';
import { closePeriod } from './closed-periods';
import { isUsedUp, type Ledger, type Pack, type PackSettings, type Part } from './ledger';

/** Adds to the last part if that is for the same pack and period. */
export function addPart(parts: Part[], ...[id, amount, resetsAt]: Part): void {
  const last = parts.at(-1);
  if (last?.[0] === id && last[2] === resetsAt) last[1] += amount;
  else parts.push([id, amount, resetsAt]);
}

/** The packs that have started: by priority, then those whose units would be lost soonest, then in the ledger's order. */
export function inSpendingOrder(state: Ledger, rule: PackSettings, now: number): Pack[] {
  const lostAt = (pack: Pack): number => Math.min(periodEnd(pack, rule, now), pack.expiresAt);
  const started = state.packsWithFree(rule).filter((pack) => pack.startsAt <= now);
  return started.sort((a, b) => a.priority - b.priority || lostAt(a) - lostAt(b));
}

/** Moves a pack whose period has ended into the present one. `paid` is what its unspent units have paid of a debt. */
export function renew(state: Ledger, rule: PackSettings, now: number, pack: Pack, paid = 0): void {
  close(state, rule, now, pack);
  if (rule.thresholds) closePeriod(state, pack);
  if (pack.rollover !== undefined)
    setCarried(pack, Math.min(pack.rollover, expiredAllowance(pack, rule, now) - paid));
  Object.assign(pack, { used: 0, notified: undefined, resetsAt: periodEnd(pack, rule, now) });
  state.expiresAt = Math.max(state.expiresAt, pack.resetsAt);
}

export function renewDue(state: Ledger, rule: PackSettings, now: number): void {
  for (const pack of state.packsWithFree(rule))
    if (pack.startsAt <= now && pack.resetsAt <= now) renew(state, rule, now, pack);
}

/** Moves each pack into its present period, takes `cost` and adds that to `parts`. Returns what was not covered. */
export function spend(state: Ledger, rule: PackSettings, now: number, cost: number, parts: Part[]): number {
  renewDue(state, rule, now);
  for (const pack of inSpendingOrder(state, rule, now)) {
    const amount = Math.min(cost, pack.limit - pack.used);
    if (amount <= 0) continue;
    pack.used += amount;
    cost -= amount;
    if (rule.thresholds && isUsedUp(pack)) pack.notified ??= 0;
    addPart(parts, pack.id, amount, pack.resetsAt);
  }
  return cost;
}
