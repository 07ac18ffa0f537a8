import { spellOut } from '@headgate/core/internal';
import { stringify } from 'csv-stringify/sync';

/** It tells a spreadsheet that the file is UTF-8. */
export const BYTE_ORDER_MARK = '\ufeff';

/** What a spreadsheet would take for a number, a date, a time or a truth value, and so might rewrite. */
const LOOKS_LIKE_A_VALUE =
  /^([$€£(]?[\d.,][\d\s.,:/%)+-]*(e[+-]?\d+|[ap]m)?|true|false|(\d+[\s/-]?)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\s/-]?\d+|\d+[\s/-][a-z]{3})$/i;

/** An apostrophe keeps a name text. One that starts with its own gets another, so that taking one off is always right. */
function asText(name: string): string {
  const shown = spellOut(name);
  return /^['\s]/.test(shown) || LOOKS_LIKE_A_VALUE.test(shown) ? `'${shown}` : shown;
}

/** One line of CSV. Strings stay text, `Infinity` is an empty cell, and times are ISO 8601. */
export function csvLine(cells: readonly (string | number | Date)[]): string {
  return stringify([cells], {
    record_delimiter: 'windows',
    quoted_string: true,
    escape_formulas: true,
    cast: {
      string: asText,
      number: (value) => (Number.isFinite(value) ? `${value}` : ''),
      date: (value) => value.toISOString(),
    },
  });
}
