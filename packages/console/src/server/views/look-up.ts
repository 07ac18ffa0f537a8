import { ConfigError } from '@headgate/core';
import type { Inspection } from '@headgate/core/operator';
import { ANY_ATTRIBUTE, type Finding, type ShownTop, type Target } from '../../protocol';
import type { Context } from '../call';
import { showTop } from './lists';

/** An operator is told a name or an address, while a rule for logins counts by both. This finds the pairs. */
async function relatedTo({ rules }: Inspection, limiter: string, context: Context): Promise<ShownTop[]> {
  const partial = rules.filter(
    ({ missing, subject }) => missing.length > 0 && Object.keys(subject).length > 0,
  );
  if (partial.length === 0) return [];
  const related = (await context.operator.top(limiter, 'refused')).filter((top) => {
    const given = Object.entries(partial.find(({ rule }) => rule === top.rule)?.subject ?? {});
    return given.length > 0 && given.every(([name, value]) => top.subject[name] === value);
  });
  return showTop(related, context);
}

/** What each limiter says about a subject. */
export function lookUp(target: Target, context: Context): Promise<Finding[]> {
  const { operator, masker, limiters } = context;
  const attributes = masker.reveal(target);
  const subject = attributes[ANY_ATTRIBUTE] ?? attributes;
  return Promise.all(
    limiters.map(async ({ id }): Promise<Finding> => {
      try {
        const inspection = await operator.inspect(id, subject);
        const related = await relatedTo(inspection, id, context);
        return { limiter: id, inspection: masker.inspection(inspection), related };
      } catch (error) {
        // What makes no sense to one limiter may be just what another counts by.
        if (error instanceof ConfigError) return { limiter: id, problem: masker.message(error.message) };
        throw error;
      }
    }),
  );
}
