// The entry `@headgate/core/attempt-window`: the rule behind `@headgate/express/compat`. It is for Headgate's own use.
import type { Standing } from '../../model/algorithm';
import type { LimitStatus, Rule } from '../../model/decision';
import type { Intermediary } from '../../model/intermediary';
import { DefinedRule } from '../../model/rule';
import { fixedWindow } from '../fixed-window';
import type { RateSettings } from '../rate/meter';
import type { WindowOptions } from '../rate/rate-rule';
import { countThenJudge } from './count-then-judge';

/** Where a subject stands under {@link attemptWindow}. */
export interface AttemptStatus extends LimitStatus {
  /** The calls in this window, which can be more than the limit. Unknown while the subject is blocked. */
  used: number | undefined;
}

export type AttemptRule = Rule<{ status: AttemptStatus; cost: 'units'; unit: never }>;

/**
 * A fixed window that also counts the calls that it refuses, and those of a subject whose limit is `Infinity`.
 * Its state is that of a `fixedWindow`, so either can take over the other's counts.
 */
export function attemptWindow(options: Pick<WindowOptions, 'limit'> & { window: number }): AttemptRule {
  const { kind, definition } = fixedWindow(options) as DefinedRule;
  const { settings, behaviour } = definition;
  const unlimited = { limit: Infinity, window: options.window, aligned: 0 };
  const judged: Intermediary = {
    ...definition,
    type: 'attempt-window',
    settings: { dynamic: settings.dynamic, read: (attributes) => settings.read(attributes) ?? unlimited },
    behaviour: {
      ...behaviour,
      used: ({ ruleValue }) => ruleValue,
      status: ({ remaining, resetMs, ruleValue }: Standing, { limit }: RateSettings): AttemptStatus => ({
        limit,
        remaining,
        resetMs,
        used: ruleValue,
      }),
    },
    askThrough: countThenJudge,
  };
  return new DefinedRule(kind, judged);
}
