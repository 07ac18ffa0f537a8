import { isBareFunction } from './fields';
import { checkFieldsOnUse, watchConstruction } from './instances';
import { type AnyClass, isClass, type MemberName, membersOf, type Method } from './members';
import { mayBeRegistered } from './metadata';

/** Makes the limited form of the method that `owner`, a prototype or a class, has under that name. */
export type Wrap = (method: Method, name: MemberName, owner: object) => Method;

/**
 * Replaces every method of a class, static and inherited ones too, leaving its base classes as they are.
 * Subclasses and fields show only when an instance is made, so the decorator must return the result: a proxy that
 * sees each `new`, or the class itself where another library would not know a proxy.
 */
export function coverClass(
  controller: AnyClass,
  context: ClassDecoratorContext | undefined,
  wrap: Wrap,
): AnyClass {
  const wrappers = new WeakSet<Method>();
  const wrapOnce: Wrap = (method, name, owner) => {
    const wrapper = wrappers.has(method)
      ? method
      : checkFieldsOnUse(wrap(method, name, owner), name, controller);
    wrappers.add(wrapper);
    return wrapper;
  };
  function cover(target: AnyClass): void {
    coverMembers(target.prototype, wrapOnce);
    coverMembers(target, wrapOnce);
  }

  cover(controller);
  // Under standard decorators, static fields are set after the class's decorators have run.
  context?.addInitializer(() => coverMembers(controller, wrapOnce));
  return mayBeRegistered(controller) ? controller : watchConstruction(controller, cover);
}

function coverMembers(owner: object, wrap: Wrap): void {
  for (const [name, descriptor] of membersOf(owner)) {
    const { value, get } = descriptor;
    if (typeof value === 'function' && !isClass(value)) {
      const wrapper = wrap(value, name, owner);
      if (wrapper !== value) Object.defineProperty(owner, name, { ...descriptor, value: wrapper });
    } else if (get) {
      const limited = coverGetter(get, name, (method) => wrap(method, name, owner));
      Object.defineProperty(owner, name, { ...descriptor, get: limited });
    }
  }
}

/** Limits the functions that a getter gives, such as the one that an `@autobind` decorator leaves. */
function coverGetter(get: () => unknown, name: MemberName, wrap: (method: Method) => Method): () => unknown {
  const wrapperOf = new WeakMap<Method, Method>();
  return function (this: object): unknown {
    const wasOwn = Object.hasOwn(this, name);
    const method = get.call(this);
    if (!isBareFunction(method)) return method;
    const value = wrapperOf.get(method) ?? wrap(method);
    wrapperOf.set(method, value);
    // Such a getter may keep its result on the instance, where the next read would find it unlimited.
    if (!wasOwn && Object.hasOwn(this, name)) Object.defineProperty(this, name, { value, writable: true });
    return value;
  };
}
