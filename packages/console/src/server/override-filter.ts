import type { Override } from '@headgate/core/operator';
import { overrideInWords } from '../words';
import { maskAttributes, maskText } from './masker';

/**
 * Picks the overrides whose words hold every word of `filter`, or that have it as their id or a whole value. Only
 * masked text is searched for parts, or the filter would give a credential away letter by letter.
 */
export function overrideFilter(filter: string): (override: Override) => boolean {
  const wanted = filter.toLowerCase().split(/\s+/);
  return (override) => {
    if (override.id === filter || Object.values(override.match).includes(filter)) return true;
    const words = overrideInWords({ ...override, match: maskAttributes(override.match) });
    const text = `${words} ${maskText(`${override.author} ${override.note ?? ''}`)}`.toLowerCase();
    return wanted.every((word) => text.includes(word));
  };
}
