import { State } from '../../model/algorithm';
import type { RateSettings } from '../rate/meter';
import { mulDiv } from '../rate/mul-div';
import {
  checkRateOptions,
  type RateRule,
  rateType,
  windowFields,
  type WindowOptions,
} from '../rate/rate-rule';
import lua from './sliding-counter.generated';

/** The usage of the window that starts two windows before `expiresAt`, and of the one before it. */
class Counter extends State {
  used = 0;
  previous = 0;
}

/** The start of the present window, its usage and that of the one before. */
function view(state: Counter, window: number, now: number): Record<'start' | 'used' | 'previous', number> {
  if (state.expiresAt === 0) return { start: now - (now % window), used: 0, previous: 0 };
  const start = state.expiresAt - 2 * window;
  if (now < start + window) return { start, used: state.used, previous: state.previous };
  return { start: start + window, used: 0, previous: state.used };
}

export const slidingCounterType = rateType<Counter, RateSettings>({
  lua,
  blank: () => new Counter(),
  used(state, { window }, now): number {
    const { start, used, previous } = view(state, window, now);
    if (previous === 0 || now <= start) return used + previous;
    const { quotient: share, remainder } = mulDiv(previous, start + window - now, window);
    return used + share + (remainder > 0 ? 1 : 0);
  },
  waitUntil(state, { window }, now, keep): number {
    const { start, used, previous } = view(state, window, now);
    if (used <= keep) return start + window - mulDiv(keep - used, window, previous).quotient - now;
    return start + 2 * window - mulDiv(keep, window, used).quotient - now;
  },
  charge(state, { window }, now, amount): number {
    const { start, used, previous } = view(state, window, now);
    state.used = used + amount;
    state.previous = previous;
    state.expiresAt = start + 2 * window;
    return Math.max(start, now);
  },
  refund(state, { window }, _now, chargedAt, amount): void {
    const start = state.expiresAt - 2 * window;
    if (chargedAt >= start) state.used = Math.max(0, state.used - amount);
    else if (chargedAt >= start - window) state.previous = Math.max(0, state.previous - amount);
  },
});

/**
 * Approximates a sliding window in constant memory: usage is this clock-aligned window's, plus the previous
 * one's times the share still in view, rounded up.
 *
 * That assumes evenly spread calls. On an hour of real LLM requests, at 200 requests and 400,000 tokens a minute, its
 * verdict differed from the exact window's on 19% of 8,819 calls, and it let up to 268 through in one minute. (The code
 * trace of the Azure Public Dataset, CC BY 4.0: Patel et al., "Splitwise", ISCA 2024, replayed on an injected clock.)
 */
export function slidingCounter<Unit extends string = never>(
  options: WindowOptions<Unit>,
): RateRule<NoInfer<Unit>> {
  checkRateOptions('slidingCounter()', options, ['limit', 'window']);
  return slidingCounterType.define(options, windowFields(options));
}
