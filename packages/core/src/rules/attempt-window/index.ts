// The rule behind `@headgate/express/compat`.
import type { Standing } from '../../model/algorithm';
import type { LimitStatus, Rule } from '../../model/decision';
import { DefinedRule, type RuleType, type StoredRule } from '../../model/rule';
import { fixedWindow } from '../fixed-window';
import type { RateSettings } from '../rate/meter';
import type { WindowOptions } from '../rate/rate-rule';

/** Where a subject stands under {@link attemptWindow}. */
export interface AttemptStatus extends LimitStatus {
  /** The calls in this window, which can be more than the limit. Unknown while the subject is blocked. */
  used: number | undefined;
}

export type AttemptRule = Rule<{ status: AttemptStatus; cost: 'units'; unit: never }>;

export const attemptWindowType: RuleType = {
  name: 'attempt-window',
  // JSON has turned a limit of `Infinity` into null.
  rebuild: ({ settings: { limit, window } }) => attemptWindow({ limit: limit ?? Infinity, window }),
};

/**
 * A fixed window that also counts the calls that it refuses, and those of a subject whose limit is `Infinity`.
 * Its state is that of a `fixedWindow`, so either can take over the other's counts.
 */
export function attemptWindow(options: Pick<WindowOptions, 'limit'> & { window: number }): AttemptRule {
  const { kind, definition } = fixedWindow(options) as DefinedRule & { definition: StoredRule };
  const { settings, rate } = definition;
  const unlimited = { limit: Infinity, window: options.window, aligned: 0 };
  return new DefinedRule(kind, {
    ...definition,
    type: attemptWindowType.name,
    settings: { dynamic: settings.dynamic, read: (attributes) => settings.read(attributes) ?? unlimited },
    status: ({ remaining, resetMs, used }: Standing, { limit }: RateSettings): AttemptStatus => ({
      limit,
      remaining,
      resetMs,
      used,
    }),
    rate: { ...rate!, countsRefused: true },
  });
}
