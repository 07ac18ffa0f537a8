import { ConfigError } from '../../errors';
import type { Limiter } from '../../limiter/limiter';
import type { Decision, UnknownRules } from '../../model/decision';
import { coverClass, type Wrap } from './cover-class';
import { exemptionOf, markExempt, markExemptName, markExemptOn, runExempt } from './exemption';
import { handlerOf, isHandlerCall } from './handler-call';
import { noteRequest } from './late-error';
import { type AnyClass, type MemberName, type Method, rememberOriginal } from './members';
import { isDecorated, proxyWithMetadata } from './metadata';

type AnyMethod = (...args: never[]) => unknown;

/** Decorates a method, as a standard decorator or under `experimentalDecorators`. */
interface AnyMethodDecorator {
  <M extends AnyMethod>(method: M, context: ClassMethodDecoratorContext): M;
  <M extends AnyMethod>(target: object, name: string | symbol, descriptor: TypedPropertyDescriptor<M>): void;
}

/** Decorates a method or a field, as either kind of decorator. */
export interface SkipDecorator extends AnyMethodDecorator {
  (value: undefined, context: ClassFieldDecoratorContext): void;
  (target: object, name: string | symbol): void;
}

/** Decorates a handler method or a controller class, as either kind of decorator. */
export interface HandlerDecorator<R = UnknownRules> extends AnyMethodDecorator {
  (controller: AnyClass, context?: ClassDecoratorContext): void;
  /** The limiter behind the decorator. */
  readonly limiter: Limiter<R>;
}

/** An adapter's two decorators. */
export interface Decorators<Options> {
  /** Limits a method or a class. */
  RateLimit(options: Options): HandlerDecorator;
  /** Exempts a method from its class's limit, or says that a field's function needs none. */
  SkipRateLimit(): SkipDecorator;
}

/** A gate that takes the arguments with which the framework calls a handler. */
export interface HandlerGate {
  /** The limiter that decides. */
  readonly limiter: Limiter;
  /**
   * Calls `proceed` if the request may pass, and answers it otherwise.
   * `handler` is the same object for all the decorators on one handler, and differs between handlers.
   */
  readonly run: (args: unknown[], proceed: () => unknown, handler?: object) => Promise<unknown>;
  /** This gate's decision on a request, given its `req` or `ctx`. */
  readonly decision: (request: object) => Decision | undefined;
}

/**
 * Makes the decorators for one framework.
 * `isRequest` says whether a method was called as a handler. If so, its first argument identifies the request.
 */
export function createDecorators<Options>(
  isRequest: (args: unknown[]) => boolean,
  createGate: (options: Options) => HandlerGate,
): Decorators<Options> {
  function RateLimit(options: Options): HandlerDecorator {
    const gate = createGate(options);
    // Once a request is admitted, further methods run directly, so that synchronous helpers stay synchronous.
    const admitted = new WeakSet<object>();

    /** `mayBeHelper` lets calls without a request through. */
    function limit(method: Method, name: MemberName, mayBeHelper: boolean, isExempt?: () => boolean): Method {
      function apply(_: Method, self: unknown, args: unknown[]): unknown {
        if (!isRequest(args)) {
          if ((mayBeHelper && !isHandlerCall(args)) || isExempt?.()) return method.apply(self, args);
          throw noRequestError(name, isExempt !== undefined);
        }
        noteRequest();
        const request = args[0] as object;
        if (admitted.has(request)) return method.apply(self, args);
        if (isExempt?.()) return runExempt(admitted, method, self, args);
        const proceed = (): unknown => {
          admitted.add(request);
          return method.apply(self, args);
        };
        return gate.run(args, proceed, handlerOf(self, name, method));
      }
      const wrapper = proxyWithMetadata(method, { apply });
      rememberOriginal(wrapper, method);
      return wrapper;
    }

    // A method that another library has decorated may be a route, which that library calls with other arguments.
    const limitMember: Wrap = (method, name, owner) =>
      limit(method, name, !isDecorated(owner, name, method), exemptionOf(method, name, owner));

    function decorator(...args: unknown[]): Method | AnyClass | void {
      if (isOnClass(args))
        return coverClass(args[0] as AnyClass, args[1] as ClassDecoratorContext, limitMember);
      return decorateMethod('@RateLimit', args, (method, name) => limit(method, name, false));
    }
    return Object.assign(decorator, { limiter: gate.limiter }) as HandlerDecorator;
  }

  return { RateLimit, SkipRateLimit: () => skip as SkipDecorator };
}

function skip(...args: unknown[]): Method | void {
  const [owner, context, descriptor] = args;
  if (typeof context === 'string' && descriptor === undefined)
    return markExemptName(owner as object, context);
  if ((context as DecoratorContext | undefined)?.kind === 'field') {
    const { name } = context as ClassFieldDecoratorContext;
    // A standard decorator of a field returns the function that each initial value passes through.
    return function (value) {
      markExemptName(this as object, name);
      if (typeof value === 'function') markExempt(value as Method, name);
      return value;
    };
  }
  return decorateMethod('@SkipRateLimit', args, (method, name, owner) => {
    markExempt(method, name, owner);
    (args[1] as Partial<ClassMethodDecoratorContext>).addInitializer?.(function () {
      markExemptOn(this as object, name);
    });
    return method;
  });
}

/** Standard decorators are called with (value, context); experimental ones with (class) or (owner, name, descriptor). */
function isOnClass([, context]: unknown[]): boolean {
  return context === undefined || (context as DecoratorContext).kind === 'class';
}

/** Replaces the method that a decorator stands on. The decorator must return the result. */
function decorateMethod(
  decorator: string,
  args: unknown[],
  wrap: (method: Method, name: MemberName, owner?: object) => Method,
): Method | void {
  const [value, context, descriptor] = args as [Method, DecoratorContext | undefined, PropertyDescriptor?];
  if (context?.kind === 'method') return wrap(value, context.name);
  if (typeof descriptor?.value !== 'function') {
    const name = isOnClass(args) ? value.name : String(context?.name ?? context);
    throw new ConfigError(
      `${decorator} is on ${name}, which is not a method. Write the handler as a method.`,
    );
  }
  descriptor.value = wrap(descriptor.value, args[1] as MemberName, value);
}

function noRequestError(name: MemberName, fromClass: boolean): ConfigError {
  return new ConfigError(
    `@RateLimit is on ${String(name)}(), which was not called with a request. A handler takes (req, res) first ` +
      "under @headgate/express's decorator, and (ctx) under @headgate/koa's. " +
      (fromClass ? 'If it is no handler, add @SkipRateLimit().' : 'Put it on a route handler.'),
  );
}
