import { ConfigError } from '@headgate/core';
import { ANY_ATTRIBUTE, type Finding, type Target } from '../../protocol';
import type { Context } from '../call';
import { showTop } from './lists';

/** What each limiter says about a subject. */
export function lookUp(target: Target, context: Context): Promise<Finding[]> {
  const { operator, masker, limiters } = context;
  const attributes = masker.reveal(target);
  const subject = attributes[ANY_ATTRIBUTE] ?? attributes;
  return Promise.all(
    limiters.map(async ({ id }): Promise<Finding> => {
      try {
        const { related, ...inspection } = await operator.inspect(id, subject);
        return { limiter: id, inspection: masker.inspection(inspection), related: showTop(related, context) };
      } catch (error) {
        // What makes no sense to one limiter may be just what another counts by.
        if (error instanceof ConfigError) return { limiter: id, problem: masker.message(error.message) };
        throw error;
      }
    }),
  );
}
