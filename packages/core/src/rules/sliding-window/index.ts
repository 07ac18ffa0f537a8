import { State } from '../../model/algorithm';
import type { RateSettings } from '../rate/meter';
import {
  checkRateOptions,
  type RateRule,
  rateType,
  windowFields,
  type WindowOptions,
} from '../rate/rate-rule';
import lua from './sliding-window.generated';

/** An exact log of hits, one per millisecond. It gives the Lua's answers, but in memory a sorted list needs no tree. */
class Log extends State {
  /**
   * Pairs of a hit's time and the sum of the amounts up to and including it, oldest first. For a subject that has come
   * once, as most have in a flood, it is only the amount. A list would add over a third to its memory.
   */
  hits: number[] | number = 0;
  /** The hits before this place had left the window at the last change. They stay out if the clock steps back. */
  first = 0;
  /** The list is rebuilt without its spent hits when it grows to this length. */
  rebuildAt = 16;
}

function hitsOf({ hits, expiresAt }: Log, window: number): number[] {
  if (typeof hits !== 'number') return hits;
  return hits === 0 ? [] : [expiresAt - window, hits];
}

/** The place of the first pair whose time (`field` 0) or sum (`field` 1) is above the bound, or the list's length. */
function firstAbove(hits: number[], field: 0 | 1, bound: number): number {
  if (hits[field] > bound) return 0;
  let [low, high] = [0, hits.length / 2];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (hits[middle * 2 + field] > bound) high = middle;
    else low = middle + 1;
  }
  return low * 2;
}

function firstLive({ first }: Log, hits: number[], windowStart: number): number {
  return Math.max(first, firstAbove(hits, 0, windowStart));
}

function sumBefore(hits: number[], place: number): number {
  return place === 0 ? 0 : hits[place - 1];
}

/** The hits from `first` on that have not been fully refunded. */
function rebuilt(hits: number[], first: number): number[] {
  const kept: number[] = [];
  for (let at = first; at < hits.length; at += 2) {
    if (hits[at + 1] > sumBefore(hits, at)) kept.push(hits[at], hits[at + 1] - sumBefore(hits, first));
  }
  return kept;
}

export const slidingWindowType = rateType<Log, RateSettings>({
  lua,
  storage: 'both',
  resetIgnoresCost: true,
  blank: () => new Log(),
  used(state, { window }, now): number {
    const hits = hitsOf(state, window);
    return sumBefore(hits, hits.length) - sumBefore(hits, firstLive(state, hits, now - window));
  },
  waitUntil(state, { window }, now, keep): number {
    const hits = hitsOf(state, window);
    return hits[firstAbove(hits, 1, hits[hits.length - 1] - keep - 1)] + window - now;
  },
  charge(state, { window }, now, amount): number {
    const chargedAt = Math.max(now, state.expiresAt - window);
    let hits = hitsOf(state, window);
    const first = (state.first = firstLive(state, hits, now - window));
    // The sums must stay exact, so those of expired hits cannot be carried along for ever.
    if (hits.length >= state.rebuildAt || sumBefore(hits, first) > 2 ** 52) {
      hits = rebuilt(hits, first);
      state.rebuildAt = Math.max(16, hits.length * 2);
      state.first = 0;
    }
    const { length } = hits;
    state.hits = length === 0 ? amount : hits;
    if (length > 0 && hits[length - 2] === chargedAt) hits[length - 1] += amount;
    else if (length > 0) hits.push(chargedAt, hits[length - 1] + amount);
    state.expiresAt = chargedAt + window;
    return chargedAt;
  },
  refund(state, { window }, now, chargedAt, amount): void {
    const hits = hitsOf(state, window);
    const place = firstAbove(hits, 0, chargedAt - 1);
    const first = firstLive(state, hits, now - window);
    if (hits[place] !== chargedAt || place < first) return;
    const taken = Math.min(amount, hits[place + 1] - sumBefore(hits, place));
    for (let at = place + 1; at < hits.length; at += 2) hits[at] -= taken;
    state.hits = hits;
    state.first = first;
  },
});

/** Never allows more than `limit` in any span of `window`. A hit at `t` stops counting at exactly `t + window`. */
export function slidingWindow<Unit extends string = never>(
  options: WindowOptions<Unit>,
): RateRule<NoInfer<Unit>> {
  checkRateOptions('slidingWindow()', options, ['limit', 'window']);
  return slidingWindowType.define(options, windowFields(options));
}
