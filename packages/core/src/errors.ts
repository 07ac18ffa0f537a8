import { inspect } from 'node:util';

/** Misuse: an unknown option, a value out of range or a missing attribute. Nothing was written. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError';
}

/** Redis could not be reached, or could not run the command. `cause` holds the client's error, if any. */
export class StoreError extends Error {
  override readonly name = 'StoreError';
}

/** A value as it appears in an error message: short, and on one line. */
export function show(value: unknown): string {
  return inspect(value, { depth: 0, maxStringLength: 60, maxArrayLength: 5, breakLength: Infinity });
}

/** The error for a bad value that may be or hold a secret. It shows only what kind of value that is. */
export function invalidSubject(option: string, value: unknown, fix: string): ConfigError {
  if (Array.isArray(value)) return new ConfigError(`Invalid ${option}: a list. ${fix}`);
  if (typeof value === 'string' && value !== '') return new ConfigError(`Invalid ${option}: text. ${fix}`);
  if (typeof value !== 'object' || value === null) return invalid(option, value, fix);
  return new ConfigError(`Invalid ${option}: an object with ${show(Object.keys(value))}. ${fix}`);
}

/** The error for a bad value: it names the option, the value and the fix. */
export function invalid(option: string, value: unknown, fix: string): ConfigError {
  return new ConfigError(`Invalid ${option}: ${show(value)}. ${fix}`);
}

/**
 * The error for a value that is not of the class that it should be. One that has that class's `field` comes from
 * another copy of this package. Copies cannot share objects: each numbers its own rules and knows only its own classes.
 */
export function invalidInstance(option: string, value: unknown, field: string, fix: string): ConfigError {
  if (!(field in Object(value))) return invalid(option, value, fix);
  return new ConfigError(
    `Invalid ${option}: it was made by another copy of Headgate. ` +
      "In Next.js, add serverExternalPackages: ['@headgate/core'] to next.config.ts. " +
      'Elsewhere, install one version of it, and keep a bundler from copying it.',
  );
}
