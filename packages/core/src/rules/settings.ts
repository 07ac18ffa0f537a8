import { isPromise } from 'node:util/types';
import { invalid } from '../errors';
import type { Settings } from '../model/algorithm';
import type { Behaviour } from '../model/behaviour';
import type { SettingsSource } from '../model/rule';
import { FOR_RULE_FUNCTIONS, type UntypedAttributes } from '../model/subject';
import { checkOptions } from '../values/options';

type Parse = (option: string, value: unknown) => number;

/** One setting: the option's name for errors, what the user gave, and how to read it. */
export type Field = readonly [option: string, value: unknown, parse: Parse];

const MAX_CACHED_SETTINGS = 2000;

/** Refuses any option that is neither among the rule's `own` nor common to all rules. */
export function checkRuleOptions(owner: string, options: object, own: readonly string[]): void {
  checkOptions(owner, options, [...own, 'by', 'onStoreError']);
}

/** How a rule reports its numbers when its limit is one of its settings. */
export const limitFromSettings: Pick<Behaviour<{ limit: number }>, 'limit' | 'status'> = {
  limit: (_standing, { limit }) => limit,
  status: ({ remaining, resetMs }, { limit }) => ({ limit, remaining, resetMs }),
};

/** A rule's `withLimit`, if nothing but the limit has to change. */
export function withLimit<R extends Settings>(settings: R, limit: number): R {
  return { ...settings, limit };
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

/** Settings whose fields may be functions of the attributes. Constant fields are checked at once. */
export function settingsFrom<Name extends string>(
  fields: { limit: Field } & Record<Name, Field>,
): SettingsSource<Record<Name | 'limit', number>> {
  type Values = Record<Name | 'limit', number>;
  const constants = {} as Values;
  const functions: { name: keyof Values; read(attributes: UntypedAttributes): number }[] = [];
  const { limit, ...others } = fields;
  // The limit goes first, so that the other functions are not asked about a subject that has none.
  for (const [key, [option, value, parse]] of Object.entries<Field>({ limit, ...others })) {
    const name = key as keyof Values;
    if (typeof value === 'function')
      functions.push({ name, read: readFunction(option, value as () => unknown, parse) });
    else constants[name] = parse(option, value);
  }
  function readUnlimited(attributes: UntypedAttributes): Values | undefined {
    try {
      const read = functions
        .filter(({ name }) => name !== 'limit')
        .map(({ name, read }) => [name, read(attributes)]);
      return { ...constants, limit: Infinity, ...Object.fromEntries(read) };
    } catch {
      // The functions were promised that they would not be asked about such a subject.
      return undefined;
    }
  }
  if (constants.limit === Infinity) return { ...constantSettings<Values>(undefined), readUnlimited };
  if (functions.length === 0) return constantSettings(constants);

  const cache = new Map<number | string, Values>();
  const keys: (number | string)[] = [];
  return {
    dynamic: true,
    readUnlimited,
    read(attributes: UntypedAttributes): Values | undefined {
      const values: number[] = [];
      for (const { read } of functions) {
        const value = read(attributes);
        if (value === Infinity) return undefined;
        values.push(value);
      }
      const key = values.length === 1 ? values[0] : values.join();
      let settings = cache.get(key);
      if (!settings) {
        settings = { ...constants, ...Object.fromEntries(functions.map(({ name }, i) => [name, values[i]])) };
        // Dropping one at random keeps most of the hits, even when limits come in a cycle longer than the cache.
        const place =
          keys.length < MAX_CACHED_SETTINGS ? keys.length : Math.floor(Math.random() * keys.length);
        cache.delete(keys[place]);
        keys[place] = key;
        cache.set(key, settings);
      }
      return settings;
    },
  };
}

function checkReturned(label: string, value: unknown): unknown {
  if (typeof value === 'number' || typeof value === 'string') return value;
  if (value === undefined)
    throw invalid(label, value, 'Return a value for every subject; it may lack an attribute that you read.');
  if (!isPromise(value)) return value;
  const fix = 'The function must not be async. Look the value up first, and pass it as an attribute.';
  throw invalid(label, value, fix);
}
