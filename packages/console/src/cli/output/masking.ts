import {
  maskCredential,
  type PublishedLimiter,
  showValue,
  type TextAttributes,
} from '@headgate/core/operator';
import { ledgersOf } from '../../ledgers';
import { maskAccount, maskAttributes, maskText, maskValues, PACK_ID, SHORTEST_SOUGHT } from '../../masking';

/** The login in an argument that was meant as a URL, however broken that is. */
const TYPED_LOGIN = /(?:^.*?:\/\/|^--[\w-]+=|^(?=.*:))(.+@)/s;

/** A copy of a result in which subjects, accounts, packs' ids and free text have their credentials masked. */
export function maskResult<Result>(
  result: Result,
  limiters: readonly PublishedLimiter[],
  isJson: boolean,
): Result {
  // JSON has quotes of its own.
  const spell = isJson ? String : showValue;
  const ledgers = ledgersOf(limiters);
  const masks = new Map<string, string>();

  /** A bare id stands for every attribute, so what is a credential under one name is masked under the others too. */
  function maskSubject(real: TextAttributes): TextAttributes {
    const entries = Object.entries(maskAttributes(real, String)).map(([name, shown]) => {
      if (shown !== real[name] && real[name].length >= SHORTEST_SOUGHT) masks.set(real[name], shown);
      return [name, spell(masks.get(shown) ?? shown)];
    });
    return Object.fromEntries(entries);
  }

  function maskField(name: string, value: unknown, owner: Record<string, unknown>): unknown {
    if (typeof value !== 'string') {
      if (name === 'subject' || name === 'match') return maskSubject(value as TextAttributes);
      // The keys of `limits` are the names of rules, which could be any of the names here.
      return name === 'limits' ? value : mask(value);
    }
    if (name === 'note' || name === 'author' || name === 'cause') return maskText(value);
    if (name === 'account') return maskAccount(value, ledgers.get(owner.ledger as string), spell);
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

  // The first pass finds the credentials.
  mask(result);
  return mask(result) as Result;
}

/** An error's message, masked as any free text is, and without the credentials in the `args` that it may quote. */
export function maskMessage(message: string, args: readonly string[]): string {
  const logins = args.flatMap((arg) => TYPED_LOGIN.exec(arg)?.[1] ?? []);
  const pairs = args
    .map((arg) => /^([^=]+)=(.+)$/s.exec(arg))
    .flatMap((pair) => (pair ? [[pair[1], pair[2]] as const] : []));
  const text = logins.reduce((rest, login) => rest.replaceAll(login, '…@'), message);
  return maskText(maskValues(text, pairs));
}
