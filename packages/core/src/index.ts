export { ConfigError, StoreError } from './errors';
export { createLimiter, type Limiter, type LimiterEvents } from './limiter/limiter';
export type { ConsumeOptions, PeekOptions, RunOptions, TargetOptions } from './limiter/call-options';
export type { DefaultRules, LimiterOptions } from './limiter/options';
export type {
  ChangeOptions,
  Override,
  OverrideEffect,
  OverrideMatch,
  OverrideOptions,
} from './limiter/overrides/types';
export type { TopKind, TopSubject } from './limiter/traffic/types';
export { DeniedError } from './limiter/run-work';
export type {
  CircuitChange,
  CircuitState,
  Cost,
  Decision,
  FinalCost,
  LimitStatus,
  Outcome,
  Peeked,
  Reason,
  Rule,
  RuleName,
  Rules,
  RuleStatus,
  RuleStatuses,
  UnknownRules,
} from './model/decision';
export type { By, Dynamic, RuleOptions, StoreErrorPolicy, UnitOption } from './model/rule-options';
export type { CloseOptions, Store, StoreEvents } from './model/store';
export type { Attributes, AttributeTypes, Identifier, Subject } from './model/subject';
export { circuitBreaker, type CircuitBreakerOptions, type CircuitStatus } from './rules/circuit-breaker';
export { concurrency, type ConcurrencyOptions } from './rules/concurrency';
export { fixedWindow, type FixedWindowOptions } from './rules/fixed-window';
export { loadShedder, type LoadShedderOptions, type ShedderStatus } from './rules/load-shedder';
export type { Priority } from './rules/load-shedder/priorities';
export { quotaPacks } from './rules/quota-packs';
export type { Account } from './rules/quota-packs/account';
export type { AccountRecords, ImportResult } from './rules/quota-packs/backup/backup';
export type {
  AccountRecord,
  PackRecord,
  SuccessorRecord,
  UsageRecord,
} from './rules/quota-packs/backup/records';
export type { Balance, PackBalance } from './rules/quota-packs/balance';
export type { BookRecords, CallRecord, PartRecord } from './rules/quota-packs/books/records';
export type * from './rules/quota-packs/books/types';
export type { PackPeriod } from './rules/quota-packs/calendar/periods';
export type { Grant, RevokeOptions } from './rules/quota-packs/grant';
export type * from './rules/quota-packs/types';
export type { RateRule, RateRuleOptions, WindowOptions } from './rules/rate/rate-rule';
export { slidingCounter } from './rules/sliding-counter';
export { slidingWindow } from './rules/sliding-window';
export { tokenBucket, type TokenBucketOptions } from './rules/token-bucket';
export { memoryStore, type MemoryStoreOptions } from './stores/memory/memory-store';
export { redisStore, type RedisStoreOptions } from './stores/redis/redis-store';
export type { RedisClient } from './stores/redis/transport/transport';
export type { Duration } from './values/duration';
