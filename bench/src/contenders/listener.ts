import type { Limiter } from '@headgate/core';

export interface DecisionCounts {
  allowed: number;
  refused: number;
}

/** The decisions that `decision` events have reported in this process, which runs one contender. */
export const reported: DecisionCounts = { allowed: 0, refused: 0 };

/** Attaches a `decision` listener, as a service with metrics does, so that its cost is measured too. */
export function listenTo(limiter: Limiter): DecisionCounts {
  limiter.on('decision', (decision) => {
    if (decision.allowed) reported.allowed++;
    else reported.refused++;
  });
  return reported;
}
