import { isDeepStrictEqual } from 'node:util';
import { DUPLICATE } from '../../../constants';
import type { Algorithm } from '../../../model/algorithm';
import { defineCommand } from '../../../model/command';
import { adjustCharge, charge, isDuplicate, type Revision, type SetCost, type Tag } from '../books/charges';
import { NO_DAY } from '../books/constants';
import { bookKeysOf } from '../books/options';
import { close } from '../books/statements';
import { TimeZone } from '../calendar/time-zones';
import { DEBT_ID, MAX_OWED } from '../constants';
import { Ledger, type PackSettings, type Part, sumOf } from './ledger';
import lua from './quota-packs.generated';
import { refund, takeLast } from './refunds';
import type { Receipt } from './receipt';
import { release, reserve } from './reservations';
import { addPart, spend } from './spending';
import { catchUp, check, status } from './standing';
import { takeCrossings } from './thresholds';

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
  return [leaseEnd, parts, NO_DAY, 0, crossings];
}

/** Takes the cost of a call that has just been checked. */
const take: SetCost = (state, rule, now, _leaseEnd, _taken, cost, isReserved) => {
  const parts: Part[] = [];
  spend(state, rule, now, cost, parts);
  return receiptFor(state, rule, now, parts, isReserved);
};

/**
 * Sets a call's cost, and either reserves that under a new lease or makes it final. `leaseEnd` and `taken` come from
 * the call's latest receipt. If that lease has lapsed its units have gone back, and so they are taken again.
 */
const setCost: SetCost = (state, rule, now, leaseEnd, taken, cost, isReserved) => {
  const parts = leaseEnd > 0 && leaseEnd <= now ? [] : taken.map((part): Part => [...part]);
  const extra = cost - sumOf(parts);
  // Most requests only make their reservation final, for which Redis need not decode the packs.
  const onlyConfirms = extra === 0 && !isReserved && !rule.thresholds && state.owed === 0;
  if (!onlyConfirms) {
    catchUp(state, rule, now);
    // An ended period gets its line first, so that what follows counts as a change to it.
    for (const pack of state.packs) if (pack.resetsAt <= now) close(state, rule, now, pack);
  }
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
      if (!state.pinned) state.firstOwedAt = now;
      state.pin();
    }
  }
  return receiptFor(state, rule, now, parts, isReserved, leaseEnd > now);
};

export const packsAlgorithm: Algorithm<Ledger, PackSettings> = {
  lua,
  storage: 'own-key',
  sideKeys: bookKeysOf,
  takesDetails: true,
  extraField: 'limit',
  variant: () => [],
  settingsAround: (rule, now) => TimeZone.named(rule.timeZone).jsonAround(now),
  blank: () => new Ledger(),
  check(state, rule, now, cost, tag?: Tag): number {
    const waitMs = check(state, rule, now, cost);
    return tag && isDuplicate(state, now, tag) ? DUPLICATE : waitMs;
  },
  commit: (state, rule, now, cost, tag?: Tag) =>
    charge(take, state, rule, now, [0, [], cost, rule.lease > 0], tag),
  status,
};

type TaggedRevision = [...Revision, tag: Tag | false];

function run(state: Ledger, rule: PackSettings, now: number, ...args: TaggedRevision): Receipt {
  const [leaseEnd, taken, cost, isReserved, tag] = args;
  return charge(setCost, state, rule, now, [leaseEnd, taken, cost, isReserved], tag || undefined);
}

/**
 * Whole refunds under one lease are one refund of all that they took, and so are those of final charges on one day and
 * with the same labels. A call with a charge id has that to free as well.
 */
function mergeRefunds(earlier: TaggedRevision, later: TaggedRevision): TaggedRevision | undefined {
  const [leaseEnd, taken, , , tag] = earlier;
  const isWholeRefund = ([, , cost, isReserved, own]: TaggedRevision): boolean =>
    cost === 0 && !isReserved && !(own && own[0]);
  if (!isWholeRefund(earlier) || !isWholeRefund(later) || leaseEnd !== later[0]) return undefined;
  if (leaseEnd === 0 && !isDeepStrictEqual(tag, later[4])) return undefined;
  const parts = taken.map((part): Part => [...part]);
  for (const [id, amount, resetsAt] of later[1]) {
    const same = parts.find((part) => part[0] === id && part[2] === resetsAt);
    if (same) same[1] += amount;
    else parts.push([id, amount, resetsAt]);
  }
  return [leaseEnd, parts, 0, false, tag];
}

export const revise = defineCommand({ name: 'revise', delivery: 'adjustment', run, merge: mergeRefunds });

/** A `revise` that is never merged, since the history is to show it. */
export const reviseAlone = defineCommand({ name: 'revise', delivery: 'adjustment', run });

/** A `revise` that goes ahead of queued calls, for a lease that is running out. */
export const renew = defineCommand({ name: 'revise', delivery: 'adjustment', isUrgent: true, run });

/**
 * Reserves nothing, and finishes when an outage is over. Its loss is no cause for a warning. A final charge of nothing
 * would not do, since it takes the thresholds that are yet to be announced.
 */
export const outlastOutage = defineCommand({ name: 'revise', delivery: 'release', run })(
  0,
  [],
  0,
  true,
  false,
);

/** Sets the final cost of the charge that has this id. */
export const adjustById = defineCommand({
  name: 'adjust',
  isDurable: true,
  delivery: 'write',
  run: (state: Ledger, rule: PackSettings, now, id: string, cost: number) =>
    adjustCharge(setCost, state, rule, now, id, cost),
});
