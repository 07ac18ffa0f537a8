import type { Chart as ChartClass } from 'chart.js';
import { byId } from './dom.mjs';

declare const Chart: typeof ChartClass;

export const READING_INTERVAL_MS = 500;
const READINGS = 61;
const READINGS_PER_TICK = 20;

const style = getComputedStyle(document.documentElement);
Chart.defaults.font.family = style.fontFamily;

interface TimelineOptions {
  type: 'bar' | 'line';
  /** The CSS variable that colours each series, by label. Series are stacked. */
  series: Record<string, string>;
  /** The least that the vertical axis shows. */
  top: number;
  /** Names for the values 0, 1, 2… */
  levels?: readonly string[];
}

interface Timeline {
  /** Adds a reading: a value per series, or nothing for a gap. */
  add(values?: number[]): void;
  clear(): void;
}

/** Draws the latest readings on a canvas. */
export function timeline(id: string, { type, series, top, levels }: TimelineOptions): Timeline {
  const datasets = Object.entries(series).map(([label, variable]) => {
    const color = style.getPropertyValue(variable);
    return {
      label,
      data: Array<number | null>(READINGS).fill(null),
      ...(type === 'bar'
        ? { backgroundColor: color, categoryPercentage: 1 }
        : {
            backgroundColor: `${color}33`,
            borderColor: color,
            borderWidth: 2,
            pointRadius: 0,
            stepped: true,
            fill: 'stack',
          }),
    };
  });
  const labels = Array.from({ length: READINGS }, (_, index) => {
    const secondsAgo = ((READINGS - 1 - index) * READING_INTERVAL_MS) / 1000;
    return secondsAgo ? `−${secondsAgo} s` : 'now';
  });
  const chart = new Chart(byId<HTMLCanvasElement>(id), {
    type,
    data: { labels, datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      events: [],
      plugins: {
        legend: { display: datasets.length > 1, align: 'end', labels: { boxWidth: 10, boxHeight: 10 } },
      },
      scales: {
        x: {
          stacked: true,
          grid: { display: false },
          ticks: {
            maxRotation: 0,
            autoSkip: false,
            callback: (_, index) => (index % READINGS_PER_TICK ? null : labels[index]),
          },
        },
        y: {
          stacked: true,
          beginAtZero: true,
          suggestedMax: top,
          grid: { color: style.getPropertyValue('--line') },
          ticks: { precision: 0, maxTicksLimit: 5, callback: (value) => levels?.[Number(value)] ?? value },
        },
      },
    },
  });

  let lastAdded = performance.now();
  return {
    add(values) {
      // A reading that comes late leaves a gap before it, so that the time axis stays true.
      const intervals = Math.floor((performance.now() - lastAdded) / READING_INTERVAL_MS);
      const gap = Array<null>(Math.min(Math.max(intervals - 1, 0), READINGS)).fill(null);
      lastAdded = performance.now();
      datasets.forEach((dataset, index) => {
        dataset.data = [...dataset.data, ...gap, values?.[index] ?? null].slice(-READINGS);
      });
      chart.update();
    },
    clear() {
      for (const { data } of datasets) data.fill(null);
      chart.update();
    },
  };
}
