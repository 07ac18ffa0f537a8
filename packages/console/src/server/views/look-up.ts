import { ConfigError } from '@headgate/core';
import { ANY_ATTRIBUTE, type Finding, type Target } from '../../protocol';
import type { Context } from '../call';
import { showTop } from './lists';

/** What each limiter says about a subject. */
export function lookUp({ subject: attributes }: Target, { operator, limiters }: Context): Promise<Finding[]> {
  const subject = attributes[ANY_ATTRIBUTE] ?? attributes;
  return Promise.all(
    limiters.map(async ({ id }): Promise<Finding> => {
      try {
        const { related, ...inspection } = await operator.inspect(id, subject);
        return { limiter: id, inspection, related: showTop(related) };
      } catch (error) {
        // What makes no sense to one limiter may be just what another counts by.
        if (error instanceof ConfigError) return { limiter: id, problem: error.message };
        throw error;
      }
    }),
  );
}
