// A constructor can put a field's function on a route before any decorator sees it. Such a handler cannot be limited,
// so an instance that may have one is refused.
import { ConfigError } from '../../errors';
import { isExemptField } from './exemption';
import { declarationsOf, isClass, type MemberName, type Method, originalOf } from './members';

/** Functions that a constructor was given, or that passed the check in a base class. */
const knownHelpers = new WeakSet<object>();
/** The names of the limited methods that have been bound to each instance. */
const boundMethods = new WeakMap<object, Set<MemberName>>();

/** Whether a value is a bare function: not a class, nor a router or client, which have properties. */
export function isBareFunction(value: unknown): value is Method {
  return typeof value === 'function' && Object.keys(value).length === 0 && !isClass(value);
}

/** Notes that what a constructor is given, as an argument or inside one, is no handler of the class's own. */
export function noteConstructorArguments(args: unknown[]): void {
  const inside = args.flatMap((arg) => (typeof arg === 'object' && arg ? ownValuesOf(arg) : []));
  for (const value of [...args, ...inside.map(([, each]) => each)])
    if (typeof value === 'function') knownHelpers.add(value);
}

export function noteBoundMethod(instance: object, name: MemberName): void {
  boundMethods.set(instance, (boundMethods.get(instance) ?? new Set<MemberName>()).add(name));
}

/** The error for the first field of an instance that may hold a handler, if there is one. */
export function handlerFieldError(instance: object): ConfigError | undefined {
  for (const [name, value] of ownValuesOf(instance)) {
    if (!isBareFunction(value) || knownHelpers.has(value) || isExemptField(instance, name)) continue;
    const isLimited = originalOf(value) !== value;
    if (isLimited || takesNoArguments(value) || isBoundPublicFunction(value) || wrapsMethod(instance, name)) {
      knownHelpers.add(value);
      continue;
    }
    return new ConfigError(
      `@RateLimit cannot limit ${instance.constructor.name}.${name}, a field that holds a function. ` +
        'Write it as a method or, if it is no handler, add @SkipRateLimit() or make it #private.',
    );
  }
  return undefined;
}

/** An arrow function without parameters cannot see a request. Its `length` would not tell it from `(...args) =>`. */
function takesNoArguments(value: Method): boolean {
  return /^(async\s*)?\(\)\s*=>/.test(value.toString());
}

/** A public method is limited before it is bound. A `#private` one never is. */
function isBoundPublicFunction({ name }: Method): boolean {
  return name.startsWith('bound ') && !name.startsWith('bound #');
}

/**
 * Whether the field is like `this.list = asyncHandler(this.list)`, where the method is limited already. A field that
 * has the name of an inherited method may override that instead, so it must have been seen to bind it.
 */
function wrapsMethod(instance: object, name: string): boolean {
  const [nearest, next] = declarationsOf(Object.getPrototypeOf(instance), name).map(([, method]) => method);
  return (nearest !== undefined && nearest !== next) || boundMethods.get(instance)?.has(name) === true;
}

/** An object's own values by name, without running its getters. */
function ownValuesOf(owner: object): [string, unknown][] {
  return Object.entries(Object.getOwnPropertyDescriptors(owner)).map(([name, { value }]) => [name, value]);
}
