import type { BoundRule } from '../../limiter/bound-rule';
import { eraseLabels } from '../../rules/quota-packs/books/book-commands';
import { Fingerprint } from '../../values/fingerprint';
import type { StandIn } from '../stand-in';
import type { ErasedValue } from './erased-value';

/** Takes a value off the charges of one account, and gives the number of entries that had it. */
export type LabelEraser = (subjectKey: string) => Promise<number>;

/** Undefined if the rule records no label that can have the value. */
export function labelEraser(standIn: StandIn, rule: BoundRule, value: ErasedValue): LabelEraser | undefined {
  const labels = rule.labels.flatMap((name) =>
    value.formsUnder(name).map((text) => {
      const stored = Fingerprint.parse(text) ? text : standIn.secrets.publish(name, text);
      return [`${name}=${stored}`, `${name}=`];
    }),
  );
  if (labels.length === 0) return undefined;
  const blanks = Object.fromEntries(labels);
  return async (subjectKey) => {
    let total = 0;
    // The ids come first, since a later correction would post their labels again.
    for (const key of ['ids', 'books', 'labels'] as const) {
      let cursor = '0';
      do {
        const [next, erased] = await standIn.send(
          { rule: rule.constant!, subjectKey },
          eraseLabels(key, cursor, blanks),
        );
        [cursor, total] = [next, total + erased];
      } while (cursor !== '0');
    }
    return total;
  };
}
