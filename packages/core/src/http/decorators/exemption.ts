import { isPromise } from '../../values/maybe-promise';
import { chainOf, declarationsOf, type MemberName, type Method, originalOf } from './members';

/** The methods marked with `@SkipRateLimit()`. */
const exemptMethods = new WeakSet<Method>();
/** The same by prototype or class and name, which outlasts another decorator's replacing the method. */
const exemptNames = new WeakMap<object, Set<MemberName>>();

/** Marks a method. `owner` is unknown to a standard decorator. */
export function markExempt(method: Method, name: MemberName, owner?: object): void {
  exemptMethods.add(originalOf(method));
  if (owner) markExemptName(owner, name);
}

/** Marks a member by name: on a prototype, a class or, for a field, an instance. */
export function markExemptName(owner: object, name: MemberName): void {
  exemptNames.set(owner, (exemptNames.get(owner) ?? new Set<MemberName>()).add(name));
}

export function isExemptField(instance: object, name: MemberName): boolean {
  return chainOf(instance).some((level) => exemptNames.get(level)?.has(name));
}

/** Marks the method of that name on an instance or class, unless there are several, as when one overrides another. */
export function markExemptOn(self: object, name: MemberName): void {
  const [method, ...others] = declarationsOf(self, name).map(([, declared]) => declared);
  if (method && others.every((other) => other === method)) exemptMethods.add(method);
}

/** Makes the test of whether a method is exempt. A standard decorator may mark it later, when an instance is made. */
export function exemptionOf(method: Method, name: MemberName, owner: object): () => boolean {
  const original = originalOf(method);
  const declarations = declarationsOf(owner, name);
  // The class's decorator copies inherited members, so the mark may be on any level that has the same one.
  const levels = declarations.filter(([, declared]) => declared === declarations[0]?.[1]);
  if (levels.some(([level]) => exemptNames.get(level)?.has(name))) exemptMethods.add(original);
  return () => exemptMethods.has(original);
}

/** Runs an exempt method. The helpers it calls are exempt too, until it returns or calls `next`. */
export function runExempt(
  admitted: WeakSet<object>,
  method: Method,
  self: unknown,
  args: unknown[],
): unknown {
  const request = args[0] as object;
  let left = false;
  function leave(): void {
    if (!left) admitted.delete(request);
    left = true;
  }
  const next = args.at(-1);
  if (typeof next === 'function') {
    args[args.length - 1] = (...nextArgs: unknown[]): unknown => {
      leave();
      return next(...nextArgs);
    };
  }
  admitted.add(request);
  let result: unknown;
  try {
    result = method.apply(self, args);
    return isPromise(result) ? Promise.resolve(result).finally(leave) : result;
  } finally {
    if (!isPromise(result)) leave();
  }
}
