export { ipKey } from '@headgate/core/http';
export { RateLimit, RateLimitDecision, type RateLimitDecorator, SkipRateLimit } from './decorators';
export { RateLimitException } from './framework';
export type { ResolverCall } from './graphql/resolver-call';
export type { RateLimitFactory, RateLimitOptions } from './limit';
export { HeadgateModule, type HeadgateModuleAsyncOptions } from './module';
export type { HeadgateModuleOptions } from './route-limits';
