// What an operator must be told about a change, since it does more or less than it seems to.
import type { Override, OverridePreview, ResetOutcome } from '@headgate/core/operator';
import { listInWords } from './amounts';
import { attributeInWords, subjectInWords } from './subjects';

/** The sentences about a new override whose match is not as it was typed. */
export function previewInWords({ match, isAddress, network }: OverridePreview): string[] {
  return [
    isAddress && `No user of that name is known, so this is for the address ${match.ip}.`,
    network && `An IPv6 client is a whole network, so this covers all of ${network}.`,
  ].filter((sentence) => typeof sentence === 'string');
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
