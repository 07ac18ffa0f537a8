import { invalid } from '../../errors';
import type { State } from '../../model/algorithm';
import { pardon } from '../../model/command';
import type { LimitStatus, Rule } from '../../model/decision';
import { DefinedRule, type RuleType, type StoredRule } from '../../model/rule';
import {
  type Dynamic,
  parseRuleOptions,
  parseUnit,
  type RuleOptions,
  type UnitOption,
} from '../../model/rule-options';
import { parseLimit } from '../../values/count';
import { type Duration, parseDuration } from '../../values/duration';
import { checkRuleOptions, type Field, type Fields, limitedSettings, limitStatus } from '../settings';
import { endsAllAtOnce, type Meter, meterAlgorithm, meterCommands, type RateSettings } from './meter';
import { RateHold, type RateReceipt } from './rate-hold';

const MAX_BLOCK_STEPS = 32;

/** A rule that limits how much is used over time. */
export type RateRule<Unit extends string = string> = Rule<{ status: LimitStatus; cost: 'units'; unit: Unit }>;

/** The options that every rate rule takes. */
export interface RateRuleOptions<Unit extends string = string> extends RuleOptions, UnitOption<Unit> {
  /**
   * Blocks a subject that runs into the rule. With a list, each new offence takes the next step. A call that is
   * still waiting is no offence, nor is a cost above the whole limit. If Headgate takes a charge and then undoes it,
   * as when another slot refuses the call, an offence in between is forgiven. A block that is earned while Redis is
   * away starts at the first step, and ends when Redis is back.
   */
  blockFor?: Duration | readonly Duration[];
}

/** The options of a rule that counts over a window. */
export interface WindowOptions<Unit extends string = string> extends RateRuleOptions<Unit> {
  /** The cost allowed per window. `Infinity` skips the rule. */
  limit: Dynamic<number>;
  /** The window's length. */
  window: Dynamic<Duration>;
}

/** The rate rules that count with one meter. */
export interface RateType<R extends RateSettings> extends RuleType {
  /** Makes a rule from a user's options, and from the fields of its settings that they give. */
  define(options: RateRuleOptions, fields: Fields<R>): RateRule<never>;
}

/** Refuses any option that is neither among the rule's `own` nor common to all rate rules. `owner` names it in errors. */
export function checkRateOptions(owner: string, options: object, own: readonly string[]): void {
  checkRuleOptions(owner, options, [...own, 'blockFor', 'unit']);
}

/** The fields `limit` and `window`, from the options of those names. */
export function windowFields({ limit, window }: WindowOptions): Record<'limit' | 'window', Field> {
  return { limit: ['limit', limit, parseLimit], window: ['window', window, parseDuration] };
}

/** Turns a meter into a type of rule, which is published under the name of the meter's Lua file. */
export function rateType<S extends State, R extends RateSettings>(meter: Meter<S, R>): RateType<R> {
  const { name } = meter.lua;
  const { windowMs = ({ window }: R): number => window } = meter;
  const algorithm = meterAlgorithm(meter);
  const commands = meterCommands(meter);

  function define(options: RateRuleOptions, fields: Fields<R>): RateRule<never> {
    const blockFor = parseBlockFor(options.blockFor);
    const { settings, limit } = limitedSettings(fields, meter.withLimit);
    const definition: StoredRule<R, RateReceipt> = {
      settings,
      limit,
      ...parseRuleOptions(options),
      unit: parseUnit(options.unit),
      type: name,
      reason: 'limit',
      cost: 'units',
      status: limitStatus,
      algorithm,
      rate: { ...commands, windowMs, endsAllAtOnce: endsAllAtOnce(meter, limit.placeholder), blockFor },
      hold(charge): RateHold {
        // A blocked subject is not charged, so only an offence in the window that follows can be due to this charge.
        const lifting = blockFor && pardon(blockFor, charge.decidedAt + windowMs(charge.settings));
        return new RateHold(charge, commands, lifting);
      },
    };
    return new DefinedRule('rate', definition);
  }

  return {
    name,
    define,
    rebuild({ settings }): Rule {
      const fields = Object.entries(settings).map(([field, value]) => [field, [field, value, () => value]]);
      return define({}, Object.fromEntries(fields));
    },
  };
}

function parseBlockFor(value: unknown): number[] | undefined {
  if (value === undefined) return undefined;
  const steps: unknown[] = Array.isArray(value) ? value : [value];
  if (steps.length === 0 || steps.length > MAX_BLOCK_STEPS) {
    throw invalid('blockFor', value, `Use a duration, or a list of 1 to ${MAX_BLOCK_STEPS} durations.`);
  }
  return Array.from(steps, (step) => parseDuration('blockFor', step));
}
