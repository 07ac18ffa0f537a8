import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from './problem';

const LATENCY_MS = 40;

/** Plays a third-party service that rates addresses. It runs in this process and contacts nobody. */
export class Scanner {
  broken = false;

  async scan(url: string): Promise<{ url: string; encrypted: boolean }> {
    await sleep(LATENCY_MS);
    if (this.broken) throw new Problem(502, 'The scanner failed.');
    return { url, encrypted: url.startsWith('https:') };
  }
}
