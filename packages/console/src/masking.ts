// How the console's server and the command keep credentials out of what they show.
import { maskCredential, showValue, type TextAttributes } from '@headgate/core/operator';
import { ANY_ATTRIBUTE } from './protocol';

/** The name under which a pack's id is masked. */
export const PACK_ID = 'pack';
/** An attribute whose every value is masked. */
export const ALWAYS_MASKED = 'secret';
/** A run of the characters that tokens are made of, with any scheme before it and no full stop after. */
const WORD = /(?:Bearer |Basic (?=\S*[\d=]))?[\w+/=~-]+(?:\.[\w+/=~-]+)*/g;
const URL_LOGIN = /:\/\/[^\s/]*@/g;
/** An error quotes no more than the start of a long value. */
const QUOTED_LENGTH = 60;
/** A shorter value would be found inside ordinary words. */
export const SHORTEST_SOUGHT = 8;

/** An attribute's name and value. */
export type NamedValue = readonly [name: string, value: string];

/** Free text, such as a note, without the logins of URLs and with each word that looks like a credential masked. */
export function maskText(text: string): string {
  return text.replace(URL_LOGIN, '://…@').replace(WORD, (word) => maskCredential(ANY_ATTRIBUTE, word));
}

/** The text with the credentials among these attributes masked. Only their names show that some values are secret. */
export function maskValues(text: string, attributes: Iterable<NamedValue>): string {
  for (const [name, value] of attributes) {
    const masked = maskCredential(name, value);
    if (masked === value || value.length < SHORTEST_SOUGHT) continue;
    for (const quoted of [value, value.slice(0, QUOTED_LENGTH)]) text = text.replaceAll(quoted, () => masked);
  }
  return text;
}

/** `spell` says how a value is written once it is masked. */
export function maskAttributes(attributes: TextAttributes, spell = showValue): TextAttributes {
  return Object.fromEntries(
    Object.entries(attributes).map(([name, value]) => [name, spell(maskCredential(name, value))]),
  );
}

/** `by` is the attribute that the account's ledger goes by. If no limiter says which that is, it might be a key. */
export function maskAccount(account: string, by = ALWAYS_MASKED, spell = showValue): string {
  return spell(maskCredential(by, account));
}
