import { ConfigError, invalid, show } from '../errors';

/** What other libraries call each of our options. If a name fits several of ours, the first is suggested. */
const FOREIGN_NAMES: Record<string, readonly string[]> = {
  window: ['windowMs', 'duration', 'interval', 'per', 'ttl', 'timeWindow'],
  per: ['windowMs', 'duration', 'interval', 'window'],
  limit: ['max', 'points', 'capacity'],
  capacity: ['max', 'points', 'limit', 'burst'],
  cost: ['points'],
  refill: ['refillRate'],
  blockFor: ['blockDuration'],
  prefix: ['keyPrefix'],
  name: ['keyPrefix', 'prefix'],
  store: ['storeClient', 'db'],
  keyGenerator: ['id', 'getTracker'],
  message: ['errorMessage'],
  skip: ['whitelist', 'skipIf', 'allowList'],
  onStoreError: ['passOnStoreError', 'insuranceLimiter'],
  openFor: ['resetTimeout'],
};

const BLOCK_ADVICE =
  "Put blockFor on a rate rule: rules: { default: slidingWindow({ limit, window, blockFor: '15m' }) }.";

/** For options that belong elsewhere, or are not needed. */
const ADVICE = new Map([
  ['blockFor', BLOCK_ADVICE],
  ['blockDuration', BLOCK_ADVICE],
  ['inMemoryBlockOnConsumed', 'Remove it: refusals are remembered in the process already.'],
  ['inMemoryBlockDuration', 'Remove it: refusals are remembered in the process already.'],
]);

const MAX_REPORTED = 5;

/** Refuses anything but a record of `known` options. `owner` names the function in the error. */
export function checkOptions(owner: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw invalid(`options for ${owner}`, options, `Pass an object with any of: ${known.join(', ')}.`);
  }
  for (const name of Object.keys(options)) if (!known.includes(name)) refuseUnknown(owner, options, known);
}

/** Names every unknown option at once, so that a migration does not take a restart for each. */
function refuseUnknown(owner: string, options: object, known: readonly string[]): never {
  const faults = Object.entries(options)
    .filter(([name]) => !known.includes(name))
    .slice(0, MAX_REPORTED)
    .map(([name, value]) => {
      const ours =
        Object.keys(FOREIGN_NAMES).find((own) => known.includes(own) && FOREIGN_NAMES[own].includes(name)) ??
        known.find((candidate) => candidate.toLowerCase() === name.toLowerCase());
      const fix = ours ? `Use "${ours}" instead.` : (ADVICE.get(name) ?? `Use any of: ${known.join(', ')}.`);
      return `Unknown option "${name}" (${show(value)}) for ${owner}. ${fix}`;
    });
  throw new ConfigError(faults.join('\n'));
}

export function parseChoice<const T>(option: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  throw invalid(option, value, `Use one of: ${choices.map(show).join(', ')}.`);
}

/** Refuses anything but a function or `undefined`. */
export function checkCallback(option: string, value: unknown): void {
  if (value !== undefined && typeof value !== 'function') throw invalid(option, value, 'Pass a function.');
}

/** Whether it is an object literal, of any realm, or has no prototype. */
export function isPlainObject(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}
