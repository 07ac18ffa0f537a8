// Walking the members of a class.

export type Method = (this: unknown, ...args: unknown[]) => unknown;
export type AnyClass = abstract new (...args: never[]) => unknown;
export type MemberName = string | symbol;

/** The method that each of our proxies was made from, through any number of them. */
const originals = new WeakMap<Method, Method>();

export function originalOf(method: Method): Method {
  return originals.get(method) ?? method;
}

export function rememberOriginal(proxy: Method, method: Method): void {
  originals.set(proxy, originalOf(method));
}

/** An object and what it inherits from, nearest first, without the root that all objects or functions share. */
export function chainOf<T extends object>(owner: T): T[] {
  const parent = Object.getPrototypeOf(owner);
  const isRoot = parent === null || (typeof owner === 'function' && !Object.hasOwn(owner, 'prototype'));
  return isRoot ? [] : [owner, ...chainOf<T>(parent)];
}

/** The members of a prototype or the static ones of a class, inherited ones too. */
export function membersOf(owner: object): Map<MemberName, PropertyDescriptor> {
  const members = new Map<MemberName, PropertyDescriptor>();
  for (const level of chainOf(owner).reverse()) {
    for (const name of Reflect.ownKeys(level))
      members.set(name, Object.getOwnPropertyDescriptor(level, name)!);
  }
  members.delete('constructor');
  return members;
}

/** A class differs from a plain function in that its `prototype` cannot be replaced. */
export function isClass(callable: object): boolean {
  return Object.getOwnPropertyDescriptor(callable, 'prototype')?.writable === false;
}

/** Each level of the chain that has a member of that name, and its method unless it is an accessor. */
export function declarationsOf(
  owner: object,
  name: MemberName,
): [level: object, method: Method | undefined][] {
  return chainOf(owner)
    .filter((level) => Object.hasOwn(level, name))
    .map((level) => [level, originalOf(Object.getOwnPropertyDescriptor(level, name)?.value)]);
}
