import type { Rule } from '../../model/decision';
import { DefinedRule, type LocalRule, type SettingsSource } from '../../model/rule';
import { type By, type Dynamic, parseRuleOptions } from '../../model/rule-options';
import { type Duration, MAX_TIMER_MS, parseDuration } from '../../values/duration';
import { checkOptions, parseChoice } from '../../values/options';
import { constantSettings, readFunction } from '../settings';
import { type EventLoop, nodeEventLoop } from './event-loop';
import { PRIORITIES, type Priority } from './priorities';
import { ShadowShedder } from './shadow-shedder';
import { Shedder } from './shedder';
import type { ShedderSettings, ShedderStanding } from './results';

/** The options of {@link loadShedder}. */
export interface LoadShedderOptions {
  /** Under overload the lowest priority is shed first. Default: `'normal'`. */
  priority?: Dynamic<Priority>;
  /** How long a call may queue under overload before it is shed. Default: 100 ms. */
  maxWait?: Duration;
  /** Within a priority, the subjects that send most are shed first. Default: the limiter's `by`. */
  by?: By;
}

/** A load shedder's entry in `decision.rules`. A banned call never reaches it, and has neither field. */
export interface ShedderStatus {
  /** The priority that the call had. */
  priority?: Priority;
  /** Whether the process is overloaded. */
  shedding?: boolean;
}

type ShedderRule = Rule<{ status: ShedderStatus; cost: 'none' }>;

const SETTINGS: readonly ShedderSettings[] = PRIORITIES.map((_name, priority) => ({ priority }));

function settingsFor(priority: Dynamic<Priority>): SettingsSource<ShedderSettings> {
  const parse = (option: string, value: unknown): ShedderSettings =>
    SETTINGS[PRIORITIES.indexOf(parseChoice(option, value, PRIORITIES))];
  if (typeof priority !== 'function') return constantSettings(parse('priority', priority));
  return { dynamic: true, read: readFunction('priority', priority, parse) };
}

/**
 * Keeps this process useful under overload, by refusing the calls that it cannot serve in time.
 *
 * - Calls of a lower priority, or of a much busier subject, do not count against a call, so up to twice the limit may run.
 * - A test of the limit leaves some capacity idle: with a pool as small as two, up to about 30% of one second's answers.
 * - A dependency that only gets slower looks at first like a queue. Telling them apart sheds about a fifth of a second's calls.
 * - Work that is done while a body streams in is not timed. On a server other than Node's, which does not show how much
 *   has arrived, the limit on pending uploads applies to every request with a body.
 * - Sharing one between limiters turns on `AsyncLocalStorage`, by which a `run` or `consume` in a handler passes it once.
 */
export function loadShedder(options: LoadShedderOptions = {}): ShedderRule {
  return loadShedderOn(nodeEventLoop, options);
}

/** `loadShedder` on a clock and an event loop that tests can simulate. */
export function loadShedderOn(loop: EventLoop, options: LoadShedderOptions = {}): ShedderRule {
  checkOptions('loadShedder()', options, ['priority', 'maxWait', 'by']);
  const maxWaitMs = Math.min(parseDuration('maxWait', options.maxWait ?? '100ms'), MAX_TIMER_MS);
  const enforcing = new Shedder(maxWaitMs, loop);
  const watching = new ShadowShedder(loop);
  const definition: LocalRule<ShedderSettings> = {
    ...parseRuleOptions(options),
    type: 'shedder',
    reason: 'overload',
    cost: 'none',
    settings: settingsFor(options.priority ?? 'normal'),
    status: ({ shedding }: ShedderStanding, { priority }): ShedderStatus => ({
      priority: PRIORITIES[priority],
      shedding,
    }),
    guard: (isShadow) => (isShadow ? watching : enforcing),
    metricLabels: ['priority'],
  };
  return new DefinedRule('shedder', definition);
}
