import type { Operator, PublishedLimiter, TextAttributes } from '@headgate/core/operator';
import * as v from 'valibot';
import type { Calls, Input, Output } from '../protocol';
import { readTyped } from '../spelling';
import { HttpError } from './http-error';

/** What a call works with. */
export interface Context {
  operator: Operator;
  limiters: PublishedLimiter[];
  /** The name that `authorize` gave. */
  author: string;
}

/** Checks its input, and gives its output. */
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

/** The fields of a `Target`. A call gets the values that the operator means. */
export const TARGET = { subject: v.pipe(recordOf(v.string()), v.transform(readTyped)) };

export function accountIn(subject: TextAttributes): string {
  const values = Object.values(subject);
  if (values.length !== 1) throw new HttpError(400, 'An account is one attribute.');
  return values[0];
}

const effect = v.strictObject({
  factor: v.optional(v.number()),
  limits: v.optional(recordOf(v.number())),
  exempt: v.optional(v.literal(true)),
  overBans: v.optional(v.literal(true)),
  enforce: v.optional(v.literal(false)),
  block: v.optional(v.literal(true)),
  rules: v.optional(v.array(v.string())),
});

/** The fields that describe an override to add. */
export const NEW_OVERRIDE = { ...TARGET, limiter: v.string(), effect, for: v.optional(v.string()) };
