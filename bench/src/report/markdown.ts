import { format, resolveConfig } from 'prettier';
import { type Figure, FIGURES, type Figures, formatNumber, median, series } from '../harness/figures';
import type { Result } from '../harness/scenario';
import { SLOW_LOG_FLOOR_MS } from '../harness/servers';
import { type Verdict, verdicts } from './verdicts';

/** Lines up the tables, for the terminal and the docs alike. */
export async function formatMarkdown(text: string): Promise<string> {
  return format(text, { ...(await resolveConfig(__filename)), parser: 'markdown' });
}

/** One scenario: its workload, its figures and its targets. */
export function section(result: Result): string {
  const { scenario, turns } = result;
  const columns: Figure[] =
    scenario.redis === 'none' ? scenario.columns : [...scenario.columns, 'longestScriptMs'];
  const hasRange = (figure: Figure): boolean => figure === columns[0] || figure === 'longestScriptMs';
  const rows = [...turns].map(([name, figures]) => [
    name,
    ...columns.map((figure) => cell(figures, figure, hasRange(figure))),
  ]);
  return [
    `### ${scenario.title}`,
    `\`pnpm bench ${scenario.name}\`. ${scenario.work}`,
    table(['', ...columns.map((figure) => FIGURES[figure])], rows),
    verdicts(result)
      .map((verdict) => `- ${describe(verdict)}`)
      .join('\n'),
  ].join('\n\n');
}

/** How many targets were met, and which were not. */
export function summary(results: Result[]): string {
  const all = results.flatMap((result) => verdicts(result).map((verdict) => ({ ...result, verdict })));
  const missed = all.filter(({ verdict }) => !verdict.met);
  return [
    `${all.length - missed.length} of ${all.length} targets met.\n`,
    ...missed.map(({ scenario, verdict }) => `- \`${scenario.name}\` ${describe(verdict)}`),
  ].join('\n');
}

function describe({ contender, figure, versus, is, bound, value, met }: Verdict): string {
  // Rounding must not hide which side of the bound a value is on.
  const shown = formatNumber(value) === formatNumber(bound) ? value.toPrecision(5) : show(figure, value);
  const measured = versus ? `${shown} × that of ${versus}` : shown;
  const target = `${is} ${formatNumber(bound)}`;
  return `${met ? 'Met' : '**Missed**'}: ${contender}. ${FIGURES[figure]}: ${measured} (target: ${target}).`;
}

function cell(turns: Figures[], figure: Figure, withRange: boolean): string {
  const values = series(turns, figure);
  const [low, high] = [Math.min(...values), Math.max(...values)].map((value) => show(figure, value));
  const middle = show(figure, median(turns, figure));
  return withRange && low !== high ? `${middle} (${low}–${high})` : middle;
}

function show(figure: Figure, value: number): string {
  return figure === 'longestScriptMs' && value < SLOW_LOG_FLOOR_MS
    ? `<${SLOW_LOG_FLOOR_MS}`
    : formatNumber(value);
}

function table(headings: string[], rows: string[][]): string {
  const alignment = headings.map((_, column) => (column === 0 ? '---' : '--:'));
  return [headings, alignment, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
