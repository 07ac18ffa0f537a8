import { State } from '../../model/algorithm';
import { parseChoice } from '../../values/options';
import type { RateSettings } from '../rate/meter';
import {
  checkRateOptions,
  type RateRule,
  rateType,
  windowFields,
  type WindowOptions,
} from '../rate/rate-rule';
import lua from './fixed-window.generated';

interface FixedWindowSettings extends RateSettings {
  /** 1 when windows start at multiples of their length. */
  readonly aligned: number;
}

/** The usage of the window that ends at `expiresAt`. */
class Window extends State {
  used = 0;
}

export const fixedWindowType = rateType<Window, FixedWindowSettings>({
  lua,
  resetIgnoresCost: true,
  variant: ({ window, aligned }) => [window, aligned === 1 ? 'clock' : 'first-request'],
  blank: () => new Window(),
  used: (state) => state.used,
  waitUntil: (state, _rule, now) => state.expiresAt - now,
  charge(state, { window, aligned }, now, amount): number {
    if (state.expiresAt === 0) state.expiresAt = (aligned === 1 ? now - (now % window) : now) + window;
    state.used += amount;
    return Math.max(state.expiresAt - window, now);
  },
  refund(state, { window }, _now, chargedAt, amount): void {
    if (chargedAt >= state.expiresAt - window) state.used = Math.max(0, state.used - amount);
  },
});

/** The options of {@link fixedWindow}. */
export interface FixedWindowOptions<Unit extends string = string> extends WindowOptions<Unit> {
  /** Where a window starts: at its first request (the default), or at a multiple of `window` since the epoch. */
  align?: 'first-request' | 'clock';
}

/** Allows `limit` per window. The cheapest rule, but up to twice the limit can pass around a window's edge. */
export function fixedWindow<Unit extends string = never>(
  options: FixedWindowOptions<Unit>,
): RateRule<NoInfer<Unit>> {
  checkRateOptions('fixedWindow()', options, ['limit', 'window', 'align']);
  const align = parseChoice('align', options.align ?? 'first-request', ['first-request', 'clock']);
  return fixedWindowType.define(options, {
    ...windowFields(options),
    aligned: ['align', align, () => Number(align === 'clock')],
  });
}
