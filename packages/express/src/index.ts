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

/** Programs that come from express-rate-limit call the default export. */
function explainImport(): never {
  throw new ConfigError(
    "@headgate/express has no default export. Write import { rateLimit } from '@headgate/express'. " +
      "To keep express-rate-limit's options, write import rateLimit from '@headgate/express/compat'.",
  );
}

// A default import gives either the module itself, as `require()` does, or its `default`. Both are that function.
module.exports = Object.defineProperties(explainImport, {
  ...Object.getOwnPropertyDescriptors(exports),
  default: { value: explainImport },
});
