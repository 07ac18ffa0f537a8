// The lists that several views show.
import { StoreError } from '@headgate/core';
import type { ListedSubject, TopKind } from '@headgate/core/operator';
import type { Circuits, Page, ShownTop } from '../../protocol';
import type { Context } from '../call';

export const PAGE_SIZES = {
  limiters: 12,
  overrides: 25,
  history: 50,
  books: 10,
  fewOverrides: 5,
  fewSubjects: 3,
};

export function pageOf<Item>(all: readonly Item[], wanted: number, size: number): Page<Item> {
  const offset = Math.min(wanted, Math.max(0, Math.ceil(all.length / size) - 1) * size);
  return { items: all.slice(offset, offset + size), offset, size, total: all.length };
}

/** A call counts under each of its rules, which would list one subject several times over. */
function showTop(top: ListedSubject[]): ShownTop[] {
  const lines = new Map<string, ShownTop>();
  for (const { rule, subject, calls, isBanned } of top) {
    const key = JSON.stringify([subject, calls, isBanned]);
    if (!lines.has(key)) lines.set(key, { subject, rules: [], calls, isBanned });
    if (!isBanned) lines.get(key)!.rules.push(rule);
  }
  return [...lines.values()];
}

export async function topOf(limiter: string, kind: TopKind, context: Context): Promise<ShownTop[]> {
  return showTop(await context.operator.top(limiter, kind));
}

/** A circuit may be on a Cluster's node that is down, which must not hide the traffic of all limiters. */
export async function circuitsOf(limiters: string[], { operator }: Context): Promise<Circuits> {
  const unread: string[] = [];
  const lists = limiters.map(async (limiter) => {
    try {
      return (await operator.circuits(limiter)).map((circuit) => ({ ...circuit, limiter }));
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;
      unread.push(limiter);
      return [];
    }
  });
  return { circuits: (await Promise.all(lists)).flat(), unreadCircuits: unread.sort() };
}
