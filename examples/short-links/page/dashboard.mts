import type { Status } from '../status.js';
import { chosenAccount, onAccountChange } from './account.mjs';
import { read } from './client.mjs';
import { byId, sleep } from './dom.mjs';
import { showLinks } from './links.mjs';
import { showSteering } from './steering.mjs';
import { READING_INTERVAL_MS, timeline } from './timeline.mjs';

/** A reading can queue in the browser behind calls that wait out the first 2 s of a Redis outage. */
const READING_TIMEOUT_MS = 2500;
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

/** Writes only changes, because a screen reader would announce every write. */
function write(id: string, value: string | number = '–'): void {
  const node = byId(id);
  if (node.textContent !== String(value)) node.textContent = node.dataset.value = String(value);
}

function showConnection(message: string, failing: boolean): void {
  write('connection', message);
  byId('connection').className = failing ? 'badge failing' : 'badge working';
}

function showAccount({ credits, links, steering }: Partial<Status>): void {
  write('balance', credits && credits.free + credits.purchased);
  showLinks(links);
  showSteering(steering);
}

/** What the reading lacks becomes a dash, and a gap in its chart. */
function show(reading: Partial<Status>, earlier: Partial<Status>): void {
  const { calls, credits, permits, circuit, scannerBroken } = reading;
  showAccount(reading);
  write('allowed', calls?.allowed);
  write('refused', calls?.refused);
  write('permits', permits && `${permits.held} of ${permits.limit}`);
  write('circuit', circuit);
  if (scannerBroken !== undefined) {
    write('toggle-scanner', scannerBroken ? 'Repair the upstream' : 'Break the upstream');
    byId('toggle-scanner').dataset.broken = String(scannerBroken);
  }
  plot.calls.add(
    calls && earlier.calls && [calls.allowed - earlier.calls.allowed, calls.refused - earlier.calls.refused],
  );
  plot.balance.add(credits && [credits.free, credits.purchased]);
  plot.permits.add(permits && [permits.held]);
  plot.circuit.add(circuit && [CIRCUIT_STATES.indexOf(circuit)]);
}

/** Resolves to as much as can be known of the chosen account now, and says in the badge why anything is missing. */
async function takeReading(): Promise<Partial<Status>> {
  const account = chosenAccount();
  try {
    const status = await read<Status>('/demo/status', READING_TIMEOUT_MS);
    if (account !== chosenAccount()) return takeReading();
    if (status.credits) showConnection(`Limits in ${status.storeName}`, false);
    else showConnection(`${status.storeName} is unreachable.`, true);
    return status;
  } catch (error) {
    showConnection((error as Error).message, true);
    return {};
  }
}

/** Keeps the figures and charts current. */
export async function followStatus(): Promise<never> {
  onAccountChange(() => {
    showAccount({});
    plot.balance.clear();
  });
  let earlier: Partial<Status> = {};
  for (;;) {
    const reading = await takeReading();
    show(reading, earlier);
    earlier = reading;
    await sleep(READING_INTERVAL_MS);
  }
}
