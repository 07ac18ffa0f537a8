import type { PackBalance } from '@headgate/core';
import type { Reading, RuleDescription, RuleInspection } from '@headgate/core/operator';
import { listInWords, numberInWords, waitInWords } from './amounts';
import { packLeftInWords } from './packs';
import { attributeInWords } from './subjects';

export const UNREAD_CAUSES = {
  outage: 'its Redis node is out of reach',
  fingerprint: 'with no recent call or block, it takes the whole secret to find this count',
};

/** `196 left of 500 per month, renews in 12 days`. */
export function packBalanceInWords(pack: PackBalance, now: number): string {
  const renewal = pack.resetsAt === undefined ? '' : `, renews in ${waitInWords(pack.resetsAt - now)}`;
  return packLeftInWords(pack) + renewal;
}

/** A subject's usage under a rule, such as `7 of 10 used, more in 40 seconds`. Empty for a rule with no limit. */
export function readingInWords({ limit, used, resetMs }: Reading): string {
  if (limit === undefined || used === undefined) return '';
  const more = resetMs > 0 && used > 0 ? `, more in ${waitInWords(resetMs)}` : '';
  return `${numberInWords(used)} of ${numberInWords(limit)} used${more}`;
}

/** What stands in place of a rule's readings, or qualifies them. Empty if they speak for themselves. */
export function standingInWords(rule: RuleInspection, description: RuleDescription | undefined): string {
  if (description?.type === 'shedder') return 'not read: each process decides by its own load';
  if (rule.missing.length > 0)
    return `not read: it needs the ${listInWords(rule.missing.map(attributeInWords))}`;
  if (rule.unread) return `not read: ${UNREAD_CAUSES[rule.unread]}`;
  if (rule.blockedMs > 0)
    return `blocked for another ${waitInWords(rule.blockedMs)}${rule.isEnforced ? '' : ', which an override passes over'}`;
  if (rule.isGuess) {
    return rule.readings.length > 0
      ? 'the app sets this limit for each call, so these are the limits seen lately'
      : 'the app sets this limit for each call, and none was seen lately';
  }
  if (rule.readings.length > 0 || rule.circuit || rule.balance) return '';
  return rule.isEnforced ? 'no limit' : 'exempt by an override';
}
