import type { Traffic } from '@headgate/core/operator';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import uPlot from 'uplot';
import { numberInWords, periodInWords } from '../../src/words';

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' });
const WHOLE_STEPS = Array.from({ length: 12 }, (_, power) =>
  [1, 2, 5].map((step) => step * 10 ** power),
).flat();
const MINUTES = [1, 2, 5, 10, 15, 30].map((minutes) => minutes * 60);

const clock = (at: number, timeStyle: 'short' | 'medium'): string =>
  new Date(at).toLocaleTimeString('en-GB', { timeStyle });

function plotOptions(element: HTMLElement, onPoint: (index: number | undefined) => void): uPlot.Options {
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
        range: ({ data: [times] }, first, last) => [
          first - (times[1] - times[0]) / 2,
          last + (times[1] - times[0]) / 2,
        ],
      },
      y: { range: (_plot, _least, most) => [0, Math.max(4, most * 1.05)] },
    },
    // The first series is all calls. The band shows only its part above the allowed ones, which is the refused.
    bands: [{ series: [1, 2] }],
    series: [{}, bars('--refused'), bars('--allowed')],
    axes: [
      {
        ...axis,
        size: 24,
        incrs: MINUTES,
        grid: { show: false },
        values: (_plot, times) => times.map((seconds) => clock(seconds * 1000, 'short')),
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

/** Allowed and refused calls over time. The totals beside it say the same to those who cannot see it. */
export function Chart({ traffic, isLarge }: { traffic: Traffic; isLarge?: boolean }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | undefined>(undefined);
  const [pointed, setPointed] = useState<number | undefined>(undefined);
  const { points, stepMs } = traffic;

  useLayoutEffect(() => {
    const element = box.current!;
    const chart = (plot.current = new uPlot(plotOptions(element, setPointed), [[], [], []], element));
    const sizes = new ResizeObserver(() =>
      chart.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    sizes.observe(element);
    return () => {
      sizes.disconnect();
      chart.destroy();
    };
  }, []);

  useEffect(() => {
    plot.current?.setData([
      points.map(({ at }) => at / 1000),
      points.map(({ allowed, refused }) => allowed + refused),
      points.map(({ allowed }) => allowed),
    ]);
  }, [points]);

  const point = pointed === undefined ? undefined : points[pointed];
  return (
    <figure>
      <div
        ref={box}
        class={isLarge ? 'chart large' : 'chart'}
        role="img"
        aria-label="Allowed and refused calls over time"
      />
      <figcaption>
        {point
          ? `${clock(point.at, 'medium')}: ${numberInWords(point.allowed)} allowed, ${numberInWords(point.refused)} refused`
          : `Calls per ${periodInWords(stepMs)}`}
      </figcaption>
    </figure>
  );
}
