import type { RateSpec } from '../scenario';
import type { Receipt } from './rule';

/** What one call goes by. `own` is set if an override has lowered its limit. */
export interface Numbers {
  limit: number;
  refill: number;
  own?: Numbers;
}

/** One subject's usage under a rate rule, worked out the slow and obvious way. */
export interface Meter {
  /** The usage `wait` ms from now, if nothing else happens. It never rises with the wait. */
  used(now: number, wait: number, numbers: Numbers): bigint;
  charge(amount: bigint, now: number, numbers: Numbers): Receipt;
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

/**
 * Keeps the tokens missing from the bucket, multiplied by the period so that nothing is rounded. Slowed calls have a
 * figure of their own until another call is charged. It is full for all when it is for the latest call.
 */
function bucket({ window }: RateSpec): Meter {
  let missing = 0n;
  let missingIfSlowed = 0n;
  let since = 0n;
  let fullAt = 0n;
  let timesFull = 0;

  function missingAt(time: bigint, { refill, own }: Numbers): bigint {
    return time >= fullAt
      ? 0n
      : atLeastZero((own ? missingIfSlowed : missing) - BigInt(refill) * (time - since));
  }

  function add(amount: bigint, now: bigint, numbers: Numbers): void {
    const after = (by: Numbers) => atLeastZero(missingAt(now, by) + amount * BigInt(window));
    [missing, missingIfSlowed] = [after(numbers.own ?? numbers), after(numbers)];
    [since, fullAt] = [now, now + divideUp(missingIfSlowed, BigInt(numbers.refill))];
  }

  return {
    used: (now, wait, numbers) => divideUp(missingAt(BigInt(now) + BigInt(wait), numbers), BigInt(window)),
    charge(amount, now, numbers) {
      if (now >= fullAt) timesFull++;
      const chargedIn = timesFull;
      add(amount, BigInt(now), numbers);
      // Once the bucket has been full, the charge no longer counts.
      return {
        amount,
        refund: (part, later) => void (chargedIn === timesFull && add(-part, BigInt(later), numbers)),
      };
    },
  };
}

export function createMeter(spec: RateSpec): Meter {
  return spec.kind === 'tokenBucket' ? bucket(spec) : hitList(spec);
}
