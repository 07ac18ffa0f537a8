// Keeps the books around a change of a call's cost: its charge id, and its postings.
import { type Ledger, type PackSettings, type Part, sumOf } from '../ledger/ledger';
import type { Receipt } from '../ledger/receipt';
import type { Crossing } from '../ledger/thresholds';
import { NO_DAY, OVERRULED } from './constants';
import { post } from './postings';

/**
 * What a call tells the books. An empty `chargeId` is none. `owner` stands for the request, whose calls may share the id,
 * and each label is `name=value`. A revision adds what the latest receipt said, and whether the call gives up its id.
 */
export type Tag = [
  chargeId: string,
  owner: string,
  labels: string[],
  day?: number,
  share?: number,
  frees?: boolean,
];

/** One call's part in a charge. `leaseEnd` is 0 once that is final. */
export type Share = [number: number, leaseEnd: number, day: number, parts: Part[], labels: string[]];

/** What is stored under a charge id. `isAdjusted` is 1 once `adjust` has set the cost. */
export type Claim = [owner: string, isAdjusted: number, shares: Share[]];

/** A call's cost, as `revise` takes it. */
export type Revision = [leaseEnd: number, taken: readonly Part[], cost: number, isReserved: boolean];

/** Changes the account's packs, and gives a receipt that has its parts. */
export type SetCost = (state: Ledger, rule: PackSettings, now: number, ...revision: Revision) => Receipt;

/** Whether the id is known, the change in what is billed, and the thresholds that it has reached. */
export type Adjusted = [isKnown: number, change: number, crossings: Crossing[]];

function readClaim(state: Ledger, id: string, now: number): Claim | undefined {
  return state.books?.ids?.get<Claim>(`c${id}`, now);
}

/** A call whose lease has lapsed no longer holds the id, but `adjust` can still bill its work. */
function isTaken([, , shares]: Claim, now: number): boolean {
  return shares.some(([, leaseEnd]) => leaseEnd === 0 || leaseEnd > now);
}

/** It lasts until every call that may come back has had to renew its lease. */
function writeClaim(
  state: Ledger,
  rule: PackSettings,
  now: number,
  id: string,
  claim: Claim,
  leaseEnds: number[],
): void {
  const book = state.book('ids');
  if (claim[2].length === 0) book.delete(`c${id}`);
  else book.set([`c${id}`, Math.max(now + rule.keepIds, ...leaseEnds), ...claim], now);
}

function leaseEndsOf(shares: readonly Share[]): number[] {
  return shares.map(([, leaseEnd]) => leaseEnd);
}

/** Sets the cost of a share, and brings that up to date. Returns the receipt and the change in what is billed. */
function bill(
  setCost: SetCost,
  [state, rule, now]: [Ledger, PackSettings, number],
  id: string,
  share: Share,
  cost: number,
  isReserved: boolean,
): [Receipt, change: number] {
  const [number, leaseEnd, day, taken, labels] = share;
  const billed = leaseEnd === 0 ? taken : [];
  const [end, parts, , , crossings] = setCost(state, rule, now, leaseEnd, taken, cost, isReserved);
  const after = parts as Part[];
  const amount = isReserved ? 0 : sumOf(after) - sumOf(billed);
  const changes = [...billed.map(([pack, units, resetsAt]): Part => [pack, -units, resetsAt]), ...after];
  share[1] = isReserved && end === 0 ? now + rule.lease : end;
  share[2] = amount === 0 ? day : post(state, rule, now, day, amount, [id, changes, labels]);
  share[3] = after.map((part) => [...part]);
  return [[end, after, share[2], number, crossings], amount];
}

export function isDuplicate(state: Ledger, now: number, [id, owner]: Tag): boolean {
  const claim = readClaim(state, id, now);
  return claim !== undefined && isTaken(claim, now) && (claim[0] !== owner || claim[1] === 1);
}

/** Makes or revises a call's charge. What is stored under its id counts, rather than what the call remembers. */
export function charge(
  setCost: SetCost,
  state: Ledger,
  rule: PackSettings,
  now: number,
  [leaseEnd, taken, cost, isReserved]: Revision,
  [id, owner, labels, day = NO_DAY, number = 0, frees]: Tag = ['', '', []],
): Receipt {
  const remembered: Share = [number, leaseEnd, day, [...taken], labels];
  const found = id === '' ? undefined : readClaim(state, id, now);
  if (found?.[0] === owner && found[1] === 1) return [0, [], NO_DAY, OVERRULED];
  const isAnothers = found !== undefined && found[0] !== owner && isTaken(found, now);
  // A retry has taken the id while this call's lease had lapsed, and so this one is not billed.
  if (isAnothers && (leaseEnd > 0 || taken.length === 0)) return [0, [], day, number];
  if (id === '' || isAnothers) return bill(setCost, [state, rule, now], id, remembered, cost, isReserved)[0];

  const shares = found?.[0] === owner ? found[2] : [];
  remembered[0] ||= Math.max(0, ...shares.map(([other]) => other)) + 1;
  const share = shares.find(([other]) => other === number) ?? remembered;
  if (share === remembered) shares.push(share);
  const [receipt] = bill(setCost, [state, rule, now], id, share, cost, isReserved);
  if (frees) shares.splice(shares.indexOf(share), 1);
  writeClaim(state, rule, now, id, [owner, 0, shares], leaseEndsOf(shares));
  return receipt;
}

/** Sets what all the calls under an id cost together. The last of them takes any rise, and the first of any fall. */
export function adjustCharge(
  setCost: SetCost,
  state: Ledger,
  rule: PackSettings,
  now: number,
  id: string,
  cost: number,
): Adjusted {
  const claim = readClaim(state, id, now);
  if (!claim) return [0, 0, []];
  const [owner, isAdjusted, shares] = claim;
  const result: Adjusted = [1, 0, []];
  if (isAdjusted === 1 && sumOf(shares.flatMap((share) => share[3])) === cost) return result;
  const leaseEnds = leaseEndsOf(shares);
  for (const share of shares) {
    const own = share === shares.at(-1) ? cost : Math.min(cost, sumOf(share[3]));
    const [[, , , , crossings = []], change] = bill(setCost, [state, rule, now], id, share, own, false);
    cost -= own;
    result[1] += change;
    result[2].push(...crossings);
  }
  writeClaim(state, rule, now, id, [owner, 1, shares], leaseEnds);
  return result;
}
