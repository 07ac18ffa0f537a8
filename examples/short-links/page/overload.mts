import type { Chart as ChartClass } from 'chart.js';
import type { Fate, Plan, Slice } from '../overload/crowd.js';
import { answerLines } from './answers.mjs';
import { stream } from './client.mjs';
import { byId } from './dom.mjs';
import { onPress } from './press.mjs';

declare const Chart: typeof ChartClass;

const SLICES = 12;
const SLICE_SECONDS = 0.5;
const TIMEOUT_MS = 15_000;
const PLANS: Record<Plan, { label: string; color: string }> = {
  paying: { label: 'Paying users', color: '--purchased' },
  free: { label: 'Free users', color: '--muted' },
};
const PLAN_NAMES = Object.keys(PLANS) as Plan[];

function count(slices: Slice[], plan: Plan, fate: Fate): number {
  return slices.reduce((sum, slice) => sum + slice[plan][fate], 0);
}

function servedPercent(slices: Slice[], plan: Plan): number {
  const served = count(slices, plan, 'served');
  return Math.floor((100 * served) / (served + count(slices, plan, 'shed') + count(slices, plan, 'late')));
}

function inWords(slices: Slice[], plan: Plan): HTMLElement {
  const [served, shed, late] = (['served', 'shed', 'late'] as const).map((fate) => count(slices, plan, fate));
  const textContent = `${PLANS[plan].label}: ${served} served, ${shed} told to come back, ${late} gave up waiting`;
  return Object.assign(document.createElement('span'), { textContent });
}

function servedChart(id: string): ChartClass<'line', number[]> {
  const style = getComputedStyle(document.documentElement);
  const datasets = Object.values(PLANS).map(({ label, color }) => {
    const borderColor = style.getPropertyValue(color);
    return { label, data: [], borderColor, backgroundColor: borderColor, clip: false as const };
  });
  return new Chart<'line', number[]>(byId<HTMLCanvasElement>(id), {
    type: 'line',
    data: {
      labels: Array.from({ length: SLICES }, (_, index) => `${(index + 1) * SLICE_SECONDS} s`),
      datasets,
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      events: [],
      plugins: { legend: { align: 'end', labels: { boxWidth: 10, boxHeight: 10 } } },
      scales: {
        x: { grid: { display: false }, ticks: { maxRotation: 0 } },
        y: {
          min: 0,
          max: 100,
          grid: { color: style.getPropertyValue('--line') },
          ticks: { stepSize: 50, callback: (value) => `${value}%` },
        },
      },
    },
  });
}

/** Makes the button of each of the two cards run an overload, and draws the share of calls served as it goes. */
export function connectOverload(): void {
  for (const mode of ['off', 'on']) {
    const chart = servedChart(`overload-${mode}-chart`);
    const show = (slices: Slice[]): void => {
      byId(`overload-${mode}-served`).textContent = slices.length
        ? `${servedPercent(slices, 'paying')}%`
        : '–';
      PLAN_NAMES.forEach((plan, index) => {
        chart.data.datasets[index].data = slices.map((slice) => servedPercent([slice], plan));
      });
      chart.update();
    };
    onPress(`overload-${mode}`, async () => {
      const slices: Slice[] = [];
      show(slices);
      const request = { body: { shedder: mode === 'on' }, timeoutMs: TIMEOUT_MS };
      const reply = await stream<Slice>('/demo/overload', request, (slice) => {
        slices.push(slice);
        show(slices);
      }).catch((error: Error) => {
        // The first seconds of a run say nothing of how it would have ended.
        show([]);
        throw slices.length > 0 ? new Error(`The overload was cut off. ${error.message}`) : error;
      });
      return reply.response.ok ? PLAN_NAMES.map((plan) => inWords(slices, plan)) : answerLines([reply]);
    });
  }
}
