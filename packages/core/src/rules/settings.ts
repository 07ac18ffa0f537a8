import { isPromise } from 'node:util/types';
import { invalid } from '../errors';
import type { Settings, Standing } from '../model/algorithm';
import type { LimitStatus } from '../model/decision';
import type { LimitCapability, SettingsSource } from '../model/rule';
import { FOR_RULE_FUNCTIONS, type UntypedAttributes } from '../model/subject';
import { createCache } from '../values/cache';
import { checkOptions } from '../values/options';

type Parse = (option: string, value: unknown) => number;

/** One setting: the option's name for errors, what the user gave, and how to read it. */
export type Field = readonly [option: string, value: unknown, parse: Parse];

/** A field for each of a rule's settings, which are all numbers. */
export type Fields<R> = { readonly [Name in keyof Omit<R, 'own'>]: Field };

type Limited = { readonly limit: number };

const MAX_CACHED_SETTINGS = 2000;

/** Refuses any option that is neither among the rule's `own` nor common to all rules. */
export function checkRuleOptions(owner: string, options: object, own: readonly string[]): void {
  checkOptions(owner, options, [...own, 'by', 'onStoreError']);
}

/** The `status` of a rule whose limit is one of its settings. */
export function limitStatus({ remaining, resetMs }: Standing, { limit }: Limited): LimitStatus {
  return { limit, remaining, resetMs };
}

export function constantSettings<R extends Settings>(settings: R | undefined): SettingsSource<R> {
  return { dynamic: false, read: () => settings };
}

/** Makes the reader of an option that was given as a function of the attributes. */
export function readFunction<T>(
  option: string,
  given: (attributes: never) => unknown,
  parse: (option: string, value: unknown) => T,
): (subject: UntypedAttributes & { [FOR_RULE_FUNCTIONS]?: UntypedAttributes }) => T {
  const label = `result of the ${option} function`;
  return (subject) =>
    parse(label, checkReturned(label, given((subject[FOR_RULE_FUNCTIONS] ?? subject) as never)));
}

/**
 * The settings of a rule that has a limit, and its capability `limit`. Any field may be a function of the attributes.
 * The others are checked at once.
 */
export function limitedSettings<R extends Limited>(
  fields: Fields<R>,
  withLimit = (settings: R, limit: number): R => ({ ...settings, limit }),
): { settings: SettingsSource<R>; limit: LimitCapability<R> } {
  const constants: Record<string, number> = {};
  const functions: { name: string; read(attributes: UntypedAttributes): number }[] = [];
  // The limit goes first, so that the other functions are not asked about a subject that has none.
  const { limit, ...others } = fields;
  for (const [name, [option, value, parse]] of Object.entries<Field>({ limit, ...others })) {
    if (typeof value === 'function')
      functions.push({ name, read: readFunction(option, value as () => unknown, parse) });
    else constants[name] = parse(option, value);
  }
  const withValues = (values: readonly number[]): R =>
    ({ ...constants, ...Object.fromEntries(functions.map(({ name }, i) => [name, values[i]])) }) as R;

  function readUnlimited(attributes: UntypedAttributes): R | undefined {
    try {
      return withValues(functions.map(({ name, read }) => (name === 'limit' ? Infinity : read(attributes))));
    } catch {
      // The functions were promised that they would not be asked about such a subject.
      return undefined;
    }
  }

  function source(): SettingsSource<R> {
    if (constants.limit === Infinity) return constantSettings<R>(undefined);
    if (functions.length === 0) return constantSettings(withValues([]));
    const cache = createCache<number | string, R>(MAX_CACHED_SETTINGS);
    return {
      dynamic: true,
      read(attributes: UntypedAttributes): R | undefined {
        const values: number[] = [];
        for (const { read } of functions) {
          const value = read(attributes);
          if (value === Infinity) return undefined;
          values.push(value);
        }
        const key = values.length === 1 ? values[0] : values.join();
        let settings = cache.get(key);
        if (!settings) cache.set(key, (settings = withValues(values)));
        return settings;
      },
    };
  }

  const placeholder = Object.fromEntries(Object.keys(fields).map((name) => [name, 1])) as R;
  return { settings: source(), limit: { withLimit, readUnlimited, placeholder } };
}

function checkReturned(label: string, value: unknown): unknown {
  if (typeof value === 'number' || typeof value === 'string') return value;
  if (value === undefined)
    throw invalid(label, value, 'Return a value for every subject; it may lack an attribute that you read.');
  if (!isPromise(value)) return value;
  const fix = 'The function must not be async. Look the value up first, and pass it as an attribute.';
  throw invalid(label, value, fix);
}
