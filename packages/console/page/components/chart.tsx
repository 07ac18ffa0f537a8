import type { DailyUsage } from '@headgate/core';
import type { Traffic } from '@headgate/core/operator';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import uPlot from 'uplot';
import { numberInWords, periodInWords } from '../../src/words';

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' });
const WHOLE_STEPS = Array.from({ length: 12 }, (_, power) =>
  [1, 2, 5].map((step) => step * 10 ** power),
).flat();

const clock = (at: number, timeStyle: 'short' | 'medium'): string =>
  new Date(at).toLocaleTimeString('en-GB', { timeStyle });

/** The time is a date's midnight in UTC. */
const date = (at: number): string =>
  new Date(at).toLocaleDateString('en-GB', { day: 'numeric', month: 'short', timeZone: 'UTC' });

/** What tells one kind of chart from another. */
interface Look {
  label: string;
  /** The colour of each series. Each shows only its part above the next. */
  colours: string[];
  /** The steps between the time axis's marks, in seconds. */
  steps: number[];
  markOf(at: number): string;
}

const TRAFFIC: Look = {
  label: 'Allowed and refused calls over time',
  colours: ['--refused', '--allowed'],
  steps: [1, 2, 5, 10, 15, 30].map((minutes) => minutes * 60),
  markOf: (at) => clock(at, 'short'),
};
const USAGE: Look = {
  label: 'Units used on each day',
  colours: ['--allowed'],
  steps: [1, 2, 7, 14, 28, 56, 112].map((days) => days * 86_400),
  markOf: date,
};

function plotOptions(
  element: HTMLElement,
  look: Look,
  onPoint: (index: number | undefined) => void,
): uPlot.Options {
  const colour = (name: string) => () => getComputedStyle(element).getPropertyValue(name);
  const bars = (name: string): uPlot.Series => ({
    fill: colour(name),
    width: 0,
    points: { show: false },
    paths: uPlot.paths.bars!({ size: [0.8, Infinity] }),
  });
  const axis = { stroke: colour('--quiet'), font: '12px system-ui', ticks: { show: false } };
  return {
    width: element.clientWidth,
    height: element.clientHeight,
    padding: [8, 16, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
    hooks: { setCursor: [({ cursor }) => onPoint(cursor.idx ?? undefined)] },
    // Half a step more at each end leaves room for the first bar and the last.
    scales: {
      x: {
        time: false,
        range: ({ data: [times] }, first, last) => [
          first - (times[1] - times[0]) / 2,
          last + (times[1] - times[0]) / 2,
        ],
      },
      y: { range: (_plot, _least, most) => [0, Math.max(4, most * 1.05)] },
    },
    bands: look.colours.slice(1).map((_, at) => ({ series: [at + 1, at + 2] })),
    series: [{}, ...look.colours.map(bars)],
    axes: [
      {
        ...axis,
        size: 24,
        incrs: look.steps,
        grid: { show: false },
        values: (_plot, times) => times.map((seconds) => look.markOf(seconds * 1000)),
      },
      {
        ...axis,
        size: 42,
        space: 24,
        incrs: WHOLE_STEPS,
        grid: { stroke: colour('--line'), width: 1 },
        values: (_plot, counts) => counts.map((count) => COMPACT.format(count)),
      },
    ],
  };
}

interface BarsProps {
  look: Look;
  /** The times in seconds, and then each series. */
  data: [times: number[], ...series: number[][]];
  isLarge?: boolean;
  /** It gets the place of the bar that is pointed at. */
  caption(pointed: number | undefined): string;
}

function Bars({ look, data, isLarge, caption }: BarsProps): VNode {
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | undefined>(undefined);
  const [pointed, setPointed] = useState<number | undefined>(undefined);

  useLayoutEffect(() => {
    const element = box.current!;
    const chart = (plot.current = new uPlot(plotOptions(element, look, setPointed), data, element));
    const sizes = new ResizeObserver(() =>
      chart.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    sizes.observe(element);
    return () => {
      sizes.disconnect();
      chart.destroy();
    };
  }, []);

  useEffect(() => plot.current?.setData(data), [data]);

  return (
    <figure>
      <div ref={box} class={isLarge ? 'chart large' : 'chart'} role="img" aria-label={look.label} />
      <figcaption>
        {caption(pointed !== undefined && pointed < data[0].length ? pointed : undefined)}
      </figcaption>
    </figure>
  );
}

/** Allowed and refused calls over time. The totals beside it say the same to those who cannot see it. */
export function Chart({ traffic, isLarge }: { traffic: Traffic; isLarge?: boolean }): VNode {
  const { points, stepMs } = traffic;
  const data = useMemo<BarsProps['data']>(
    () => [
      points.map(({ at }) => at / 1000),
      points.map(({ allowed, refused }) => allowed + refused),
      points.map(({ allowed }) => allowed),
    ],
    [points],
  );
  function caption(pointed: number | undefined): string {
    if (pointed === undefined) return `Calls per ${periodInWords(stepMs)}`;
    const { at, allowed, refused } = points[pointed];
    return `${clock(at, 'medium')}: ${numberInWords(allowed)} allowed, ${numberInWords(refused)} refused`;
  }
  return <Bars look={TRAFFIC} data={data} isLarge={isLarge} caption={caption} />;
}

/** An account's usage on each of a row of days. */
export function UsageChart({ days, timeZone }: { days: DailyUsage[]; timeZone: string }): VNode {
  const data = useMemo<BarsProps['data']>(
    () => [days.map(({ day }) => Date.parse(day) / 1000), days.map(({ used }) => used)],
    [days],
  );
  const caption = (pointed: number | undefined): string =>
    pointed === undefined
      ? `Units per day in ${timeZone}`
      : `${date(Date.parse(days[pointed].day))}: ${numberInWords(days[pointed].used)}`;
  return <Bars look={USAGE} data={data} caption={caption} />;
}
