// The moments at which a class's decorator sees an instance, and can check its fields.
import { ConfigError } from '../../errors';
import { handlerFieldError, noteBoundMethod, noteConstructorArguments } from './fields';
import { reportLateError } from './late-error';
import { type AnyClass, isClass, type MemberName, membersOf, type Method, rememberOriginal } from './members';
import { proxyWithMetadata } from './metadata';

/** The prototypes of the classes that are known to keep no handler in a field. */
const verified = new WeakSet<object>();
/** The errors of the subclasses that were found to keep a handler in a field. Their further instances are refused. */
const faultySubclasses = new WeakMap<object, ConfigError>();

/** Covers each subclass, and checks the fields of each class, when its first instance is made. */
export function watchConstruction(
  controller: AnyClass,
  coverSubclass: (subclass: AnyClass) => void,
): AnyClass {
  const constructed = new WeakSet<object>();

  function construct(_: AnyClass, args: unknown[], newTarget: object): object {
    const target = newTarget as AnyClass;
    if (constructed.has(target) && verified.has(target.prototype))
      return Reflect.construct(controller, args, target);
    if (faultySubclasses.has(target.prototype)) throw faultySubclasses.get(target.prototype);
    const isFirstOfSubclass = target.prototype !== controller.prototype && !constructed.has(target);
    if (isFirstOfSubclass) coverSubclass(target);
    noteConstructorArguments(args);
    const instance = Reflect.construct(controller, args, target);
    const error = handlerFieldError(instance) ?? emptyClassError(target);
    if (error) throw error;
    constructed.add(target);
    if (target.prototype === controller.prototype) verified.add(target.prototype);
    // A subclass sets its fields after this has returned, when there is no caller left to throw to.
    else queueMicrotask(() => checkSubclassFields(instance));
    return instance;
  }

  const proxy = proxyWithMetadata(controller, {
    construct,
    // Metadata is inherited, so this shows what was recorded for the class's members and parameters.
    getPrototypeOf: () => (Object.isExtensible(controller) ? controller : Object.getPrototypeOf(controller)),
  });
  // Libraries go from an instance to its class, and must find what decorators further up record on the proxy.
  controller.prototype.constructor = proxy;
  return proxy;
}

function checkSubclassFields(instance: object): void {
  const prototype = Object.getPrototypeOf(instance);
  const error = handlerFieldError(instance);
  if (!error) return void verified.add(prototype);
  verified.delete(prototype);
  if (faultySubclasses.has(prototype)) return;
  faultySubclasses.set(prototype, error);
  reportLateError(error, 'HEADGATE_UNLIMITED_FIELD');
}

/** The handlers of a class without a public method are private or written in place, where no decorator reaches. */
function emptyClassError(controller: AnyClass): ConfigError | undefined {
  const members = [...membersOf(controller.prototype).values(), ...membersOf(controller).values()];
  if (members.some(({ value, get }) => get || (typeof value === 'function' && !isClass(value))))
    return undefined;
  return new ConfigError(
    `@RateLimit has nothing to limit in ${controller.name}. Write its handlers as public methods, ` +
      'or put rateLimit() on their routes.',
  );
}

/**
 * Checks an instance's fields when a method is bound to it, as for a route, or is first called on it. That reaches
 * the fields which `new` does not show: those of a subclass, and of a class that could not be replaced.
 */
export function checkFieldsOnUse(method: Method, name: MemberName, controller: AnyClass): Method {
  const isUnverified = (self: unknown): self is object =>
    self instanceof controller &&
    !verified.has(Object.getPrototypeOf(self)) &&
    !Object.hasOwn(self as object, 'constructor');
  function check(instance: object): void {
    const error = handlerFieldError(instance);
    if (error) throw error;
  }
  function bind(this: Method, self: unknown, ...args: unknown[]): Method {
    if (self instanceof controller) noteBoundMethod(self as object, name);
    if (isUnverified(self)) check(self);
    return method.bind.call(this, self, ...args) as Method;
  }
  const proxy = proxyWithMetadata(method, {
    get: (_, key): unknown => (key === 'bind' ? bind : Reflect.get(method, key)),
    apply(_, self, args): unknown {
      if (isUnverified(self)) {
        check(self);
        verified.add(Object.getPrototypeOf(self));
      }
      return Reflect.apply(method, self, args);
    },
  });
  rememberOriginal(proxy, method);
  return proxy;
}
