import type { Traffic } from '@headgate/core/operator';
import type { Input, Output } from '../../protocol';
import { limiterInWords } from '../../words';
import type { Context } from '../call';
import { circuitsOf, PAGE_SIZES, pageOf, topOf } from './lists';

/** Only three ranks, so that the charts do not change places with every answer. */
function rankOf({ points }: Traffic): number {
  if (points.some(({ refused }) => refused > 0)) return 0;
  return points.some(({ allowed }) => allowed > 0) ? 1 : 2;
}

async function trafficPage(
  { span, filter, offset }: Input<'overview'>,
  context: Context,
): Promise<Output<'overview'>['page']> {
  const wanted = filter.toLowerCase();
  const all = await Promise.all(
    context.limiters
      .filter((limiter) => limiterInWords(limiter).toLowerCase().includes(wanted))
      .map(async ({ id }) => ({ limiter: id, traffic: await context.operator.traffic(id, span) })),
  );
  all.sort((a, b) => rankOf(a.traffic) - rankOf(b.traffic));
  const page = pageOf(all, offset, PAGE_SIZES.limiters);
  const items = page.items.map(async (item) => {
    const refused = await topOf(item.limiter, 'refused', context);
    return { ...item, refused: refused.slice(0, PAGE_SIZES.fewSubjects) };
  });
  return { ...page, items: await Promise.all(items) };
}

/** A page of the limiters' traffic, and what needs attention under any of them. */
export async function overview(input: Input<'overview'>, context: Context): Promise<Output<'overview'>> {
  const withBreakers = context.limiters.filter(({ rules }) =>
    rules.some(({ type }) => type === 'circuit-breaker'),
  );
  const [page, circuits, overrides, processes] = await Promise.all([
    trafficPage(input, context),
    Promise.all(withBreakers.map(({ id }) => circuitsOf(id, context))),
    context.operator.overrides(),
    context.operator.processes(),
  ]);
  const forEverybody = overrides.filter(({ match }) => Object.keys(match).length === 0);
  return {
    page,
    circuits: circuits.flat().filter(({ state }) => state !== 'closed'),
    overrides: forEverybody.slice(0, PAGE_SIZES.fewOverrides),
    processes,
  };
}
