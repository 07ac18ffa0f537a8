// What an operator must be told about a change, since it does more or less than it seems to.
import type {
  LimiterDescription,
  Override,
  OverrideEffect,
  OverridePreview,
  ResetOutcome,
} from '@headgate/core/operator';
import { listInWords } from './amounts';
import { attributeInWords, subjectInWords } from './subjects';

/** A prefix of up to 8 bits, which is millions of addresses at the least. */
const VAST_RANGE = /\/[0-8]$/;

function sizeInWords(vastRange: string): string {
  if (!vastRange.endsWith('/0')) return 'millions of addresses';
  return `every ${vastRange.includes(':') ? 'IPv6' : 'IPv4'} address`;
}

/** The sentences about a new override whose match may not be what was meant. */
export function previewInWords({ match, isAddress, network }: OverridePreview): string[] {
  return [
    isAddress && `No user of that name is known, so this is for the address ${match.ip}.`,
    network && `An IPv6 client is a whole network, so this covers all of ${network}.`,
    VAST_RANGE.test(match.ip ?? '') && `This covers ${sizeInWords(match.ip)}: ${match.ip}.`,
  ].filter((sentence) => typeof sentence === 'string');
}

/** For an override that may seem to change credits. There is no sentence if the limiter has none, or for a ban. */
export function creditsLeftOutInWords({ rules }: LimiterDescription, { block }: OverrideEffect): string[] {
  const hasCredits = rules.some(({ ledger }) => ledger !== undefined);
  return hasCredits && !block ? ['This leaves credits as they are. To give more, grant a pack.'] : [];
}

/** For a grant that would open an account. */
export function unknownAccountInWords(ledger: string, account: string): string {
  return `${ledger} has no account ${account}, and no call was seen from it lately. This would open a new one.`;
}

/** A rule that a reset has left, and why. */
export function skippedInWords({ rule, missing }: ResetOutcome['skipped'][number]): string {
  return `Not reset: ${rule}, which needs the ${listInWords(missing.map(attributeInWords))}.`;
}

/** The ban that a reset has left in force. */
export function remainingBanInWords({ id, match }: Override): string {
  return `The ban remains: override ${id} blocks ${subjectInWords(match)}, and a reset does not remove it.`;
}
