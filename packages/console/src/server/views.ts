import { ConfigError } from '@headgate/core';
import type { ListedOverride, PublishedProcess } from '@headgate/core/operator';
import * as v from 'valibot';
import {
  ANY_ATTRIBUTE,
  type Finding,
  type Page,
  type ShownCircuit,
  type ShownOverride,
  type Views,
} from '../protocol';
import { limiterInWords } from '../words';
import { type CallTable, type Context, defineCall, TARGET } from './call';
import { overrideFilter } from './override-filter';

const PAGE_SIZES = { limiters: 12, overrides: 25, history: 50, overridesOfLimiter: 5, topOfLimiter: 3 };

const span = v.picklist(['5m', '1h']);
const position = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const filter = v.pipe(v.string(), v.trim());

function pageOf<Item>(all: readonly Item[], wanted: number, size: number): Page<Item> {
  const offset = Math.min(wanted, Math.max(0, Math.ceil(all.length / size) - 1) * size);
  return { items: all.slice(offset, offset + size), offset, size, total: all.length };
}

function maskPage(page: Page<ListedOverride>, { masker }: Context): Page<ShownOverride<ListedOverride>> {
  return { ...page, items: page.items.map((override) => masker.override(override)) };
}

async function circuitsOf(limiter: string, { operator, masker }: Context): Promise<ShownCircuit[]> {
  return (await operator.circuits(limiter)).map((circuit) => ({ ...masker.item(circuit), limiter }));
}

async function processesOf({ operator, masker }: Context): Promise<PublishedProcess[]> {
  return (await operator.processes()).map((report) => masker.process(report));
}

/** The calls that change nothing. */
export const views: CallTable<keyof Views> = {
  overview: defineCall<'overview'>(
    v.strictObject({ span, filter, offset: position }),
    async (input, context) => {
      const { operator, masker, limiters } = context;
      const wanted = input.filter.toLowerCase();
      const matching = limiters.filter((limiter) => limiterInWords(limiter).toLowerCase().includes(wanted));
      const page = pageOf(matching, input.offset, PAGE_SIZES.limiters);
      const withBreakers = limiters.filter(({ rules }) =>
        rules.some(({ type }) => type === 'circuit-breaker'),
      );
      const [items, circuits, processes] = await Promise.all([
        Promise.all(
          page.items.map(async ({ id }) => {
            const [traffic, top] = await Promise.all([
              operator.traffic(id, input.span),
              operator.top(id, 'refused'),
            ]);
            const refused = top.slice(0, PAGE_SIZES.topOfLimiter).map((entry) => masker.item(entry));
            return { limiter: id, traffic, refused };
          }),
        ),
        Promise.all(withBreakers.map(({ id }) => circuitsOf(id, context))),
        processesOf(context),
      ]);
      return {
        page: { ...page, items },
        circuits: circuits.flat().filter(({ state }) => state !== 'closed'),
        processes,
      };
    },
  ),

  limiter: defineCall<'limiter'>(v.strictObject({ limiter: v.string(), span }), async (input, context) => {
    const { operator, masker } = context;
    const [traffic, allowed, refused, circuits, overrides, processes] = await Promise.all([
      operator.traffic(input.limiter, input.span),
      operator.top(input.limiter, 'allowed'),
      operator.top(input.limiter, 'refused'),
      circuitsOf(input.limiter, context),
      operator.overrides(input.limiter),
      processesOf(context),
    ]);
    return {
      traffic,
      allowed: allowed.map((entry) => masker.item(entry)),
      refused: refused.map((entry) => masker.item(entry)),
      circuits,
      overrides: maskPage(pageOf(overrides, 0, PAGE_SIZES.overridesOfLimiter), context),
      processes,
    };
  }),

  mask: defineCall<'mask'>(v.strictObject(TARGET), async (input, { masker }) =>
    masker.target(masker.reveal(input)),
  ),

  inspect: defineCall<'inspect'>(v.strictObject(TARGET), (input, { operator, masker, limiters }) => {
    const attributes = masker.reveal(input);
    const subject = attributes[ANY_ATTRIBUTE] ?? attributes;
    return Promise.all(
      limiters.map(async ({ id }): Promise<Finding> => {
        try {
          return { limiter: id, inspection: masker.inspection(await operator.inspect(id, subject)) };
        } catch (error) {
          // What makes no sense to one limiter may be just what another counts by.
          if (error instanceof ConfigError) return { limiter: id, problem: masker.message(error.message) };
          throw error;
        }
      }),
    );
  }),

  overrides: defineCall<'overrides'>(
    v.strictObject({ limiter: v.optional(v.string()), filter, offset: position }),
    async (input, context) => {
      const all = await context.operator.overrides(input.limiter);
      const matching = input.filter ? all.filter(overrideFilter(input.filter)) : all;
      return maskPage(pageOf(matching, input.offset, PAGE_SIZES.overrides), context);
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
