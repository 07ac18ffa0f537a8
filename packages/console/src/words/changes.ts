import type { Action, LimiterDescription, Override, OverrideEffect } from '@headgate/core/operator';
import { countInWords, durationInWords, listInWords, numberInWords } from './amounts';
import { packInWords } from './packs';
import { attributeInWords, limiterIdInWords, subjectInWords } from './subjects';

/** What an override does, such as `limits × 3` or `exempt from hourly`. */
export function effectInWords({ factor, limits, exempt, overBans, block, rules }: OverrideEffect): string {
  const named = rules && listInWords(rules);
  if (block) return 'blocked';
  if (exempt) return `exempt from ${named ?? 'the limits'}${overBans ? ', even if banned' : ''}`;
  if (factor !== undefined) return `${named ?? 'limits'} × ${numberInWords(factor)}`;
  if (limits) {
    return listInWords(
      Object.entries(limits).map(([rule, limit]) => `${rule} set to ${numberInWords(limit ?? 0)}`),
    );
  }
  return `counted but not refused${named ? ` by ${named}` : ''}`;
}

/** Whom an override matches and what it does, such as `org acme: limits × 3`. */
export function overrideInWords(override: OverrideEffect & Pick<Override, 'match'>): string {
  return `${subjectInWords(override.match)}: ${effectInWords(override)}`;
}

/** A line of the history, to follow its author's name: `reset user u1 under hourly in api`. */
export function changeInWords(change: Action, limiters: readonly LimiterDescription[] = []): string {
  const place =
    'limiter' in change
      ? limiterIdInWords(change.limiter, limiters)
      : 'ledger' in change
        ? change.ledger
        : 'the store';
  switch (change.action) {
    case 'add-override': {
      const { createdAt, expiresAt } = change.override;
      const life =
        expiresAt === undefined ? 'until removed' : `for ${durationInWords(expiresAt - createdAt)}`;
      return `added an override to ${place}, ${overrideInWords(change.override)}, ${life}`;
    }
    case 'remove-override':
      return `removed an override from ${place}, ${overrideInWords(change.override)}`;
    case 'reset':
      return `reset ${subjectInWords(change.subject)} under ${listInWords(change.rules)} in ${place}`;
    case 'hold-circuit': {
      const life = durationInWords(change.forMs);
      return `held the circuit ${change.rule} in ${place} open for ${subjectInWords(change.subject)}, for ${life}`;
    }
    case 'close-circuit':
      return `closed the circuit ${change.rule} in ${place} for ${subjectInWords(change.subject)}`;
    case 'grant':
      return `granted ${change.account} the pack ${change.id} in ${place}, ${packInWords(change)}`;
    case 'revoke':
      return `${change.reclaim ? 'reclaimed' : 'revoked'} the pack ${change.id} of ${change.account} in ${place}`;
    case 'import': {
      const skipped = change.skipped > 0 ? `, and skipped ${numberInWords(change.skipped)}` : '';
      return `imported ${countInWords(change.imported, 'account')} into ${place}${skipped}`;
    }
    case 'erase':
      return `erased a value${change.attribute ? ` of ${attributeInWords(change.attribute)}` : ''}`;
    case 'migrate':
      return `hashed the secrets of ${countInWords(change.states, 'stored count')} and ${countInWords(change.entries, 'mention')}`;
    default:
      // A newer release may share the store.
      return `made a change (${(change as Action).action}) in ${place}`;
  }
}
