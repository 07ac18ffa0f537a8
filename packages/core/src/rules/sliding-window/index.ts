import { checkRateOptions, rateRule, windowFields, type WindowOptions } from '../rate/rate-rule';
import type { Rule } from '../rule';
import { settingsFrom } from '../settings';
import { slidingWindowMeter } from './sliding-window';

/** Never allows more than `limit` in any span of `window`. A hit at `t` stops counting at exactly `t + window`. */
export function slidingWindow(options: WindowOptions): Rule {
  checkRateOptions('slidingWindow()', options, ['limit', 'window']);
  return rateRule(slidingWindowMeter, options, settingsFrom(windowFields(options)));
}
