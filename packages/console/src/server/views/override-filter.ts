import type { Override } from '@headgate/core/operator';
import { spelled } from '../../spelling';
import { overrideInWords } from '../../words';

/** An open page repeats its search, which would hold the service up if thousands were put into words each time. */
const textByMatch = new WeakMap<Override['match'], string>();

/** Each override has a `match` of its own, which the copies in later lists share. */
function searchTextOf(override: Override): string {
  let text = textByMatch.get(override.match);
  if (text === undefined) {
    text = `${overrideInWords(spelled(override))} ${override.author} ${override.note ?? ''}`.toLowerCase();
    textByMatch.set(override.match, text);
  }
  return text;
}

/** Picks the overrides whose words hold every word of `filter`, or that have it as their id or a whole value. */
export function overrideFilter(filter: string): (override: Override) => boolean {
  const wanted = [...new Set(filter.toLowerCase().split(/\s+/))];
  return (override) =>
    override.id === filter ||
    Object.values(override.match).includes(filter) ||
    wanted.every((word) => searchTextOf(override).includes(word));
}
