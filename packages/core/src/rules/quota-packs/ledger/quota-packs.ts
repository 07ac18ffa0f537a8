import type { Algorithm } from '../../../model/algorithm';
import { defineCommand } from '../../../model/command';
import { TimeZone } from '../calendar/time-zones';
import { DEBT_ID, MAX_OWED } from '../constants';
import { Ledger, type PackSettings, type Part } from './ledger';
import lua from './quota-packs.generated';
import { refund, takeLast } from './refunds';
import { release, reserve } from './reservations';
import { addPart, spend } from './spending';
import { catchUp, check, status } from './standing';
import { type Crossing, takeCrossings } from './thresholds';

/**
 * All that a call has taken, in spending order. `leaseEnd` is 0 if that is final. Redis may leave out `parts` that a
 * command has not changed, and names a `staleZone` whose stored offsets are due to be written again.
 */
export type Receipt = [leaseEnd: number, parts?: Part[], crossings?: Crossing[], staleZone?: string];

function receiptFor(
  state: Ledger,
  rule: PackSettings,
  now: number,
  parts: Part[],
  isReserved: boolean,
  wasReserved = false,
): Receipt {
  const leaseEnd = isReserved && parts.length > 0 ? reserve(state, rule, now, parts) : 0;
  const crossings = isReserved ? [] : takeCrossings(state, rule, now, wasReserved ? parts : []);
  state.archiveSpent(rule);
  return [leaseEnd, parts, crossings];
}

export const packsAlgorithm: Algorithm<Ledger, PackSettings> = {
  lua,
  storage: 'own-key',
  extraField: 'limit',
  variant: () => [],
  settingsAround: (rule, now) => TimeZone.named(rule.timeZone).jsonAround(now),
  blank: () => new Ledger(),
  check,
  commit(state, rule, now, cost): Receipt {
    const parts: Part[] = [];
    spend(state, rule, now, cost, parts);
    return receiptFor(state, rule, now, parts, rule.lease > 0);
  },
  status,
};

/**
 * Sets a call's cost, and either reserves that under a new lease or makes it final. The first two arguments come from
 * the call's latest receipt. If that lease has lapsed its units have gone back, and so they are taken again.
 */
function run(
  state: Ledger,
  rule: PackSettings,
  now: number,
  leaseEnd: number,
  taken: readonly Part[],
  cost: number,
  isReserved: boolean,
): Receipt {
  const parts = leaseEnd > 0 && leaseEnd <= now ? [] : taken.map((part): Part => [...part]);
  const extra = parts.reduce((left, [, amount]) => left - amount, cost);
  // Most requests only make their reservation final, for which Redis need not decode the packs.
  const onlyConfirms = extra === 0 && !isReserved && !rule.thresholds && state.owed === 0;
  if (!onlyConfirms) catchUp(state, rule, now);
  if (leaseEnd > now) release(state, leaseEnd, parts);
  if (onlyConfirms) return [0, parts];
  if (extra < 0) {
    refund(state, rule, now, takeLast(parts, -extra));
    catchUp(state, rule, now);
  } else if (extra > 0) {
    const owed = Math.min(spend(state, rule, now, extra, parts), MAX_OWED - state.owed);
    if (owed > 0) {
      addPart(parts, DEBT_ID, owed, 0);
      state.owed += owed;
      state.pin();
    }
  }
  return receiptFor(state, rule, now, parts, isReserved, leaseEnd > now);
}

type Revision = [leaseEnd: number, taken: readonly Part[], cost: number, isReserved: boolean];

/** Whole refunds under one lease, or of final charges, are one refund of all that they took. */
function mergeRefunds(earlier: Revision, later: Revision): Revision | undefined {
  const isWholeRefund = ([, , cost, isReserved]: Revision): boolean => cost === 0 && !isReserved;
  if (!isWholeRefund(earlier) || !isWholeRefund(later) || earlier[0] !== later[0]) return undefined;
  const parts = earlier[1].map((part): Part => [...part]);
  for (const [id, amount, resetsAt] of later[1]) {
    const same = parts.find((part) => part[0] === id && part[2] === resetsAt);
    if (same) same[1] += amount;
    else parts.push([id, amount, resetsAt]);
  }
  return [earlier[0], parts, 0, false];
}

export const revise = defineCommand({ name: 'revise', delivery: 'adjustment', run, merge: mergeRefunds });

/** A `revise` that goes ahead of queued calls, for a lease that is running out. */
export const renew = defineCommand({ name: 'revise', delivery: 'adjustment', isUrgent: true, run });
