import { maskCredential, type PublishedLimiter, type TextAttributes } from '@headgate/core/operator';
import { maskAttributes, maskText, PACK_ID } from '../../server/masker';
import { ledgersOf } from '../input/limiters';

const URL_LOGIN = /:\/\/[^\s/]*@/g;
/** The login in an argument that was meant as a URL, however broken that is. */
const TYPED_LOGIN = /(?:^.*?:\/\/|^--[\w-]+=|^(?=.*:))(.+@)/s;
/** An error quotes no more than the start of a long value. */
const QUOTED_LENGTH = 60;
/** A shorter value would be found inside ordinary words. */
const SHORTEST_SOUGHT = 8;

/** A copy of a result in which subjects, accounts, packs' ids and free text have their credentials masked. */
export function maskResult<Result>(result: Result, limiters: readonly PublishedLimiter[]): Result {
  const ledgers = ledgersOf(limiters);

  function maskField(name: string, value: unknown, owner: Record<string, unknown>): unknown {
    if (typeof value !== 'string') {
      if (name === 'subject' || name === 'match') return maskAttributes(value as TextAttributes);
      // The keys of `limits` are the names of rules, which could be any of the names here.
      return name === 'limits' ? value : mask(value);
    }
    if (name === 'note' || name === 'author' || name === 'cause') return maskMessage(value);
    // If no limiter says which attribute an account is, it might be a key.
    if (name === 'account') return maskCredential(ledgers.get(owner.ledger as string) ?? 'apiKey', value);
    return name === 'id' && ('account' in owner || 'per' in owner) ? maskCredential(PACK_ID, value) : value;
  }

  function mask(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(mask);
    if (typeof value !== 'object' || value === null) return value;
    const owner = value as Record<string, unknown>;
    return Object.fromEntries(
      Object.entries(owner).map(([name, field]) => [name, maskField(name, field, owner)]),
    );
  }

  return mask(result) as Result;
}

/** The text with the credentials among these attributes masked. Only their names show that some values are secret. */
export function maskValues(
  text: string,
  attributes: Iterable<readonly [name: string, value: string]>,
): string {
  for (const [name, value] of attributes) {
    const masked = maskCredential(name, value);
    if (masked === value || value.length < SHORTEST_SOUGHT) continue;
    for (const quoted of [value, value.slice(0, QUOTED_LENGTH)]) text = text.replaceAll(quoted, () => masked);
  }
  return text;
}

/** Free text without the logins of URLs and words that look like credentials. `args` are those that it may quote. */
export function maskMessage(message: string, args: readonly string[] = []): string {
  const logins = args.flatMap((arg) => TYPED_LOGIN.exec(arg)?.[1] ?? []);
  const pairs = args
    .map((arg) => /^([^=]+)=(.+)$/s.exec(arg))
    .flatMap((pair) => (pair ? [[pair[1], pair[2]] as const] : []));
  const text = logins.reduce((rest, login) => rest.replaceAll(login, '…@'), message);
  return maskText(maskValues(text, pairs).replace(URL_LOGIN, '://…@'));
}
