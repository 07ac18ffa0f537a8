import type { TopSubject } from '@headgate/core/operator';
import { table } from './table';

/** Subjects that were refused together with other attributes, as the pairs that `inspect` and `reset` take. */
export function relatedTable(related: readonly TopSubject[]): string[] {
  return table(
    ['Refused in 5 minutes', 'Rule', 'Give these to inspect or reset'],
    related.map(({ calls, rule, subject }) => [calls, rule, Object.entries(subject).map(pairOf).join(' ')]),
  );
}

/** A client chose the value, and an operator may paste it into a shell. */
function pairOf([name, value]: [string, string]): string {
  const pair = `${name}=${value}`;
  return /^[\w=@.:/+-]+$/.test(pair) ? pair : `'${pair.replaceAll("'", "'\\''")}'`;
}
