// What the decorators record about controllers and their methods.
import { MetadataScanner } from '@nestjs/core';
import type { DeclaredLimit } from './limit';

const KEY = 'headgate:declarations';

/** A limit, or `@SkipRateLimit()`. */
export type Declaration = DeclaredLimit | 'skip';
export type Prototype = Record<string | symbol, object>;

/** Records a class's decorator. It goes on the prototype, which outlasts a decorator that replaces the class. */
export function declareOnClass(declaration: Declaration, prototype: object): void {
  Reflect.defineMetadata(KEY, [declaration, ...declaredOn(prototype)], prototype);
}

/**
 * Records a method's decorator twice: under its name, which outlasts a decorator that replaces the function, and on
 * the function, which outlasts being copied to another class.
 */
export function declareOnMethod(
  declaration: Declaration,
  prototype: object,
  name: string | symbol,
  method: object,
): void {
  const below: Declaration[] = Reflect.getOwnMetadata(KEY, prototype, name) ?? [];
  Reflect.defineMetadata(KEY, [declaration, ...below], prototype, name);
  Reflect.defineMetadata(KEY, [declaration, ...declaredOn(method)], method);
}

/** The declarations of a class, given its prototype, or of a function. The topmost is first. */
export function declaredOn(owner: object): Declaration[] {
  return Reflect.getMetadata(KEY, owner) ?? [];
}

/** The declarations of a method. Like Nest's own, they do not pass to a method that overrides it. */
export function declaredOnMethod(prototype: Prototype, name: string): Declaration[] {
  let owner = prototype;
  while (!Object.hasOwn(owner, name)) owner = Object.getPrototypeOf(owner);
  const byName: Declaration[] = Reflect.getOwnMetadata(KEY, owner, name) ?? [];
  return [...new Set([...byName, ...declaredOn(prototype[name])])];
}

export function limitsAmong(declarations: readonly Declaration[]): DeclaredLimit[] {
  return declarations.filter((declaration) => declaration !== 'skip');
}

/** The prototype of whatever a provider gives. It is an empty one for a value that has none. */
export function prototypeOf(instance: unknown): Prototype {
  return (Object(instance) === instance && Object.getPrototypeOf(instance)) || {};
}

/** The names of a class's methods, inherited ones too. */
export function methodNamesOf(prototype: object): string[] {
  return new MetadataScanner().getAllMethodNames(prototype);
}

/** The limits on a class's methods. */
export function methodLimitsOf(prototype: Prototype): DeclaredLimit[] {
  return methodNamesOf(prototype).flatMap((name) => limitsAmong(declaredOnMethod(prototype, name)));
}

/** The limits on a class and on its methods. */
export function allLimitsOf(prototype: Prototype): DeclaredLimit[] {
  return [...limitsAmong(declaredOn(prototype)), ...methodLimitsOf(prototype)];
}
