import * as v from 'valibot';
import { MAX_USAGE_DAYS } from '../../account';
import { overrideFilter } from '../../override-filter';
import type { Views } from '../../protocol';
import { accountIn, type CallTable, defineCall, NEW_OVERRIDE, TARGET } from '../call';
import { account } from './account';
import { circuitsOf, PAGE_SIZES, pageOf, topOf } from './lists';
import { conceal, lookUp } from './look-up';
import { overview } from './overview';

const span = v.picklist(['5m', '1h']);
const position = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const filter = v.pipe(v.string(), v.trim());

/** The calls that change nothing. */
export const views: CallTable<keyof Views> = {
  overview: defineCall<'overview'>(v.strictObject({ span, filter, offset: position }), overview),

  limiter: defineCall<'limiter'>(v.strictObject({ limiter: v.string(), span }), async (input, context) => {
    const { operator } = context;
    const [traffic, allowed, refused, circuits, overrides, processes] = await Promise.all([
      operator.traffic(input.limiter, input.span),
      topOf(input.limiter, 'allowed', context),
      topOf(input.limiter, 'refused', context),
      circuitsOf([input.limiter], context),
      operator.overrides(input.limiter),
      operator.processes(),
    ]);
    return {
      traffic,
      allowed,
      refused,
      ...circuits,
      overrides: pageOf(overrides, 0, PAGE_SIZES.fewOverrides),
      processes,
    };
  }),

  conceal: defineCall<'conceal'>(v.strictObject(TARGET), conceal),

  inspect: defineCall<'inspect'>(v.strictObject(TARGET), lookUp),

  account: defineCall<'account'>(
    v.strictObject({
      ...TARGET,
      ledger: v.string(),
      days: v.pipe(position, v.minValue(1), v.maxValue(MAX_USAGE_DAYS)),
      by: v.optional(v.string()),
      offset: position,
      before: v.optional(position),
    }),
    account,
  ),

  overrides: defineCall<'overrides'>(
    v.strictObject({ limiter: v.optional(v.string()), filter, offset: position }),
    async (input, context) => {
      const all = await context.operator.overrides(input.limiter);
      const matching = input.filter ? all.filter(overrideFilter(input.filter)) : all;
      return pageOf(matching, input.offset, PAGE_SIZES.overrides);
    },
  ),

  previewOverride: defineCall<'previewOverride'>(
    v.strictObject(NEW_OVERRIDE),
    ({ limiter, subject, effect, ...terms }, { operator }) =>
      operator.previewOverride(limiter, subject, { ...effect, ...terms }),
  ),

  knowsAccount: defineCall<'knowsAccount'>(
    v.strictObject({ ...TARGET, ledger: v.string() }),
    ({ ledger, subject }, { operator }) => operator.knowsAccount(ledger, accountIn(subject)),
  ),

  processes: defineCall<'processes'>(v.strictObject({}), (_input, { operator }) => operator.processes()),

  history: defineCall<'history'>(
    v.strictObject({ before: v.optional(position) }),
    async ({ before }, { operator }) => {
      const changes = await operator.history({ before, count: PAGE_SIZES.history + 1 });
      return {
        changes: changes.slice(0, PAGE_SIZES.history),
        hasOlder: changes.length > PAGE_SIZES.history,
      };
    },
  ),
};
