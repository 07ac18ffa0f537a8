import type { Comparison } from '../algorithms.js';
import { failureLine } from './answers.mjs';
import { read } from './client.mjs';
import { byId, element, sleep } from './dom.mjs';

const RETRY_MS = 2000;

function clock(second: number): string {
  return `${Math.floor(second / 60)}:${String(second % 60).padStart(2, '0')}`;
}

function row(heading: Node[], cells: Node[], total: string): HTMLElement {
  return element(
    'div',
    { className: 'row' },
    element('div', {}, ...heading),
    element('div', { className: 'calls' }, ...cells),
    element('div', { className: 'total' }, total),
  );
}

/** Says why it is missing, and asks again until it comes. */
async function readComparison(): Promise<Comparison> {
  for (;;) {
    try {
      return await read<Comparison>('/demo/algorithms');
    } catch (error) {
      byId('algorithms').replaceChildren(failureLine(`${(error as Error).message} Trying again…`));
      await sleep(RETRY_MS);
    }
  }
}

/** Draws a row per algorithm and a dot per call, above a time axis. */
export async function showComparison(): Promise<void> {
  const { seconds, algorithms } = await readComparison();
  const rows = algorithms.map(({ name, note, allowed }) =>
    row(
      [element('b', {}, name), element('small', {}, note)],
      seconds.map((second, index) =>
        element(
          'span',
          {
            className: second % 60 ? '' : 'edge',
            title: `${clock(second)}: ${allowed[index] ? 'allowed' : 'refused'}`,
          },
          element('i', { className: allowed[index] ? 'call allowed' : 'call' }),
        ),
      ),
      `${allowed.filter(Boolean).length} of ${seconds.length}`,
    ),
  );
  const axis = seconds.map((second) => element('span', {}, second % 5 ? '' : clock(second)));
  byId('algorithms').replaceChildren(...rows, row([], axis, ''));
}
