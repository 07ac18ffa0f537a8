// The masked lists that several views show.
import type { ListedOverride, PublishedProcess, TopKind, TopSubject } from '@headgate/core/operator';
import type { Page, ShownCircuit, ShownOverride, ShownTop } from '../../protocol';
import type { Context } from '../call';

export const PAGE_SIZES = { limiters: 12, overrides: 25, history: 50, fewOverrides: 5, fewSubjects: 3 };

export function pageOf<Item>(all: readonly Item[], wanted: number, size: number): Page<Item> {
  const offset = Math.min(wanted, Math.max(0, Math.ceil(all.length / size) - 1) * size);
  return { items: all.slice(offset, offset + size), offset, size, total: all.length };
}

export function overridesPage(
  all: ListedOverride[],
  offset: number,
  size: number,
  { masker }: Context,
): Page<ShownOverride<ListedOverride>> {
  const page = pageOf(all, offset, size);
  return { ...page, items: page.items.map((override) => masker.override(override)) };
}

/** A call counts under each of its rules, which would list one subject several times over. */
export function showTop(top: TopSubject[], { masker }: Context): ShownTop[] {
  const lines = new Map<string, ShownTop>();
  for (const { rule, subject, calls } of top) {
    const key = JSON.stringify([subject, calls]);
    if (!lines.has(key)) lines.set(key, { ...masker.target(subject), rules: [], calls });
    lines.get(key)!.rules.push(rule);
  }
  return [...lines.values()];
}

export async function topOf(limiter: string, kind: TopKind, context: Context): Promise<ShownTop[]> {
  return showTop(await context.operator.top(limiter, kind), context);
}

export async function circuitsOf(limiter: string, { operator, masker }: Context): Promise<ShownCircuit[]> {
  return (await operator.circuits(limiter)).map((circuit) => ({ ...masker.item(circuit), limiter }));
}

export async function processesOf({ operator, masker }: Context): Promise<PublishedProcess[]> {
  return (await operator.processes()).map((report) => masker.process(report));
}
