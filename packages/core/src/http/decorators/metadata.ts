// What other libraries have recorded through reflect-metadata, if the program has loaded it.
import { type AnyClass, type MemberName, membersOf } from './members';

interface MetadataApi {
  getOwnMetadataKeys?(target: object, name?: MemberName): unknown[];
  getMetadataKeys?(target: object, name?: MemberName): unknown[];
  getOwnMetadata(key: unknown, target: object): unknown;
  defineMetadata(key: unknown, value: unknown, target: object): void;
}

const reflect = Reflect as unknown as MetadataApi;

/** A proxy keeps the original's name, properties and number of parameters. Its metadata has to be copied. */
export function proxyWithMetadata<T extends object>(original: T, traps: ProxyHandler<T>): T {
  const proxy = new Proxy(original, traps);
  for (const key of reflect.getOwnMetadataKeys?.(original) ?? []) {
    reflect.defineMetadata(key, reflect.getOwnMetadata(key, original), proxy);
  }
  return proxy;
}

function hasMetadata(target: object, name?: MemberName): boolean {
  return Boolean(reflect.getMetadataKeys?.(target, name).length);
}

/** Whether a decorator is known to stand on that method. */
export function isDecorated(owner: object, name: MemberName, method: object): boolean {
  return hasMetadata(method) || hasMetadata(owner, name);
}

/**
 * Whether a library may keep records under the class itself, as routing-controllers and tsyringe do, so that it would
 * not know a proxy. The sign is metadata on the class or its members. NestJS, which keeps everything in metadata,
 * is told apart by having some on the methods' functions.
 */
export function mayBeRegistered(controller: AnyClass): boolean {
  const methods = [...membersOf(controller.prototype)].filter(([, { value }]) => typeof value === 'function');
  if (methods.length === 0 || methods.some(([, { value }]) => hasMetadata(value))) return false;
  return hasMetadata(controller) || methods.some(([name]) => hasMetadata(controller.prototype, name));
}
