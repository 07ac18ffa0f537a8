import { invalid } from '../../errors';
import { attributeText } from '../../model/subject';
import { Fingerprint } from '../../values/fingerprint';

/** A longer account is known only by its hash, so that no subject can make a ledger large. */
const MAX_NAME_LENGTH = 4096;

/** The value of the attribute that a ledger goes by. */
export type Account = string | number | bigint;

export interface AccountKey {
  readonly subjectKey: string;
  /** The account as JSON, which keeps any text whole, if the key holds only its hash. Otherwise it is empty. */
  readonly name: string;
}

export function keyOfAccount(account: unknown): AccountKey {
  const subjectKey = attributeText('account', account);
  if (account instanceof Fingerprint) return { subjectKey, name: '' };
  const text = `${account}`;
  const needsName = subjectKey.startsWith('#') && text.length <= MAX_NAME_LENGTH;
  return { subjectKey, name: needsName ? JSON.stringify(text) : '' };
}

/** Refuses an account that no request can have under the attribute `by`, since its packs could never be spent. */
export function parseAccount(account: unknown, by: string): AccountKey {
  const key = keyOfAccount(account);
  if (by !== 'userOrIp' || account instanceof Fingerprint || /^(user|ip):./s.test(`${account}`)) return key;
  const id = `${account}`.slice(0, 60);
  throw invalid(
    'account',
    account,
    `Packs by userOrIp go by 'user:${id}' for a user, or 'ip:${id}' for an address.`,
  );
}
