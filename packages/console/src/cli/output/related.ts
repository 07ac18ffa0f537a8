import type { RelatedSubject } from '@headgate/core/operator';
import { waitInWords } from '../../words';
import { table } from './table';

/** Subjects that are blocked or were refused together with other attributes, as the pairs that `inspect` and `reset` take. */
export function relatedTable(related: readonly RelatedSubject[]): string[] {
  return table(
    ['Blocked for', 'Refused in 5 minutes', 'Rule', 'Give these to inspect or reset'],
    related.map(({ blockedMs, isUnread, calls, rule, subject }) => [
      blockedMs > 0 ? waitInWords(blockedMs) : isUnread ? 'unknown' : '',
      calls,
      rule,
      Object.entries(subject).map(pairOf).join(' '),
    ]),
  );
}

/** A client chose the value, and an operator may paste it into a shell. */
function pairOf([name, value]: [string, string]): string {
  const pair = `${name}=${value}`;
  return /^[\w=@.:/+-]+$/.test(pair) ? pair : `'${pair.replaceAll("'", "'\\''")}'`;
}
