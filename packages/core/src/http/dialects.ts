// Standard decorators are called with (value, context); experimental ones with (class) or (target, name, descriptor).
import { ConfigError } from '../errors';

export type Method = (this: unknown, ...args: unknown[]) => unknown;
export type AnyClass = abstract new (...args: never[]) => unknown;
type Wrap = (method: Method) => Method;

const USE_METHODS = 'Write handlers as methods, not as fields that hold arrow functions.';

/** Whether a decorator called with these arguments stands on a class. */
export function isClassUse([, context]: unknown[]): boolean {
  return context === undefined || (context as DecoratorContext).kind === 'class';
}

/** Replaces the method that a decorator stands on. The decorator must return the result. */
export function decorateMethod(decorator: string, args: unknown[], wrap: Wrap): Method | void {
  const [value, context, descriptor] = args as [Method, DecoratorContext | undefined, PropertyDescriptor?];
  if (context?.kind === 'method') return wrap(value);
  if (typeof descriptor?.value !== 'function') {
    const name = isClassUse(args) ? value.name : String(context?.name ?? context);
    throw new ConfigError(`${decorator} is on ${name}, which is not a method. ${USE_METHODS}`);
  }
  descriptor.value = wrap(descriptor.value);
}

/** Replaces every method of a class, static and inherited ones too, leaving its base classes as they are. */
export function decorateClass(controller: AnyClass, wrap: Wrap): void {
  let count = 0;
  for (const owner of [controller.prototype, controller]) {
    for (const [name, descriptor] of methodsOf(owner)) {
      Object.defineProperty(owner, name, { ...descriptor, value: wrap(descriptor.value) });
      count++;
    }
  }
  if (count === 0)
    throw new ConfigError(`@RateLimit is on ${controller.name}, which has no methods. ${USE_METHODS}`);
}

function methodsOf(owner: object): Map<string, PropertyDescriptor> {
  const members = new Map<string, PropertyDescriptor>();
  const roots: unknown[] = [Object.prototype, Function.prototype, null];
  for (let level = owner; !roots.includes(level); level = Object.getPrototypeOf(level)) {
    for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(level))) {
      if (!members.has(name)) members.set(name, descriptor);
    }
  }
  members.delete('constructor');
  return new Map([...members].filter(([, { value }]) => typeof value === 'function'));
}
