export { ConfigError, DeniedError, StoreError } from './errors';
export type { CircuitState, Cost, Decision, Outcome, Reason, RuleStatus } from './limiter/decision';
export { type CircuitChange, createLimiter, type Limiter, type LimiterEvents } from './limiter/limiter';
export type {
  ConsumeOptions,
  LimiterOptions,
  PeekOptions,
  RunOptions,
  TargetOptions,
} from './limiter/options';
export type { Attributes, Subject } from './limiter/subject';
export { circuitBreaker, type CircuitBreakerOptions } from './rules/circuit-breaker';
export { concurrency, type ConcurrencyOptions } from './rules/concurrency';
export { fixedWindow, type FixedWindowOptions } from './rules/fixed-window';
export {
  type Account,
  type Balance,
  type PackBalance,
  quotaPacks,
  type QuotaPacks,
  type QuotaPacksOptions,
} from './rules/quota-packs';
export type { Grant } from './rules/quota-packs/grant';
export type { PackPeriod } from './rules/quota-packs/ledger';
export type { RateRuleOptions, WindowOptions } from './rules/rate/rate-rule';
export type { By, Dynamic, Rule, RuleKind, RuleOptions, StoreErrorPolicy } from './rules/rule';
export { slidingCounter } from './rules/sliding-counter';
export { slidingWindow } from './rules/sliding-window';
export { tokenBucket, type TokenBucketOptions } from './rules/token-bucket';
export type { Store, StoreEvents } from './stores/backend';
export { memoryStore, type MemoryStoreOptions } from './stores/memory/memory-store';
export type { RedisClient } from './stores/redis/client';
export { redisStore, type RedisStoreOptions } from './stores/redis/redis-store';
export type { Duration } from './values/duration';
