import { spellOut } from '@headgate/core/internal';
import { numberInWords } from '../../words';

/** One longer cell juts out, rather than push its column apart in every row. */
const MAX_COLUMN_WIDTH = 50;

/** Lines up rows under their headings. Numbers go to the right, and a column with nothing in it is left out. */
export function table(
  headings: readonly string[],
  rows: readonly (readonly (string | number)[])[],
): string[] {
  const columns = headings.flatMap((heading, at) => {
    const values = rows.map((row) => row[at]);
    if (values.every((value) => value === '')) return [];
    const cells = [heading, ...values].map((cell) =>
      typeof cell === 'number' ? numberInWords(cell) : spellOut(cell),
    );
    const longest = cells.reduce((most, { length }) => Math.max(most, length), 0);
    const width = Math.min(longest, MAX_COLUMN_WIDTH);
    return [cells.map((cell) => (typeof values[0] === 'number' ? cell.padStart(width) : cell.padEnd(width)))];
  });
  return (columns[0] ?? []).map((_, line) =>
    columns
      .map((cells) => cells[line])
      .join('  ')
      .trimEnd(),
  );
}

export const indented = (lines: readonly string[]): string[] => lines.map((line) => line && `  ${line}`);

/** Blocks of lines with an empty line between them. */
export const paragraphs = (blocks: readonly string[][]): string[] =>
  blocks.filter((block) => block.length > 0).flatMap((block, at) => (at > 0 ? ['', ...block] : block));
