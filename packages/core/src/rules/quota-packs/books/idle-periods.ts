import { nextRenewal } from '../calendar/periods';
import { FREE_PACK_ID, SHORTEST_PERIOD_MS } from '../constants';
import { allowanceOf, expiredAllowance } from '../ledger/allowance';
import type { Ledger, Pack, PackSettings, Part } from '../ledger/ledger';
import { BOOKS_KEPT_MS } from './constants';
import { loadLines, newLine, saveLines, startOf } from './statements';

type Period = { pack: Pack; from: number; resetsAt: number; room: number };

/** The pack's periods with units to spare that have ended lately, up to those that cover `owed`. */
function* idlePeriods(pack: Pack, rule: PackSettings, now: number, owed: number): Generator<Period> {
  const { limit, used, startsAt, expiresAt, resetsAt } = pack;
  const since = now - BOOKS_KEPT_MS;
  if (startsAt > now || resetsAt === 0 || Math.min(resetsAt, expiresAt) > now) return;
  if (resetsAt > startsAt && Math.min(resetsAt, expiresAt) > since && used < limit) {
    yield { pack, from: startOf(pack, rule, resetsAt), resetsAt, room: limit - used };
    owed -= limit - used;
  }
  let from: number | undefined;
  // A pack that had yet to start brings what was carried into its first period.
  let room = resetsAt <= startsAt && startsAt > since ? limit : allowanceOf(pack);
  for (let time = Math.max(resetsAt, startsAt, since); owed > 0 && room > 0 && time < expiresAt;) {
    [time] = nextRenewal(pack, rule, Math.max(time, resetsAt + SHORTEST_PERIOD_MS));
    if (Math.min(time, expiresAt) > now) return;
    yield { pack, from: from ?? startOf(pack, rule, time), resetsAt: time, room };
    [from, owed, room] = [time, owed - room, allowanceOf(pack)];
  }
}

/**
 * Pays debt from the periods that have come and gone since the account was last used, and states what each has paid.
 * Those that are too old for a statement pay as one, and the others by when they began and then in spending order.
 * It adds to `payments`, and returns what is still owed.
 */
export function payFromIdlePeriods(
  state: Ledger,
  rule: PackSettings,
  now: number,
  packs: readonly Pack[],
  owed: number,
  payments: Part[],
): number {
  const spare = packs.reduce((sum, pack) => sum + expiredAllowance(pack, rule, now - BOOKS_KEPT_MS), 0);
  const longAgo = Math.min(owed, spare);
  if (longAgo > 0) payments.push([FREE_PACK_ID, longAgo, 0]);
  owed -= longAgo;
  const lostAt = ({ pack, resetsAt }: Period): number => Math.min(resetsAt, pack.expiresAt);
  const periods = packs
    .flatMap((pack) => [...idlePeriods(pack, rule, now, owed)])
    .sort((a, b) => a.from - b.from || a.pack.priority - b.pack.priority || lostAt(a) - lostAt(b));
  for (const { pack, from, resetsAt, room } of periods) {
    const amount = Math.min(owed, room);
    if (amount === 0) break;
    owed -= amount;
    payments.push([pack.id, amount, resetsAt]);
    if (resetsAt === pack.resetsAt) pack.used += amount;
    else if (pack.id !== FREE_PACK_ID)
      saveLines(state, pack.id, [
        ...loadLines(state, pack.id, now),
        newLine(pack, now, { from, resetsAt, limit: room, used: amount }, 0),
      ]);
  }
  return owed;
}
