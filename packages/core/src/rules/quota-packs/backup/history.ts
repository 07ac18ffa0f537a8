import { isUsedUp, type Pack } from '../ledger/ledger';
import type { HistoryPage, SavedAccount } from './backup-commands';

/** How many ended ids or spent packs one step of an import writes. That takes Redis a few milliseconds. */
const PAGE_SIZE = 500;

/** Whether the account has too many ids to restore in one step. */
export function isLarge({ ids }: SavedAccount): boolean {
  return ids.length > PAGE_SIZE;
}

/** Splits a large account into what its balance needs, and pages of the rest. */
export function splitHistory(account: SavedAccount): [current: SavedAccount, history: HistoryPage[]] {
  if (!isLarge(account)) return [account, []];
  // A few spent packs stay with the others, since a balance may list them.
  const isHistory = (pack: Pack): boolean => account.packs.length > PAGE_SIZE && isUsedUp(pack);
  const packs = account.packs.filter((pack) => !isHistory(pack));
  const listedApart = new Set([...account.packs.map(({ id }) => id), ...account.revokedEarly]);
  const otherIds = account.ids.filter((id) => !listedApart.has(id));
  const pages = [
    ...pagesOf(account.packs.filter(isHistory)).map((spentPacks) => ({ spentPacks, endedIds: [] })),
    ...pagesOf(otherIds).map((endedIds) => ({ spentPacks: [], endedIds })),
    ...pagesOf(account.revokedEarly).map((endedIds) => ({ spentPacks: [], endedIds, areRevokedEarly: true })),
  ];
  return [
    { ...account, packs, ids: packs.map(({ id }) => id), revokedEarly: [] },
    pages.map((page, at) => ({ ...page, isLast: at === pages.length - 1 })),
  ];
}

function pagesOf<Item>(items: readonly Item[]): Item[][] {
  return Array.from({ length: Math.ceil(items.length / PAGE_SIZE) }, (_, page) =>
    items.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE),
  );
}
