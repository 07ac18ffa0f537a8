import { formatNumber, median } from '../harness/figures';
import { isHeadgate, type Result } from '../harness/scenario';

const WIDTH = 760;
const ROW = 22;
const MARGIN = 16;
const BARS_FROM = 190;
const LONGEST_BAR = 500;

/** An SVG bar chart of decisions per second, with one group per result, all on one scale. */
export function chart(results: Result[]): string {
  const rates = results.flatMap(({ turns }) => [...turns.values()].map((all) => median(all, 'perSecond')));
  const scale = LONGEST_BAR / Math.max(...rates);
  const rows = results.flatMap(({ scenario, turns }) => [
    '',
    `<text x="${MARGIN}" font-weight="bold">${scenario.title}</text>`,
    ...[...turns].map(([name, figures]) => {
      const rate = median(figures, 'perSecond');
      const length = Math.round(rate * scale);
      return (
        `<text x="${BARS_FROM - 8}" text-anchor="end">${name}</text>` +
        `<rect x="${BARS_FROM}" y="-13" width="${length}" height="17" fill="${isHeadgate(name) ? '#0b6bcb' : '#a8b1bb'}"/>` +
        `<text x="${BARS_FROM + length + 6}">${formatNumber(rate)}</text>`
      );
    }),
  ]);
  rows[0] = `<text x="${WIDTH - MARGIN}" text-anchor="end">Decisions per second on one Redis; longer is better</text>`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${rows.length * ROW + MARGIN}" font-family="sans-serif" font-size="13" fill="#1f2328">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...rows.flatMap((row, index) =>
      row ? `<g transform="translate(0 ${(index + 1) * ROW})">${row}</g>` : [],
    ),
    '</svg>\n',
  ].join('\n');
}
