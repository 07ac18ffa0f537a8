import type { Command } from '../../../model/command';
import type { PackSettings } from '../ledger/ledger';

/** How many accounts are read or written at once. It bounds the memory, and the work that Redis is given in one go. */
export const ACCOUNTS_AT_ONCE = 50;

/** What a backup and the books need from their ledger. */
export interface Accounts {
  /** It is empty if the ledger has none. */
  readonly name: string;
  readonly by: string;
  readonly secret: boolean;
  readonly settings: PackSettings;
  clock(): number;
  subjectKeys(): AsyncIterable<readonly string[]>;
  send<Result>(subjectKey: string, command: Command<Result>): Promise<Result>;
}

/** Reads every account, a few at a time and only as the results are asked for. */
export async function* readEach<Result>(
  accounts: Accounts,
  read: (subjectKey: string) => Promise<Result>,
): AsyncGenerator<Result> {
  for await (const keys of accounts.subjectKeys()) {
    for (let at = 0; at < keys.length; at += ACCOUNTS_AT_ONCE)
      yield* await Promise.all(keys.slice(at, at + ACCOUNTS_AT_ONCE).map(read));
  }
}
