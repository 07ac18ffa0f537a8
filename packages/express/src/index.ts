import { ConfigError, type Decision } from '@headgate/core';

export { ipKey } from '@headgate/core/http';
export { RateLimit, SkipRateLimit } from './decorators';
export { rateLimit, type RateLimitMiddleware, type RateLimitOptions } from './middleware';

declare global {
  namespace Express {
    interface Request {
      /** The latest decision on this request. Unset until a limiter has decided it, and if it was skipped. */
      rateLimit: Decision;
    }
  }
}

/** @deprecated Import `{ rateLimit }` by name. For express-rate-limit's options, import from `@headgate/express/compat`. */
export default function notTheDefaultExport(
  _options?: "Write import { rateLimit } from '@headgate/express', or import from '@headgate/express/compat'",
): never {
  throw new ConfigError(
    "@headgate/express has no default export. Write import { rateLimit } from '@headgate/express'. " +
      "To keep express-rate-limit's options, write import rateLimit from '@headgate/express/compat'.",
  );
}

// `require()` and an ES module's default import both give the module itself, so a call to that explains as well.
module.exports = Object.defineProperties(notTheDefaultExport, Object.getOwnPropertyDescriptors(exports));
