import { format, resolveConfig } from 'prettier';
import { type Figure, FIGURES, formatNumber, quantile, ratios, series } from '../harness/figures';
import type { Result, Scenario } from '../harness/scenario';

interface Column {
  heading: string;
  cell(result: Result, contender: string): string;
}

/** A row as a table shows it, with its headline figure and that figure's ratio to the reference's. */
export interface PublishedRow {
  contender: string;
  headline: string;
  ratio: number;
}

/** Lines up the tables, for the terminal and the docs alike. */
export async function formatMarkdown(text: string): Promise<string> {
  return format(text, { ...(await resolveConfig(__filename)), parser: 'markdown' });
}

/** A row for each contender, under the title of its scenario, and a column for each figure of any scenario. */
export function table(results: Result[]): string {
  const figures = [...new Set(results.flatMap(({ scenario }) => scenario.columns))];
  const columns = figures.flatMap((figure) =>
    results.some(({ scenario }) => isCompared(scenario, figure))
      ? [figureColumn(figure), ratioColumn(figure)]
      : [figureColumn(figure)],
  );
  const rows = results.flatMap((result) =>
    [...result.turns.keys()].map((contender, index) => [
      index === 0 ? result.scenario.title : '',
      contender,
      ...columns.map(({ cell }) => cell(result, contender)),
    ]),
  );
  const headings = ['Work', 'Contender', ...columns.map(({ heading }) => heading)];
  const alignment = ['---', '---', ...columns.map(() => '--:')];
  return [headings, alignment, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** Reads back the rows that `table` wrote for a scenario, from the contender on; none if the page lacks them. */
export function publishedCells(page: string, { title }: Scenario): string[][] {
  const lines = page.split('\n').map((line) => line.split('|').map((cell) => cell.trim()));
  const first = lines.findIndex(([, work]) => work === title);
  if (first < 0) return [];
  const end = lines.findIndex(([, work], index) => index > first && work !== '');
  return lines.slice(first, end).map((cells) => cells.slice(2));
}

/** The published rows of a scenario that has a reference. */
export function publishedRows(page: string, scenario: Scenario): PublishedRow[] {
  return publishedCells(page, scenario).map(([contender, headline, ratio]) => ({
    contender,
    headline: headline.split(' ')[0],
    ratio: parseFloat(ratio.replaceAll(',', '')),
  }));
}

function isCompared({ reference, columns, compared = [columns[0]] }: Scenario, figure: Figure): boolean {
  return reference !== undefined && compared.includes(figure);
}

function figureColumn(figure: Figure): Column {
  return {
    heading: FIGURES[figure],
    cell({ scenario, turns }, contender) {
      if (!scenario.columns.includes(figure)) return '';
      const values = series(turns.get(contender)!, figure);
      return figure === scenario.columns[0] ? medianWithRange(values) : formatNumber(quantile(values, 0.5));
    },
  };
}

function ratioColumn(figure: Figure): Column {
  return {
    heading: 'Ratio',
    cell({ scenario, turns }, contender) {
      // `--only` may have left the reference out.
      const reference = isCompared(scenario, figure) && turns.get(scenario.reference!);
      return reference ? medianWithRange(ratios(turns.get(contender)!, reference, figure)) : '';
    },
  };
}

function medianWithRange(values: number[]): string {
  const [low, middle, high] = [0, 0.5, 1].map((share) => formatNumber(quantile(values, share)));
  return low === high ? middle : `${middle} (${low}–${high})`;
}
