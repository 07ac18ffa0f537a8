import type { Decision } from '@headgate/core';

export { ipKey } from '@headgate/core/http';
export { rateLimit, type RateLimitHook, type RateLimitOptions } from './hook';

declare module 'fastify' {
  interface FastifyRequest {
    /** The latest decision on this request. Unset until a limiter has decided it, and if it was skipped. */
    rateLimit: Decision;
  }
}
