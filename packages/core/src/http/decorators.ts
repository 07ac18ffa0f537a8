import { ConfigError } from '../errors';
import type { Limiter } from '../limiter/limiter';
import { decorateClass, decorateMethod, isClassUse, type AnyClass, type Method } from './dialects';
import { isPending } from './eventually';

type AnyMethod = (...args: never[]) => unknown;

/** Decorates a method, as a standard decorator or under `experimentalDecorators`. */
export interface SkipDecorator {
  <M extends AnyMethod>(method: M, context: ClassMethodDecoratorContext): M;
  <M extends AnyMethod>(target: object, name: string | symbol, descriptor: TypedPropertyDescriptor<M>): void;
}

/** Decorates a handler method or a controller class, in either dialect. */
export interface HandlerDecorator extends SkipDecorator {
  (controller: AnyClass, context?: ClassDecoratorContext): void;
  /** The limiter behind the decorator. */
  readonly limiter: Limiter;
}

/** An adapter's two decorators. */
export interface Decorators<Options> {
  /** Limits a method or a class. */
  RateLimit(options: Options): HandlerDecorator;
  /** Exempts a method from its class's limit. */
  SkipRateLimit(): SkipDecorator;
}

/** A gate as it applies to a handler's arguments. */
export interface Guard {
  /** The limiter that decides. */
  readonly limiter: Limiter;
  /** Calls `proceed` if the request may pass. */
  readonly run: (args: unknown[], proceed: () => unknown) => Promise<unknown>;
}

/** Methods marked with `@SkipRateLimit()`. */
const exempt = new WeakSet<Method>();

/**
 * Makes the decorators for one framework.
 * `isRequest` tells a handler's arguments, the first of which stands for the request, from any others.
 */
export function createDecorators<Options>(
  isRequest: (args: unknown[]) => boolean,
  createGuard: (options: Options) => Guard,
): Decorators<Options> {
  function RateLimit(options: Options): HandlerDecorator {
    const guard = createGuard(options);
    // Requests already let in. Methods they go on to call run directly, so synchronous helpers stay so.
    const inside = new WeakSet<object>();

    function limit(method: Method, mustBeHandler: boolean): Method {
      return intercept(method, (self, args) => {
        if (!isRequest(args)) {
          if (!mustBeHandler) return method.apply(self, args);
          throw new ConfigError(
            `@RateLimit is on ${method.name}(), which was not called with a request. Put it on a route handler.`,
          );
        }
        const request = args[0] as object;
        if (inside.has(request)) return method.apply(self, args);
        return guard.run(args, () => {
          inside.add(request);
          return method.apply(self, args);
        });
      });
    }

    function spare(method: Method): Method {
      return intercept(method, (self, args) =>
        isRequest(args) && !inside.has(args[0] as object)
          ? runInside(inside, method, self, args)
          : method.apply(self, args),
      );
    }

    function decorator(...args: unknown[]): Method | AnyClass | void {
      if (!isClassUse(args)) return decorateMethod('@RateLimit', args, (method) => limit(method, true));
      return decorateClass(args[0] as AnyClass, (method) =>
        exempt.has(method) ? spare(method) : limit(method, false),
      );
    }
    return Object.assign(decorator, { limiter: guard.limiter }) as HandlerDecorator;
  }

  function SkipRateLimit(): SkipDecorator {
    function mark(method: Method): Method {
      exempt.add(method);
      return method;
    }
    return ((...args: unknown[]) => decorateMethod('@SkipRateLimit', args, mark)) as SkipDecorator;
  }

  return { RateLimit, SkipRateLimit };
}

/** A proxy keeps the method's name and its number of parameters, by which Express tells error handlers. */
function intercept(method: Method, call: (self: unknown, args: unknown[]) => unknown): Method {
  const wrapper = new Proxy(method, { apply: (_, self, args): unknown => call(self, args) });
  if (exempt.has(method)) exempt.add(wrapper);
  return wrapper;
}

/** Runs an exempt method. The helpers it calls are exempt too, until it returns or calls `next`. */
function runInside(inside: WeakSet<object>, method: Method, self: unknown, args: unknown[]): unknown {
  const request = args[0] as object;
  let left = false;
  function leave(): void {
    if (!left) inside.delete(request);
    left = true;
  }
  const next = args.at(-1);
  if (typeof next === 'function') {
    args[args.length - 1] = (...nextArgs: unknown[]): unknown => {
      leave();
      return next(...nextArgs);
    };
  }
  inside.add(request);
  let result: unknown;
  try {
    result = method.apply(self, args);
    return isPending(result) ? Promise.resolve(result).finally(leave) : result;
  } finally {
    if (!isPending(result)) leave();
  }
}
