import { isHeadgate, type Scenario } from '../harness/scenario';
import { shedRisingCpu, shedRisingPool, STEPS } from '../scenarios/shedding';
import { publishedCells } from './markdown';

const PANEL = { width: 380, left: 48, right: 356, top: 56, bottom: 236 };
const HEIGHT = 312;
const TOP_RATE = 200;
const RATE_TICKS = [0, 50, 100, 150, 200];
const LOADS = Object.values(STEPS);

const PANELS: [Scenario, string][] = [
  [shedRisingCpu, '5 ms of CPU, new connections'],
  [shedRisingPool, 'A pool of 10, 50 ms each, keep-alive'],
];

/** The peers' lines often coincide, so each has its own dashes. */
const PEER_STROKES = [
  'stroke="#57606a"',
  'stroke="#bf5700" stroke-dasharray="7 5"',
  'stroke="#8250df" stroke-dasharray="2 4"',
];

function strokeOf(contender: string, index: number): string {
  return isHeadgate(contender)
    ? 'stroke="#0b6bcb" stroke-width="3"'
    : `${PEER_STROKES[index]} stroke-width="2"`;
}

/** The loads are on a logarithmic scale. */
function xOf(load: number): number {
  const share = Math.log(load / LOADS[0]) / Math.log(LOADS.at(-1)! / LOADS[0]);
  return Math.round(PANEL.left + share * (PANEL.right - PANEL.left));
}

function yOf(rate: number): number {
  return Math.round(PANEL.bottom - (rate / TOP_RATE) * (PANEL.bottom - PANEL.top));
}

function panel(rows: string[][], heading: string): string[] {
  const { left, right, bottom } = PANEL;
  return [
    `<text x="16" y="20" font-weight="bold">${heading}</text>`,
    '<text x="16" y="38">Useful answers a second</text>',
    ...RATE_TICKS.map(
      (rate) =>
        `<path d="M${left} ${yOf(rate)}H${right}" stroke="#e1e4e8"/>` +
        `<text x="${left - 8}" y="${yOf(rate) + 4}" text-anchor="end">${rate}</text>`,
    ),
    ...LOADS.map((load) => `<text x="${xOf(load)}" y="${bottom + 18}" text-anchor="middle">${load} ×</text>`),
    `<text x="${(left + right) / 2}" y="${bottom + 36}" text-anchor="middle">Offered load, in times capacity</text>`,
    ...rows.map(([contender, ...rates], index) => {
      const points = LOADS.map((load, step) => `${xOf(load)},${yOf(Number(rates[step]))}`).join(' ');
      return `<polyline points="${points}" fill="none" ${strokeOf(contender, index)}/>`;
    }),
  ];
}

/** An SVG line chart of useful answers against offered load, drawn from the page's tables. */
export function sheddingChart(page: string): string {
  const legend = publishedCells(page, shedRisingCpu).map(
    ([contender], index) =>
      `<g transform="translate(${PANEL.left + index * 172} ${HEIGHT - 14})">` +
      `<path d="M0 -4h28" ${strokeOf(contender, index)}/><text x="34">${contender}</text></g>`,
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${PANELS.length * PANEL.width}" height="${HEIGHT}" font-family="sans-serif" font-size="13" fill="#1f2328">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...PANELS.flatMap(([scenario, heading], index) => [
      `<g transform="translate(${index * PANEL.width} 0)">`,
      ...panel(publishedCells(page, scenario), heading),
      '</g>',
    ]),
    ...legend,
    '</svg>\n',
  ].join('\n');
}
