import type { Input, Output } from '../../protocol';
import { totalsOf } from '../../totals';
import { limiterInWords } from '../../words';
import type { Context } from '../call';
import { circuitsOf, PAGE_SIZES, pageOf, topOf } from './lists';

async function trafficPage(
  { span, filter, offset }: Input<'overview'>,
  context: Context,
): Promise<Output<'overview'>['page']> {
  const wanted = filter.toLowerCase();
  const all = await Promise.all(
    context.limiters
      .filter((limiter) => limiterInWords(limiter).toLowerCase().includes(wanted))
      .map(async ({ id, shadow }) => {
        const traffic = await context.operator.traffic(id, span);
        const { allowed, refused } = totalsOf(traffic);
        return { limiter: id, traffic, refusals: shadow ? 0 : refused, isBusy: allowed + refused > 0 };
      }),
  );
  // Those that refuse nobody keep their order, so that their charts do not change places with every answer.
  all.sort((a, b) => b.refusals - a.refusals || Number(b.isBusy) - Number(a.isBusy));
  const page = pageOf(all, offset, PAGE_SIZES.limiters);
  const items = page.items.map(async ({ limiter, traffic }) => {
    const refused = await topOf(limiter, 'refused', context);
    return { limiter, traffic, refused: refused.slice(0, PAGE_SIZES.fewSubjects) };
  });
  return { ...page, items: await Promise.all(items) };
}

/** A page of the limiters' traffic, and what needs attention under any of them. */
export async function overview(input: Input<'overview'>, context: Context): Promise<Output<'overview'>> {
  const withBreakers = context.limiters.filter(({ rules }) =>
    rules.some(({ type }) => type === 'circuit-breaker'),
  );
  const [page, { circuits, unreadCircuits }, overrides, processes] = await Promise.all([
    trafficPage(input, context),
    circuitsOf(
      withBreakers.map(({ id }) => id),
      context,
    ),
    context.operator.overrides(),
    context.operator.processes(),
  ]);
  const forEverybody = overrides.filter(({ match }) => Object.keys(match).length === 0);
  return {
    page,
    circuits: circuits.filter(({ state }) => state !== 'closed'),
    unreadCircuits,
    overrides: forEverybody.slice(0, PAGE_SIZES.fewOverrides),
    processes,
  };
}
