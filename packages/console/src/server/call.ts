import type { Operator, PublishedLimiter, TextAttributes } from '@headgate/core/operator';
import * as v from 'valibot';
import type { Calls, Input, Output } from '../protocol';
import { HttpError } from './http-error';
import type { Masker } from './masker';

/** What a call works with. */
export interface Context {
  operator: Operator;
  masker: Masker;
  limiters: PublishedLimiter[];
  /** The name that `authorize` gave. */
  author: string;
}

/** Checks its input, and gives an output that is masked. */
export type Call<Result = unknown> = (input: unknown, context: Context) => Promise<Result>;

/** The implementations of some of the protocol's calls. */
export type CallTable<Names extends keyof Calls> = { [Name in Names]: Call<Output<Name>> };

/** Makes a call. Its schema checks only the input's shape, since the operator checks the values and names the fix. */
export function defineCall<Name extends keyof Calls>(
  schema: v.GenericSchema<unknown, Input<Name>>,
  run: (input: Input<Name>, context: Context) => Promise<Output<Name>>,
): Call<Output<Name>> {
  return async (input, context) => {
    const result = v.safeParse(schema, input, { abortEarly: true });
    if (result.success) return run(result.output, context);
    // The library's own message would quote the value.
    throw new HttpError(400, `Invalid ${v.getDotPath(result.issues[0]) ?? 'request'}. Reload the page.`);
  };
}

/** An object whose values all fit. `v.record` drops names such as `constructor`, which would widen a match. */
export function recordOf<Value>(
  values: v.GenericSchema<Value>,
): v.GenericSchema<Readonly<Record<string, Value>>> {
  return v.custom(
    (input) =>
      typeof input === 'object' &&
      input !== null &&
      !Array.isArray(input) &&
      Object.values(input).every((value) => v.is(values, value)),
  );
}

const attributes: v.GenericSchema<TextAttributes> = recordOf(v.string());

/** The fields of a `Target`. */
export const TARGET = { subject: attributes, handles: v.optional(attributes) };
