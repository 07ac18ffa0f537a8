/** What `migrate` has done, and what it has left. */
export interface Migrated {
  /** The counts, blocks and circuits that it moved to the hash of their subject. */
  states: number;
  /** The overrides, changes, top subjects and accounts' names from which it removed a secret. */
  entries: number;
  /** The ids of the limiters that it left, because only an earlier release has published them. */
  leftLimiters: string[];
  /** By secret ledger, how many accounts stand whole in keys. Nothing can spend those until they are imported. */
  leftAccounts: Record<string, number>;
}
