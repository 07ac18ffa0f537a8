export { ipKey } from '@headgate/core/http';
export { decisionOf, rateLimit, type RateLimitOptions, type RateLimitWrapper } from './wrapper';
