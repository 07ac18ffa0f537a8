import type { Reason } from '../../model/decision';
import { toSeconds } from './headers';

/** A refusal in words, and as a code for programs. */
interface Explanation {
  readonly message: string;
  readonly code: string;
}

interface Wording {
  readonly code: string;
  readonly cause: string;
  /** The advice for when waiting cannot help. */
  readonly otherwise?: string;
}

const SLOW_DOWN = 'rate_limit_exceeded';
const UNAVAILABLE: Wording = {
  code: 'service_unavailable',
  cause: 'The service is temporarily unavailable.',
};

const WORDINGS: Record<Reason, Wording> = {
  overload: { code: 'overloaded', cause: 'The service is overloaded.' },
  cost: { code: 'cost_exceeds_limit', cause: 'This request costs more than your whole limit.' },
  blocked: { code: 'blocked', cause: 'Your requests are blocked for now.' },
  duplicate: {
    code: 'duplicate_request',
    cause: 'A request with this id is under way or has been served.',
    otherwise: 'Give a new request an id of its own.',
  },
  limit: { code: SLOW_DOWN, cause: 'You have reached a rate limit.' },
  quota: {
    code: 'insufficient_quota',
    cause: 'You do not have enough credits left.',
    otherwise: 'Add credits to continue.',
  },
  concurrency: { code: SLOW_DOWN, cause: 'Too many requests are running at once.' },
  'circuit-open': UNAVAILABLE,
  store: UNAVAILABLE,
};

/** Largest first. A wait is given in the first unit of which it has at least two. */
const UNITS = Object.entries({ day: 86_400, hour: 3600, minute: 60, second: 1 });

export function explain(reason: Reason, retryAfterMs: number): Explanation {
  const { code, cause, otherwise = 'Waiting will not help.' } = WORDINGS[reason];
  const advice = retryAfterMs === Infinity ? otherwise : `Try again in ${inWords(retryAfterMs)}.`;
  return { message: `${cause} ${advice}`, code };
}

/** It is rounded up, so that whoever waits that long is not early. */
function inWords(ms: number): string {
  const seconds = toSeconds(ms);
  const unit = UNITS.find(([, length]) => seconds >= 2 * length);
  return unit ? `${Math.ceil(seconds / unit[1])} ${unit[0]}s` : '1 second';
}
