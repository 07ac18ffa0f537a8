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
  type Type,
  UseGuards,
} from '@nestjs/common';
import { type Declaration, declaredOn, declareOnClass, declareOnMethod, limitsAmong } from './declarations';
import { nest } from './framework';
import { ResolverRequest } from './graphql/resolver-request';
import { DeclaredLimit, type RateLimitFactory, type RateLimitOptions } from './limit';
import { notHttpError } from './placement';

/** The token of the module's options. */
export const OPTIONS = Symbol('HeadgateModuleOptions');
/** Where a decorator keeps its limit. */
export const DECLARED = Symbol('headgate.declared');

/** Decorates a controller or a resolver class, or one of its methods. */
export interface RateLimitDecorator<R = UnknownRules> extends ClassDecorator, MethodDecorator {
  /** The limiter behind the decorator. Without a store of its own, it is there once the app has started. */
  readonly limiter: Limiter<R>;
  /** This limit's own decision on a route's request. Undefined if it has made none, or skipped the request. */
  decision(req: object): Decision<R> | undefined;
}

/** Nest makes this for each module that has a `@RateLimit`, which would limit nothing without `HeadgateModule`. */
class NeedsModule {
  constructor(options: unknown) {
    if (options) return;
    throw new ConfigError('@RateLimit needs HeadgateModule.forRoot() among the imports of the root module.');
  }

  canActivate(context: ExecutionContext): boolean {
    if (['http', 'graphql'].includes(context.getType())) return true;
    const method = context.getHandler();
    const own = declaredOn(method);
    const inherited = own.includes('skip') ? [] : declaredOn(context.getClass().prototype);
    if (limitsAmong([...inherited, ...own]).length === 0) return true;
    throw notHttpError(`${context.getClass().name}.${method.name}()`);
  }
}
Inject(OPTIONS)(NeedsModule, undefined, 0);
Optional()(NeedsModule, undefined, 0);

/** The classes that have `NeedsModule` among their guards. */
const guarded = new WeakSet<object>();

/** Records a declaration from the arguments of a class's decorator or a method's. */
function declare(
  declaration: Declaration,
  target: object,
  name?: string | symbol,
  descriptor?: PropertyDescriptor,
): void {
  const isClass = typeof target === 'function';
  if (isClass && name === undefined) return declareOnClass(declaration, target.prototype);
  if (!isClass && typeof descriptor?.value === 'function')
    return declareOnMethod(declaration, target, name!, descriptor.value);
  if (declaration !== 'skip') throw notHttpError(String(name));
}

/**
 * Limits a route or resolver, or all the routes, queries and mutations of a class together, inherited ones too. If one
 * of a method's decorators refuses, none of them charges, but a global limit that has let the request through does.
 * If the client leaves before the method starts, exception filters get an `HttpException` with the status 499.
 */
export function RateLimit<R extends Rules = DefaultRules>(
  options: RateLimitOptions<R> | RateLimitFactory<R>,
): RateLimitDecorator<R> {
  const declared = new DeclaredLimit(options as RateLimitOptions);

  function decorate(target: object, name?: string | symbol, descriptor?: PropertyDescriptor): void {
    declare(declared, target, name, descriptor);
    // On the class, since another decorator may replace the method and lose its guards.
    const controller = name === undefined ? target : target.constructor;
    if (!guarded.has(controller)) UseGuards(NeedsModule)(controller as Type);
    guarded.add(controller);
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

/** Exempts a class from the global limits, or a method from those and its class's. */
export function SkipRateLimit(): ClassDecorator & MethodDecorator {
  return (target: object, name?: string | symbol, descriptor?: PropertyDescriptor): void =>
    declare('skip', target, name, descriptor);
}

/** Gives a parameter the latest decision on the request or resolver call, or undefined if no limiter has decided it. */
export const RateLimitDecision: () => ParameterDecorator = createParamDecorator(
  (_: unknown, context: ExecutionContext) =>
    (context.getType<string>() === 'graphql'
      ? ResolverRequest.of(context)?.call
      : context.switchToHttp().getRequest()
    )?.rateLimit,
);
