import type { Decision } from '@headgate/core';

export { ipKey } from '@headgate/core/http';
export { rateLimit, type RateLimitMiddleware, type RateLimitOptions } from './middleware';
export { stream, streamSSE, streamText } from './streaming';

declare module 'hono' {
  interface ContextVariableMap {
    /** The latest decision on this request. Unset until a limiter has decided it, and if it was skipped. */
    rateLimit: Decision;
  }
}
