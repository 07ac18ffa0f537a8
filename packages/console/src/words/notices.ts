// What an operator must be told about a change, since it does more or less than it seems to.
import type { Excerpt, Override, OverridePreview, ResetOutcome } from '@headgate/core/operator';
import { countInWords, listInWords, numberInWords } from './amounts';
import { overrideInWords } from './changes';
import { attributeInWords, subjectInWords } from './subjects';

function excerptInWords({ items, total }: Excerpt<Override>, inWords: (one: Override) => string): string {
  const named = items.map((override) => `${override.id} (${inWords(override)})`);
  return listInWords(
    total > items.length ? [...named, `${numberInWords(total - items.length)} more`] : named,
  );
}

/** The sentences about an override that is being added. There are none if it meets no other. */
export function previewInWords({ lifts, outrankedBy, network }: OverridePreview, isBan = false): string[] {
  const bans = excerptInWords(lifts, ({ match }) => subjectInWords(match));
  const winners = excerptInWords(outrankedBy, overrideInWords);
  const outcome = isBan ? 'escape this ban' : 'do not get this one';
  return [
    network && `An IPv6 client is a whole network, so this covers all of ${network}.`,
    lifts.total > 0 &&
      `This outranks ${countInWords(lifts.total, 'ban')}, so banned calls that match it get in again: ${bans}.`,
    outrankedBy.total > 0 && `Calls that also match a better ranked override ${outcome}: ${winners}.`,
  ].filter((sentence) => typeof sentence === 'string');
}

/** A rule that a reset has left, and why. */
export function skippedInWords({ rule, missing }: ResetOutcome['skipped'][number]): string {
  return `Not reset: ${rule}, which needs the ${listInWords(missing.map(attributeInWords))}.`;
}

/** The ban that a reset has left in force. */
export function remainingBanInWords({ id, match }: Override): string {
  return `The ban remains: override ${id} blocks ${subjectInWords(match)}, and a reset does not remove it.`;
}
