import type { ListedOverride } from '../../limiter/overrides/types';

/** What an erasure would remove that cannot be done without. */
export interface ErasurePreview {
  /** The bans that it would lift. */
  bans: ListedOverride[];
  /** The accounts that have granted packs or a debt. `packs` is their number. */
  accounts: { ledger: string; packs: number; owed: number }[];
}

/** What `erase` has removed, and what it has left. */
export interface Erased {
  /** The keys that held counts, blocks, circuits or permits. */
  keys: number;
  /** The ledgers that have forgotten an account. */
  ledgers: string[];
  overrides: number;
  /** The entries of the history, the lists of subjects and other accounts' books that no longer name the value. */
  entries: number;
  /** Other attributes under which the same text is still stored. It may be somebody else's there. */
  leftAttributes: string[];
  /** Ledgers that still have an account of that name, because no published limiter says what it is. */
  leftLedgers: string[];
}
