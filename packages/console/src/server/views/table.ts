import * as v from 'valibot';
import type { Views } from '../../protocol';
import { type CallTable, defineCall, TARGET } from '../call';
import { circuitsOf, overridesPage, PAGE_SIZES, processesOf, topOf } from './lists';
import { lookUp } from './look-up';
import { overrideFilter } from './override-filter';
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
      circuitsOf(input.limiter, context),
      operator.overrides(input.limiter),
      processesOf(context),
    ]);
    return {
      traffic,
      allowed,
      refused,
      circuits,
      overrides: overridesPage(overrides, 0, PAGE_SIZES.fewOverrides, context),
      processes,
    };
  }),

  mask: defineCall<'mask'>(v.strictObject(TARGET), async (input, { masker }) =>
    masker.target(masker.reveal(input)),
  ),

  inspect: defineCall<'inspect'>(v.strictObject(TARGET), lookUp),

  overrides: defineCall<'overrides'>(
    v.strictObject({ limiter: v.optional(v.string()), filter, offset: position }),
    async (input, context) => {
      const all = await context.operator.overrides(input.limiter);
      const matching = input.filter ? all.filter(overrideFilter(input.filter)) : all;
      return overridesPage(matching, input.offset, PAGE_SIZES.overrides, context);
    },
  ),

  processes: defineCall<'processes'>(v.strictObject({}), (_input, context) => processesOf(context)),

  history: defineCall<'history'>(
    v.strictObject({ before: v.optional(position) }),
    async ({ before }, { operator, masker }) => {
      const changes = await operator.history({ before, count: PAGE_SIZES.history + 1 });
      return {
        changes: changes.slice(0, PAGE_SIZES.history).map((change) => masker.change(change)),
        hasOlder: changes.length > PAGE_SIZES.history,
      };
    },
  ),
};
