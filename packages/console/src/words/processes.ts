import type { PublishedProcess } from '@headgate/core/operator';
import { agoInWords, durationInWords } from './amounts';

/** What a process is doing, as far as it has reported. */
export function processInWords({ state, seenAt }: PublishedProcess, now: number): string {
  if (state === 'busy') return 'serving calls';
  if (state === 'idle') return `idle when last heard ${agoInWords(seenAt, now)}, and may have ended since`;
  if (state === 'outage') return 'cannot reach all of Redis';
  return `silent: last heard ${agoInWords(seenAt, now)}, so it has ended or cannot reach Redis`;
}

/** A process's latest outage. */
export function outageInWords(
  { startedAt, endedAt, cause }: NonNullable<PublishedProcess['outage']>,
  now: number,
): string {
  return endedAt === undefined
    ? `in an outage for ${durationInWords(now - startedAt)}: ${cause}`
    : `an outage of ${durationInWords(endedAt - startedAt)} ended ${agoInWords(endedAt, now)}: ${cause}`;
}
