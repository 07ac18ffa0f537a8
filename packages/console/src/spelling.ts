// Values as an operator reads and types them. One with outer spaces or invisible characters stands in quotes.
import { readTypedValue, showValue } from '@headgate/core/internal';
import type { TextAttributes } from '@headgate/core/operator';

/** A copy of a result in which subjects, accounts and packs' ids are spelled as they must be typed. */
export function spelled<Result>(result: Result): Result {
  if (Array.isArray(result)) return result.map(spelled) as Result;
  if (typeof result !== 'object' || result === null) return result;
  const isOfPack = 'account' in result || 'per' in result || 'revision' in result;
  return mapValues(result, (value: unknown, name) => {
    if (typeof value === 'string')
      return name === 'account' || (name === 'id' && isOfPack) ? showValue(value) : value;
    const isSubject = typeof value === 'object' && ['subject', 'match', 'assumed'].includes(name);
    return isSubject ? mapValues(value!, showValue) : spelled(value);
  }) as Result;
}

/** The attributes that an operator means by typed ones. */
export function readTyped(subject: TextAttributes): TextAttributes {
  return mapValues(subject, readTypedValue);
}

function mapValues<From, To>(object: object, map: (value: From, name: string) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(object).map(([name, value]) => [name, map(value, name)]));
}
