import ms from 'ms';
import { DAY_MS } from '../constants';
import { invalid } from '../errors';

/** Milliseconds, or text with a unit: `'10s'`, `'1.5h'`, `'15 minutes'`, `'1h 30m'`. From 1 ms to 400 days. */
export type Duration = number | string;

/** The longest delay that setTimeout takes. */
export const MAX_TIMER_MS = 2 ** 31 - 1;
/** The longest duration that an option takes. */
export const MAX_DURATION_MS = 400 * DAY_MS;
const MAX_TEXT_LENGTH = 100;
const PART = /(\d*\.?\d+)\s*([a-z]+)[\s,]*/giy;
const AMBIGUOUS_UNIT = "'M' could mean minutes or months: write 'm' for minutes, or days as in '30d'.";
const NO_MONTHS = "Months differ in length: give days, as in '30d'.";
const CALENDAR_MONTHS = `${NO_MONTHS} For calendar months, use quotaPacks.`;

/** Whole milliseconds from a duration. `option` names it in the error. */
export function parseDuration(option: string, value: unknown, minimumMs: 0 | 1 = 1): number {
  const duration = typeof value === 'string' ? parseText(option, value) : value;
  if (typeof duration !== 'number' || !Number.isInteger(duration)) {
    throw invalid(option, value, "Use a time with a unit, such as '30s' or '15m', or whole milliseconds.");
  }
  if (duration < minimumMs || duration > MAX_DURATION_MS) {
    throw invalid(option, value, `Use a duration from ${minimumMs} ms to 400 days.`);
  }
  return duration;
}

/** Returns NaN if the text is not a duration. */
function parseText(option: string, value: string): number {
  if (value.length > MAX_TEXT_LENGTH) return NaN;
  const text = value.normalize('NFKC').trim();
  if (/^\d+(\.\d+)?$/.test(text)) {
    if (Number(text) === 0) return 0;
    const fix = `It has no unit: write '${text}ms' for milliseconds or '${text}s' for seconds.`;
    throw invalid(option, value, fix);
  }
  let total = 0;
  let read = 0;
  for (const [part, amount, unit] of text.matchAll(PART)) {
    if (unit === 'M') throw invalid(option, value, AMBIGUOUS_UNIT);
    if (/^(mo|months?)$/i.test(unit))
      throw invalid(option, value, /^(window|per)/.test(option) ? CALENDAR_MONTHS : NO_MONTHS);
    total += ms(`${amount}${unit}` as ms.StringValue) ?? NaN;
    read += part.length;
  }
  // A decimal such as '1.1s' is not exact in binary, so the sum is rounded to the microsecond.
  return read > 0 && read === text.length ? Number(total.toFixed(3)) : NaN;
}
