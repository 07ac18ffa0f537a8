import { type AddressRange, overlaps, parseRange } from '@headgate/core/internal';
import type { Override } from '@headgate/core/operator';
import { spelled } from './spelling';
import { overrideInWords } from './words';

/** What a filter searches in one override. */
interface Searched {
  text: string;
  ranges: AddressRange[];
}

/** An open page repeats its search, which would hold the service up if thousands were put into words each time. */
const searchedByMatch = new WeakMap<Override['match'], Searched>();

/** Each override has a `match` of its own, which the copies in later lists share. */
function searchedIn(override: Override): Searched {
  const { match, author, note = '' } = override;
  let searched = searchedByMatch.get(match);
  if (!searched) {
    searched = {
      text: `${overrideInWords(spelled(override))} ${author} ${note}`.toLowerCase(),
      ranges: Object.values(match).flatMap((value) => parseRange(value) ?? []),
    };
    searchedByMatch.set(match, searched);
  }
  return searched;
}

/**
 * Picks the overrides that hold every word of `filter`, or have it as their id or a whole value. A word that is an
 * address or a range is also held by any range that has an address in common with it.
 */
export function overrideFilter(filter: string): (override: Override) => boolean {
  const wanted = [...new Set(filter.toLowerCase().split(/\s+/))].map((word) => ({
    word,
    range: parseRange(word),
  }));
  return (override) => {
    if (override.id === filter || Object.values(override.match).includes(filter)) return true;
    const { text, ranges } = searchedIn(override);
    return wanted.every(
      ({ word, range }) => text.includes(word) || (range && ranges.some((one) => overlaps(one, range))),
    );
  };
}
