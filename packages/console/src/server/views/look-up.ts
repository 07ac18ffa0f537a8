import { ConfigError } from '@headgate/core';
import { showValue } from '@headgate/core/operator';
import { readTypedValue } from '@headgate/core/operator';
import { ANY_ATTRIBUTE, type Finding, type Target } from '../../protocol';
import type { Context } from '../call';

/** What each limiter says about a subject. */
export function lookUp({ subject: attributes }: Target, { operator, limiters }: Context): Promise<Finding[]> {
  // The operator takes a bare value as it is typed.
  const subject = ANY_ATTRIBUTE in attributes ? showValue(attributes[ANY_ATTRIBUTE]) : attributes;
  return Promise.all(
    limiters.map(async ({ id }): Promise<Finding> => {
      try {
        return { limiter: id, inspection: await operator.inspect(id, subject) };
      } catch (error) {
        // What makes no sense to one limiter may be just what another counts by.
        if (error instanceof ConfigError) return { limiter: id, problem: error.message };
        throw error;
      }
    }),
  );
}

export async function conceal({ subject }: Target, { operator }: Context): Promise<Target> {
  const concealed = await operator.conceal(subject[ANY_ATTRIBUTE] ?? subject);
  return {
    subject: typeof concealed === 'string' ? { [ANY_ATTRIBUTE]: readTypedValue(concealed) } : concealed,
  };
}
