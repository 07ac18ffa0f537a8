import { invalid } from '../../errors';
import { parseLimit } from '../../values/count';
import { type Duration, parseDuration } from '../../values/duration';
import type { State } from '../../model/algorithm';
import type { Behaviour } from '../../model/behaviour';
import { pardon } from '../../model/command';
import type { LimitStatus, Rule } from '../../model/decision';
import type { Hold } from '../../model/hold';
import { DefinedRule, parseRuleOptions, parseUnit } from '../../model/rule';
import type { Dynamic, RuleDefinition, RuleOptions, SettingsSource, UnitOption } from '../../model/rule';
import { AdjustableHold } from '../adjustable-hold';
import { checkRuleOptions, type Field, limitFromSettings, settingsFrom, withLimit } from '../settings';
import { type Meter, meterAdjustments, meterAlgorithm, meterRestore, type RateSettings } from './meter';

const MAX_BLOCK_STEPS = 32;

/** A rule that limits how much is used over time. */
export type RateRule<Unit extends string = string> = Rule<{ status: LimitStatus; cost: 'units'; unit: Unit }>;

/** The options that every rate rule takes. */
export interface RateRuleOptions<Unit extends string = string> extends RuleOptions, UnitOption<Unit> {
  /** Blocks a subject that runs into the rule. With a list, each new offence takes the next step. */
  blockFor?: Duration | readonly Duration[];
}

/** The options of a rule that counts over a window. */
export interface WindowOptions<Unit extends string = string> extends RateRuleOptions<Unit> {
  /** The cost allowed per window. `Infinity` skips the rule. */
  limit: Dynamic<number>;
  /** The window's length. */
  window: Dynamic<Duration>;
}

export function windowFields({ limit, window }: WindowOptions): Record<'limit' | 'window', Field> {
  return { limit: ['limit', limit, parseLimit], window: ['window', window, parseDuration] };
}

/** Makes a rate rule whose only settings are `limit` and `window`. `owner` names it in errors. */
export function windowRule(owner: string, meter: Meter<State>, options: WindowOptions): RateRule<never> {
  checkRuleOptions(owner, options, ['limit', 'window', 'blockFor', 'unit']);
  return rateRule(meter, options, settingsFrom(windowFields(options)));
}

/** Makes a rate rule from its meter. If the meter or the window changes, the rule counts from zero again. */
export function rateRule<S extends State, R extends RateSettings>(
  meter: Meter<S, R>,
  options: RateRuleOptions,
  settings: SettingsSource<R>,
  particulars: Pick<RuleDefinition<R>, 'variant' | 'windowMs' | 'withLimit'> = {},
): RateRule<never> {
  const blockFor = parseBlockFor(options.blockFor);
  const { windowMs = ({ window }: R): number => window } = particulars;
  const adjustments = meterAdjustments(meter);
  const behaviour: Behaviour<R, number> = {
    ...limitFromSettings,
    reason: 'limit',
    cost: 'units',
    header: {},
    outagePolicy: (chosen = 'local') => chosen,
    restore: meterRestore(meter),
    repeatsRefusals: true,
    isDefaultTarget: true,
    hold(charge): Hold {
      // A blocked subject is not charged, so only an offence in the window that follows can be due to this charge.
      const lifting = blockFor && pardon(blockFor, charge.decidedAt + windowMs(charge.settings));
      return new AdjustableHold(charge, adjustments, lifting);
    },
  };
  return new DefinedRule('rate', {
    ...parseRuleOptions(options),
    unit: parseUnit(options.unit),
    algorithm: meterAlgorithm(meter),
    behaviour,
    settings,
    blockFor,
    variant: ({ window }: R) => [window],
    windowMs,
    withLimit,
    ...particulars,
  });
}

function parseBlockFor(value: unknown): number[] | undefined {
  if (value === undefined) return undefined;
  const steps: unknown[] = Array.isArray(value) ? value : [value];
  if (steps.length === 0 || steps.length > MAX_BLOCK_STEPS) {
    throw invalid('blockFor', value, `Use a duration, or a list of 1 to ${MAX_BLOCK_STEPS} durations.`);
  }
  return Array.from(steps, (step) => parseDuration('blockFor', step));
}
