import { ConfigError, invalid, invalidSubject, show } from '../../errors';
import { attributeText } from '../../model/subject';
import { Fingerprint } from '../../values/fingerprint';
import { parseChoice } from '../../values/options';
import { mayBeSecret } from '../../values/secrets';

/** A longer account is known only by its hash, so that no subject can make a ledger large. */
const MAX_NAME_LENGTH = 4096;

/** The value of the attribute that a ledger goes by. */
export type Account = string | number | bigint;

export interface AccountKey {
  readonly subjectKey: string;
  /** The account as JSON, which keeps any text whole, if the key holds only its hash and it is no secret. Otherwise it is empty. */
  readonly name: string;
}

/** Reads a ledger's `secret`. It has no default where that would hide the accounts that are stored already. */
export function parseSecret(secret: unknown, by: string): boolean {
  if (secret !== undefined || !mayBeSecret(by)) return parseChoice('secret', secret ?? false, [true, false]);
  throw new ConfigError(
    `Packs by ${show(by)} must say whether their accounts are secret. Give a new ledger secret: true, which stores ` +
      'only their hashes. Give one that has accounts secret: false, or move them by export and import.',
  );
}

export function keyOfAccount(account: unknown, isSecret: boolean): AccountKey {
  const subjectKey = attributeText('account', account, () => isSecret);
  if (isSecret || account instanceof Fingerprint) return { subjectKey, name: '' };
  const text = `${account}`;
  const needsName = subjectKey.startsWith('#') && text.length <= MAX_NAME_LENGTH;
  return { subjectKey, name: needsName ? JSON.stringify(text) : '' };
}

/** Refuses an account that no request can have under the attribute `by`, since its packs could never be spent. */
export function parseAccount(account: unknown, by: string, isSecret: boolean): AccountKey {
  const key = keyOfAccount(account, isSecret);
  if (by !== 'userOrIp' || account instanceof Fingerprint || /^(user|ip):./s.test(`${account}`)) return key;
  const id = isSecret ? '…' : `${account}`.slice(0, 60);
  throw (isSecret ? invalidSubject : invalid)(
    'account',
    account,
    `Packs by userOrIp go by 'user:${id}' for a user, or 'ip:${id}' for an address.`,
  );
}
