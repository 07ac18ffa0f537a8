import type { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Gate, REFUSED } from '../contenders/gate';

/** One call in this many is timed. It is prime, so that the sample does not lock onto a place in a batch. */
export const SAMPLE_EVERY = 17;
const CALLS_PER_YIELD = 32;

export interface TrafficPattern {
  keys: readonly string[];
  inFlight: number;
  /** For answers that need no I/O: each caller pauses now and then, so that timers run as in a server. */
  yields?: boolean;
}

export interface TimedRun {
  calls: number;
  seconds: number;
  latenciesMs: number[];
}

/** The IPv4 address that stands for the subject with this number. */
export function address(index: number): string {
  return `10.${index >> 16}.${(index >> 8) & 255}.${index & 255}`;
}

export function addresses(length: number): string[] {
  return Array.from({ length }, (_, index) => address(index));
}

/** Makes calls on the keys in rotation, and counts them. */
export class Traffic {
  calls = 0;
  allowed = 0;

  constructor(
    private readonly gate: Gate,
    private readonly pattern: TrafficPattern,
  ) {}

  /**
   * Each caller makes its next call as soon as it has an answer, until the time is up and `minimumCalls` are made.
   * With no time, it makes exactly that many.
   */
  async run(seconds: number, minimumCalls = 1): Promise<TimedRun> {
    const { gate } = this;
    const { keys, inFlight, yields } = this.pattern;
    const latenciesMs: number[] = [];
    const first = this.calls;
    const start = performance.now();
    let stopAt = seconds > 0 ? Infinity : first + minimumCalls;

    const caller = async (): Promise<void> => {
      for (let made = 1; this.calls < stopAt; made++) {
        const index = this.calls++;
        const sentAt = index % SAMPLE_EVERY === 0 ? performance.now() : 0;
        try {
          if (gate.left(await gate.call(keys[index % keys.length])) > REFUSED) this.allowed++;
        } catch (error) {
          if (!gate.isRefusal?.(error)) throw error;
        }
        if (sentAt > 0) {
          const now = performance.now();
          latenciesMs.push(now - sentAt);
          if (now - start >= seconds * 1000) stopAt = first + minimumCalls;
        }
        if (yields && made % CALLS_PER_YIELD === 0) await nextTurn();
      }
    };
    await Promise.all(Array.from({ length: inFlight }, caller));
    return { calls: this.calls - first, seconds: (performance.now() - start) / 1000, latenciesMs };
  }

  /** Starts a call for each byte that arrives, whether or not earlier calls have been answered, and times all. */
  runPaced(ticks: Readable, calls: number): Promise<TimedRun> {
    const { gate } = this;
    const { keys } = this.pattern;
    const latenciesMs: number[] = [];
    const stopAt = this.calls + calls;
    const start = performance.now();

    return new Promise((resolve, reject) => {
      const call = async (): Promise<void> => {
        const sentAt = performance.now();
        if (gate.left(await gate.call(keys[this.calls++ % keys.length])) > REFUSED) this.allowed++;
        const now = performance.now();
        if (latenciesMs.push(now - sentAt) === calls)
          resolve({ calls, seconds: (now - start) / 1000, latenciesMs });
      };
      const onTicks = (bytes: Buffer): void => {
        for (let tick = 0; tick < bytes.length && this.calls < stopAt; tick++) call().catch(reject);
        if (this.calls === stopAt) ticks.off('data', onTicks);
      };
      ticks.on('data', onTicks);
      ticks.on('end', () => reject(new Error('The ticks ended before the calls were made.')));
    });
  }

  /** How many calls a key has had, over all its places in the rotation. */
  callsTo(key: string): number {
    const { keys } = this.pattern;
    const callsAt = (index: number): number => Math.ceil((this.calls - index) / keys.length);
    return keys.reduce((calls, other, index) => (other === key ? calls + callsAt(index) : calls), 0);
  }
}
