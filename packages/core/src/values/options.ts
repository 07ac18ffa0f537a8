import { ConfigError, invalid, show } from '../errors';

/** What other libraries call our options, with ours in order of preference. */
const FOREIGN_NAMES = new Map<string, readonly string[]>([
  ['windowMs', ['window', 'per']],
  ['duration', ['window', 'per']],
  ['interval', ['window', 'per']],
  ['window', ['per']],
  ['per', ['window']],
  ['max', ['limit', 'capacity']],
  ['points', ['limit', 'capacity', 'cost']],
  ['limit', ['capacity']],
  ['capacity', ['limit']],
  ['burst', ['capacity']],
  ['refillRate', ['refill']],
  ['blockDuration', ['blockFor']],
  ['keyPrefix', ['prefix', 'name']],
  ['storeClient', ['store']],
  ['db', ['store']],
  ['id', ['keyGenerator']],
  ['errorMessage', ['message']],
  ['whitelist', ['skip']],
  ['passOnStoreError', ['onStoreError']],
  ['insuranceLimiter', ['onStoreError']],
  ['resetTimeout', ['openFor']],
]);

/** Refuses anything but a record of `known` options. `owner` names the function in the error. */
export function checkOptions(owner: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw invalid(`options for ${owner}`, options, `Pass an object with any of: ${known.join(', ')}.`);
  }
  for (const name of Object.keys(options)) {
    if (known.includes(name)) continue;
    const ours =
      FOREIGN_NAMES.get(name)?.find((candidate) => known.includes(candidate)) ??
      known.find((candidate) => candidate.toLowerCase() === name.toLowerCase());
    const fix = ours ? `Use "${ours}" instead.` : `Use any of: ${known.join(', ')}.`;
    const value = show((options as Record<string, unknown>)[name]);
    throw new ConfigError(`Unknown option "${name}" (${value}) for ${owner}. ${fix}`);
  }
}

export function parseChoice<T extends string | boolean>(
  option: string,
  value: unknown,
  choices: readonly T[],
): T {
  if (choices.includes(value as T)) return value as T;
  throw invalid(option, value, `Use one of: ${choices.map(show).join(', ')}.`);
}

/** Refuses anything but a function or `undefined`. */
export function checkCallback(option: string, value: unknown): void {
  if (value !== undefined && typeof value !== 'function') throw invalid(option, value, 'Pass a function.');
}
