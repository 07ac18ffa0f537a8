import { ConfigError } from '@headgate/core';
import { readTypedValue, showValue } from '@headgate/core/internal';
import type { TextAttributes } from '@headgate/core/operator';
import { ANY_ATTRIBUTE, type Finding, type Target } from '../../protocol';
import type { Context } from '../call';

/** The operator takes a bare value as it is typed. */
function askedAbout({ subject }: Target): string | TextAttributes {
  return ANY_ATTRIBUTE in subject ? showValue(subject[ANY_ATTRIBUTE]) : subject;
}

/** What each limiter says about a subject. */
export function lookUp(target: Target, { operator, limiters }: Context): Promise<Finding[]> {
  const subject = askedAbout(target);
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

export async function conceal(target: Target, { operator }: Context): Promise<Target> {
  const concealed = await operator.conceal(askedAbout(target));
  return {
    subject: typeof concealed === 'string' ? { [ANY_ATTRIBUTE]: readTypedValue(concealed) } : concealed,
  };
}
