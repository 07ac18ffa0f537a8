import { parseLimit } from '../../values/count';
import { type Duration, parseDuration } from '../../values/duration';
import { checkOptions } from '../../values/options';
import {
  DefinedRule,
  type Dynamic,
  parseRuleOptions,
  type Rule,
  RULE_OPTION_NAMES,
  type RuleOptions,
} from '../rule';
import { settingsFrom } from '../settings';
import { concurrencyAlgorithm } from './concurrency';

export const DEFAULT_LEASE_MS = 30_000;

/** The options of {@link concurrency}. */
export interface ConcurrencyOptions extends RuleOptions {
  /** The permits that may be held at once, across all processes. `Infinity` skips the rule. */
  limit: Dynamic<number>;
  /** How long a permit outlives a holder that has died. Default: 30 seconds. */
  lease?: Dynamic<Duration>;
}

/** A semaphore shared by all processes. A permit renews itself until its call is settled. */
export function concurrency(options: ConcurrencyOptions): Rule {
  checkOptions('concurrency()', options, ['limit', 'lease', ...RULE_OPTION_NAMES]);
  return new DefinedRule('permits', {
    ...parseRuleOptions(options),
    algorithm: concurrencyAlgorithm,
    settings: settingsFrom({
      limit: ['limit', options.limit, parseLimit],
      lease: ['lease', options.lease ?? DEFAULT_LEASE_MS, parseDuration],
    }),
  });
}
