import type { Decision, Limiter } from '@headgate/core';

/** What an operator's overrides do to one visitor's calls through a gate. */
export type Steering = { effect: 'banned' | 'unenforced' } | { effect: 'resized'; limit: number };

/** Undefined if no override applied to the decision. `rule` is the one whose limit the page states. */
export async function steeringOf(
  limiter: Limiter,
  decision: Decision,
  rule: string,
): Promise<Steering | undefined> {
  if (!decision.override) return undefined;
  const override = (await limiter.overrides()).find(({ id }) => id === decision.override);
  if (!override) return undefined;
  if (override.block) return { effect: 'banned' };
  const { limit } = decision.rules[rule];
  const isUnenforced = override.enforce === false && (override.rules?.includes(rule) ?? true);
  return isUnenforced || limit === Infinity ? { effect: 'unenforced' } : { effect: 'resized', limit };
}
