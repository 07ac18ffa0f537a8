import type { Status } from '../status.js';
import { read, sendAsUser } from './client.mjs';
import { byId } from './dom.mjs';
import { READING_INTERVAL_MS, timeline } from './timeline.mjs';

const CIRCUIT_STATES = ['closed', 'half-open', 'open'];

const plot = {
  calls: timeline('calls-chart', {
    type: 'bar',
    series: { Allowed: '--allowed', Refused: '--refused' },
    top: 15,
  }),
  balance: timeline('balance-chart', {
    type: 'line',
    series: { Free: '--allowed', Purchased: '--purchased' },
    top: 20,
  }),
  permits: timeline('permits-chart', { type: 'line', series: { Held: '--allowed' }, top: 3 }),
  circuit: timeline('circuit-chart', {
    type: 'line',
    series: { State: '--refused' },
    top: 2,
    levels: CIRCUIT_STATES,
  }),
};

function showConnection(message: string, failing: boolean): void {
  const badge = byId('connection');
  // A screen reader would announce every write, changed or not.
  if (badge.textContent !== message) badge.textContent = message;
  badge.classList.toggle('failing', failing);
}

function show({ storeName, calls, credits, permits, circuit, scannerBroken }: Status, earlier = calls): void {
  showConnection(`Limits in ${storeName}`, false);
  byId('allowed').textContent = String(calls.allowed);
  byId('refused').textContent = String(calls.refused);
  byId('balance').textContent = String(credits.free + credits.purchased);
  byId('permits').textContent = `${permits.held} of ${permits.limit}`;
  byId('circuit').textContent = byId('circuit').dataset.state = circuit;
  byId('toggle-scanner').textContent = scannerBroken ? 'Repair the upstream' : 'Break the upstream';
  byId('toggle-scanner').dataset.broken = String(scannerBroken);
  plot.calls(calls.allowed - earlier.allowed, calls.refused - earlier.refused);
  plot.balance(credits.free, credits.purchased);
  plot.permits(permits.held);
  plot.circuit(CIRCUIT_STATES.indexOf(circuit));
}

/** Keeps the figures and charts current. An outage leaves a gap in them. */
export async function followStatus(): Promise<never> {
  let earlier: Status | undefined;
  for (;;) {
    try {
      const status = await read<Status>(await sendAsUser('GET', '/demo/status'));
      show(status, earlier?.calls);
      earlier = status;
    } catch (error) {
      showConnection(
        error instanceof TypeError ? 'The service is unreachable.' : (error as Error).message,
        true,
      );
      for (const addReading of Object.values(plot)) addReading();
      earlier = undefined;
    }
    await new Promise((resolve) => setTimeout(resolve, READING_INTERVAL_MS));
  }
}
