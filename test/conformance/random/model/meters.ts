import type { RateSpec } from '../scenario';
import type { Receipt } from './rule';

/** One subject's usage under a rate rule, worked out the slow and obvious way. */
export interface Meter {
  /** The usage `wait` ms from now, if nothing else happens. It never rises with the wait. */
  used(now: number, wait: number): bigint;
  charge(amount: bigint, now: number): Receipt;
}

const divideUp = (dividend: bigint, divisor: bigint) => (dividend + divisor - 1n) / divisor;
const atLeastZero = (value: bigint) => (value > 0n ? value : 0n);

/** Keeps every hit, with the start of the span that it is charged to, and adds them up when asked. */
function hitList({ kind, window }: RateSpec): Meter {
  const hits: { from: number; amount: bigint }[] = [];
  let total: bigint | undefined;
  const lifetime = kind === 'slidingCounter' ? 2 * window : window;

  function spanStart(now: number): number {
    if (kind === 'slidingWindow') return now;
    if (kind !== 'fixedWindow') return now - (now % window);
    return hits.find((hit) => now < hit.from + window)?.from ?? now;
  }

  /** The sum of the hits whose span began by `latest`. */
  function sumUpTo(latest: number): bigint {
    let sum = 0n;
    for (let index = 0; index < hits.length && hits[index].from <= latest; index++) sum += hits[index].amount;
    return sum;
  }

  return {
    used(now, wait) {
      const time = now + wait;
      const ended = sumUpTo(time - window);
      const current = (total ??= sumUpTo(Infinity)) - ended;
      if (kind !== 'slidingCounter') return current;
      const previous = ended - sumUpTo(time - 2 * window);
      return current + divideUp(previous * BigInt(window - (time % window)), BigInt(window));
    },
    charge(amount, now) {
      const hit = { from: spanStart(now), amount };
      while (hits.length > 0 && hits[0].from + lifetime <= now) hits.shift();
      hits.push(hit);
      total = undefined;
      function refund(part: bigint): void {
        hit.amount -= part;
        total = undefined;
      }
      return { amount, refund };
    },
  };
}

/** Keeps the tokens missing from the bucket, multiplied by the period so that nothing is rounded. */
function bucket({ window, refill }: RateSpec): Meter {
  let missing = 0n;
  let since = 0;
  let timesFull = 0;
  const missingAt = (now: number, wait = 0) =>
    atLeastZero(missing - BigInt(refill) * (BigInt(now - since) + BigInt(wait)));

  function add(amount: bigint, now: number): void {
    missing = atLeastZero(missingAt(now) + amount * BigInt(window));
    since = now;
  }

  return {
    used: (now, wait) => divideUp(missingAt(now, wait), BigInt(window)),
    charge(amount, now) {
      if (missingAt(now) === 0n) timesFull++;
      const chargedIn = timesFull;
      add(amount, now);
      // Once the bucket has been full, the charge no longer counts.
      return { amount, refund: (part, later) => void (chargedIn === timesFull && add(-part, later)) };
    },
  };
}

export function createMeter(spec: RateSpec): Meter {
  return spec.kind === 'tokenBucket' ? bucket(spec) : hitList(spec);
}
