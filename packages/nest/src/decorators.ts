import {
  ConfigError,
  type Decision,
  type DefaultRules,
  type Limiter,
  type Rules,
  type UnknownRules,
} from '@headgate/core';
import {
  createParamDecorator,
  type ExecutionContext,
  Inject,
  Optional,
  SetMetadata,
  UseGuards,
} from '@nestjs/common';
import { nest } from './framework';
import { DeclaredLimit, type RateLimitFactory, type RateLimitOptions } from './limit';

/** The metadata of a controller or a method: its declared limits, topmost first, and whether it is exempt. */
export const LIMITS = 'headgate:limits';
export const SKIP = 'headgate:skip';
/** The token of the module's options. */
export const OPTIONS = Symbol('HeadgateModuleOptions');
/** Where a decorator keeps its limit. */
export const DECLARED = Symbol('headgate.declared');

/** Decorates a controller or one of its routes. */
export interface RateLimitDecorator<R = UnknownRules> extends ClassDecorator, MethodDecorator {
  /** The limiter behind the decorator. Without a store of its own, it is there once the app has started. */
  readonly limiter: Limiter<R>;
  /** This limit's own decision on a request. Undefined if it has made none, or skipped the request. */
  decision(req: object): Decision<R> | undefined;
}

/** Nest makes this for each module that has a `@RateLimit`, which would limit nothing without `HeadgateModule`. */
class NeedsModule {
  constructor(options: unknown) {
    if (options) return;
    throw new ConfigError('@RateLimit needs HeadgateModule.forRoot() among the imports of the root module.');
  }

  canActivate(context: ExecutionContext): boolean {
    const method = context.getHandler();
    if (context.getType() === 'http') return true;
    if (Reflect.getMetadata(SKIP, method) && !Reflect.getMetadata(LIMITS, method)) return true;
    throw notHttpError(`${context.getClass().name}.${method.name}()`);
  }
}
Inject(OPTIONS)(NeedsModule, undefined, 0);
Optional()(NeedsModule, undefined, 0);

export function notHttpError(place: string): ConfigError {
  return new ConfigError(`@RateLimit covers ${place}, which is no HTTP route. Call limiter.consume() there.`);
}

/** Limits a route, or all the routes of a controller together. */
export function RateLimit<R extends Rules = DefaultRules>(
  options: RateLimitOptions<R> | RateLimitFactory<R>,
): RateLimitDecorator<R> {
  const declared = new DeclaredLimit(options as RateLimitOptions);

  function decorate(target: object, name?: string | symbol, descriptor?: PropertyDescriptor): void {
    const owner = name === undefined ? target : descriptor?.value;
    if (typeof owner !== 'function') throw notHttpError(String(name));
    const below: DeclaredLimit[] = Reflect.getMetadata(LIMITS, owner) ?? [];
    Reflect.defineMetadata(LIMITS, [declared, ...below], owner);
    if (below.length === 0) UseGuards(NeedsModule)(target, name!, descriptor!);
  }

  function decision(req: { raw?: object; res?: object }): Decision | undefined {
    if (!req?.raw && !req?.res)
      throw new ConfigError('decision() needs a request. Pass the one from @Req().');
    return declared.gate.decisionOn(nest.locals([req, undefined]));
  }

  return Object.defineProperties(decorate, {
    limiter: { get: () => declared.gate.limiter },
    decision: { value: decision },
    [DECLARED]: { value: declared },
  }) as RateLimitDecorator<R>;
}

/** Exempts a controller from the global limits, or a route from those and its controller's. */
export function SkipRateLimit(): ClassDecorator & MethodDecorator {
  return SetMetadata(SKIP, true);
}

/** Gives a parameter the latest decision on the request, or undefined if no limiter has decided it. */
export const RateLimitDecision: () => ParameterDecorator = createParamDecorator(
  (_: unknown, context: ExecutionContext) => context.switchToHttp().getRequest().rateLimit,
);
