const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

const NUMBER = new Intl.NumberFormat('en', { maximumFractionDigits: 3, maximumSignificantDigits: 15 });
const LIST = new Intl.ListFormat('en-GB');

/** `12,500`. */
export function numberInWords(value: number): string {
  return NUMBER.format(Math.abs(value) >= 1 ? Number(value.toFixed(2)) : Number(value.toPrecision(3)));
}

/** `1 call`, `12,500 calls`. */
export function countInWords(count: number, noun: string, plural = `${noun}s`): string {
  return `${numberInWords(count)} ${count === 1 ? noun : plural}`;
}

/** `12%`. A share is never rounded to none or to all. */
export function shareInWords(share: number): string {
  if (share > 0 && share < 0.01) return 'under 1%';
  if (share > 0.99 && share < 1) return 'over 99%';
  return `${Math.round(share * 100)}%`;
}

/** `a, b and c`. */
export function listInWords(items: readonly string[]): string {
  return LIST.format(items);
}

/** `2 hours 5 minutes`: the largest unit and the next, to which it is rounded. */
export function durationInWords(ms: number): string {
  if (ms < 1000) return countInWords(Math.max(0, Math.round(ms)), 'millisecond');
  if (ms < 10_000) return countInWords(Math.round(ms / 100) / 10, 'second');
  const largest = UNITS.findIndex(([, size]) => ms >= size);
  const [, step] = UNITS[largest + 1] ?? UNITS[largest];
  let left = Math.round(ms / step) * step;
  const parts: string[] = [];
  for (const [unit, size] of UNITS) {
    if (left >= size) parts.push(countInWords(Math.floor(left / size), unit));
    left %= size;
  }
  return parts.join(' ');
}

/** A time to wait, rounded up to whole seconds so that it is never too short. */
export function waitInWords(ms: number): string {
  return durationInWords(Math.max(1, Math.ceil(ms / 1000)) * 1000);
}

/** What follows "per": `minute` for one, and otherwise `15 minutes`. */
export function periodInWords(ms: number): string {
  return durationInWords(ms).replace(/^1 (?=[a-z]+$)/, '');
}

/** `just now` or `5 minutes ago`, in the largest unit alone. */
export function agoInWords(at: number, now: number): string {
  const unit = UNITS.find(([, size]) => now - at >= size);
  if (!unit || now - at < 3000) return 'just now';
  return `${countInWords(Math.floor((now - at) / unit[1]), unit[0])} ago`;
}

/** `until removed`, or `for another 2 hours`. */
export function lifeInWords(expiresAt: number | undefined, now: number): string {
  return expiresAt === undefined ? 'until removed' : `for another ${waitInWords(expiresAt - now)}`;
}

/** A name from code as plain words: `maxWait` and `max-wait` become `max wait`. */
export function nameInWords(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[-_]/g, ' ')
    .toLowerCase();
}

/** The text with a capital first letter. */
export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
