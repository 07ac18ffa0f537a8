import type { RuleType } from '../model/rule';
import { attemptWindowType } from './attempt-window';
import { circuitBreakerType } from './circuit-breaker';
import { concurrencyType } from './concurrency';
import { fixedWindowType } from './fixed-window';
import { quotaPacksType } from './quota-packs';
import { slidingCounterType } from './sliding-counter';
import { slidingWindowType } from './sliding-window';
import { tokenBucketType } from './token-bucket';

/** Every type of stored rule, so that an operator can rebuild any that is published. */
export const RULE_TYPES: readonly RuleType[] = [
  fixedWindowType,
  slidingWindowType,
  slidingCounterType,
  tokenBucketType,
  attemptWindowType,
  concurrencyType,
  circuitBreakerType,
  quotaPacksType,
];
