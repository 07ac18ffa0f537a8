import { existsSync, readFileSync } from 'node:fs';

const STAT = '/proc/stat';
const MAX_STOLEN_SHARE = 0.02;
const MAX_TAKES = 4;

/** The machine's CPU time so far, and the part that a hypervisor gave to others. Only Linux tells. */
function cpuTicks(): { total: number; stolen: number } {
  if (!existsSync(STAT)) return { total: 0, stolen: 0 };
  const ticks = readFileSync(STAT, 'utf8').split(/\s+/, 9).slice(1).map(Number);
  return { total: ticks.reduce((sum, part) => sum + part), stolen: ticks[7] };
}

/** Takes a measurement, and gives the share of the CPU that was stolen meanwhile. */
export async function withStolenShare<T>(measure: () => Promise<T>): Promise<{ result: T; share: number }> {
  const before = cpuTicks();
  const result = await measure();
  const after = cpuTicks();
  return { result, share: (after.stolen - before.stolen) / (after.total - before.total || 1) };
}

/** Takes a measurement again while a virtual machine is short of CPU, and keeps the least disturbed take. */
export async function leastDisturbed<T>(measure: () => Promise<T>): Promise<T> {
  let best: { result: T; share: number } | undefined;
  for (let takes = 0; !best || (best.share > MAX_STOLEN_SHARE && takes < MAX_TAKES); takes++) {
    const take = await withStolenShare(measure);
    if (!best || take.share < best.share) best = take;
  }
  return best.result;
}
