import type { Gate, Status } from '../status.js';
import type { Steering } from '../steering.js';
import { byId } from './dom.mjs';

/** What each gate guards, and what its limit counts. */
const GATES: Record<Gate, [what: string, unit: string]> = {
  hello: ['saying hello', 'a minute'],
  login: ['signing in', 'wrong passwords a minute'],
  createLink: ['creating links', 'in a burst'],
  buyPack: ['buying packs', 'in 30 days'],
  exportLinks: ['exporting', 'at once'],
  scan: ['scanning', ''],
};

/** The page's own sentence about each gate, which holds only while no override applies. */
const sentences = (Object.keys(GATES) as Gate[]).map((gate) => {
  const node = byId(`about-${gate}`);
  return { gate, node, usual: [...node.childNodes] };
});

function inWords(gate: Gate, steering: Steering): string {
  const [what, unit] = GATES[gate];
  if (steering.effect === 'resized')
    return `Under an operator's override, ${what} is limited to ${steering.limit} ${unit}.`;
  return steering.effect === 'banned'
    ? `An operator has banned you from ${what}.`
    : `An operator has lifted the limit on ${what}.`;
}

/** Puts what overrides do in place of the sentences that they make untrue. */
export function showSteering(steering: Status['steering'] = {}): void {
  for (const { gate, node, usual } of sentences) {
    const text = steering[gate] && inWords(gate, steering[gate]);
    if (text ? node.textContent === text : !node.className) continue;
    node.className = steering[gate]?.effect ?? '';
    node.replaceChildren(...(text ? [text] : usual));
  }
}

/** Whether the latest reading found a ban. */
export function isBannedFrom(gate: Gate): boolean {
  return byId(`about-${gate}`).className === 'banned';
}
