import type { DefaultRules, Rules } from '@headgate/core';
import { createDecorators, type HandlerDecorator, type SkipDecorator } from '@headgate/core/http';
import { isKoaCall } from '@headgate/core/internal';
import { createHandlerGate, type RateLimitOptions } from './middleware';

const decorators = createDecorators<RateLimitOptions>(isKoaCall, createHandlerGate);

/** Limits a handler method, or all methods of a controller class together. */
export const RateLimit: <R extends Rules = DefaultRules>(
  options: RateLimitOptions<R>,
) => HandlerDecorator<R> = decorators.RateLimit;

/** Exempts a method from its class's `@RateLimit`, or says that a field's function needs no limit. */
export const SkipRateLimit: () => SkipDecorator = decorators.SkipRateLimit;
