import type { PackBalance } from '@headgate/core';
import type { AccountReport } from '../account';
import { listInWords, numberInWords } from './amounts';

type Entry = NonNullable<AccountReport['history']>[number];

/** A limit that has been through JSON is `null` where it was `Infinity`. */
export function limitInWords(limit: number): string {
  return Number.isFinite(limit) ? numberInWords(limit) : 'unlimited';
}

/** `500 in total`, `1,000 per month`. */
export function packInWords({ limit, per }: { limit: number; per: string }): string {
  return `${limitInWords(limit)} ${per === 'total' ? 'in total' : `per ${per}`}`;
}

/** `40 left of 1,000 per month`, or `40 left of 1,200 (1,000 per month, and 200 carried over)`. */
export function packLeftInWords({ limit, per, used, remaining, carried = 0 }: PackBalance): string {
  if (!Number.isFinite(limit))
    return `${numberInWords(used)} used${per === 'total' ? '' : ` this ${per}`}, with no ceiling`;
  const size = packInWords({ limit: limit - carried, per });
  const whole =
    carried > 0 ? `${numberInWords(limit)} (${size}, and ${numberInWords(carried)} carried over)` : size;
  return `${numberInWords(remaining)} left of ${whole}`;
}

/** `renews on …, carries over up to 200, ends on …`. It is empty for a pack to which nothing will happen. */
export function packFutureInWords(
  { startsAt, resetsAt, expiresAt, rollover }: PackBalance,
  now: number,
  timeInWords: (at: number) => string,
): string {
  return [
    startsAt !== undefined && startsAt > now && `starts on ${timeInWords(startsAt)}`,
    resetsAt !== undefined && `renews on ${timeInWords(resetsAt)}`,
    resetsAt !== undefined && rollover && `carries over up to ${numberInWords(rollover)}`,
    expiresAt !== undefined && `ends on ${timeInWords(expiresAt)}`,
  ]
    .filter(Boolean)
    .join('; ');
}

/** `charged 120: 100 from sub-1 and 20 as debt`. */
export function entryInWords({ type, amount, packs }: Entry): string {
  const ids = listInWords(packs.map(([id]) => id));
  if (type === 'grant') return `granted ${ids}, with ${limitInWords(amount)} units`;
  if (type === 'revoke') return `revoked ${ids}`;
  const [verb, ofPack, ofDebt] =
    type === 'charge' ? ['charged', 'from', 'as debt'] : ['refunded', 'to', 'off the debt'];
  const debt = packs.reduce((left, [, units]) => left - units, amount);
  const parts = packs.map(([id, units]) => `${numberInWords(Math.abs(units))} ${ofPack} ${id}`);
  if (debt !== 0) parts.push(`${numberInWords(Math.abs(debt))} ${ofDebt}`);
  return parts.length > 1
    ? `${verb} ${numberInWords(Math.abs(amount))}: ${listInWords(parts)}`
    : `${verb} ${parts[0] ?? 'nothing'}`;
}

/** `id req-17, route POST /chat`. */
export function entryDetailsInWords({ chargeId, labels }: Entry): string {
  const details = Object.entries(labels).map(([name, value]) => `${name} ${value}`);
  return (chargeId === undefined ? details : [`id ${chargeId}`, ...details]).join(', ');
}

/** What stands in place of a book that the ledger does not keep. */
export const BOOK_IS_OFF = {
  usage: 'This ledger keeps no usage. To turn that on, give it the option labels, which may be [].',
  history: 'This ledger keeps no history. To turn that on, give it the option history, such as 100.',
};

/** Stands for the calls that had no value of a label, and the values that were too many to keep apart. */
export const OTHER_VALUES = '(others)';
