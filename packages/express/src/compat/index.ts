// The interface of express-rate-limit 7 and 8. Like that package, the module is itself the function.
import { DAY, HOUR, MINUTE, SECOND } from './headers';
import { MemoryStore } from './hit-counter';
import { ipKeyGenerator } from './address-keys';
import { rateLimit } from './middleware';
import type * as types from './types';

// An ES module can import only the names that Node finds in assignments of this form.
exports.rateLimit = exports.ipKeyGenerator = exports.MemoryStore = undefined;
exports.SECOND = exports.MINUTE = exports.HOUR = exports.DAY = undefined;

const named = { rateLimit, ipKeyGenerator, MemoryStore, SECOND, MINUTE, HOUR, DAY };
const compat = Object.assign(rateLimit, named, { default: rateLimit });

declare namespace compat {
  export type AugmentedRequest = types.AugmentedRequest;
  export type ClientRateLimitInfo = types.ClientRateLimitInfo;
  export type DraftHeadersVersion = types.DraftHeadersVersion;
  export type EnabledValidations = types.EnabledValidations;
  export type IncrementResponse = types.ClientRateLimitInfo;
  export type Logger = types.Logger;
  export type LoggerFn = types.LoggerFn;
  export type MemoryStore = InstanceType<typeof named.MemoryStore>;
  export type Options = types.Options;
  export type RateLimitExceededEventHandler = types.RateLimitExceededEventHandler;
  export type RateLimitInfo = types.RateLimitInfo;
  export type RateLimitRequestHandler = types.RateLimitRequestHandler;
  export type Store = types.Store;
  export type ValueDeterminingMiddleware<T> = types.ValueDeterminingMiddleware<T>;
}

export = compat;
