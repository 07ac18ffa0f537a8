// Reads whom a command is about: `name=value` words, or one id or address.
import { isIP } from 'node:net';
import { readTypedValue } from '@headgate/core/internal';
import type { LimiterDescription, TextAttributes } from '@headgate/core/operator';
import { misuse } from '../exit';

type Limiter = Pick<LimiterDescription, 'name' | 'rules' | 'attributes'>;

/** A value that starts with `=` or is empty is the padding of a key in Base64, so that word is not a pair. */
const PAIR = /^([^=]+)=([^=].*)$/s;
const MEANS_EVERYBODY = /^(\*|all|every(body|one))$/i;

export const isPair = (word: string): boolean => PAIR.test(word);

/** The attributes that a limiter's calls are known to have. */
export function attributesOf({ rules, attributes }: Limiter): string[] {
  return [...new Set([...rules.flatMap(({ by }) => by), ...attributes])];
}

/** `known` is undefined if any name will do. A name that no call has would match nobody, and nothing would say so. */
export function parseSubject(
  words: readonly string[],
  known: readonly string[] | undefined,
): string | TextAttributes {
  const subject = new Map<string, string>();
  for (const word of words) {
    const [, typedName, value] = PAIR.exec(word)?.map((part) => part.trim()) ?? [];
    if (!value) {
      if (/^\w+=\s*$/.test(word) && known?.includes(word.trim().slice(0, -1)))
        throw misuse(`"${word}" has no value.`);
      if (word.trim() === '') throw misuse('The subject is empty.');
      if (words.length === 1) return word.trim();
      throw misuse('Give one id, or only name=value pairs. Put quotes around text that has spaces.');
    }
    const name = known ? findAttribute(typedName, known) : typedName;
    if (subject.has(name)) throw misuse(`"${name}" is given twice. Run the command once for each value.`);
    const second = known?.find((other) => value.includes(`,${other}=`) || value.includes(` ${other}=`));
    if (second) throw misuse(`Give ${name}=… and ${second}=… as separate words, with no comma or quotes.`);
    subject.set(name, readTypedValue(value));
  }
  return Object.fromEntries(subject);
}

/** `ip` is shown as "address", so it may be typed that way. */
function findAttribute(typed: string, known: readonly string[]): string {
  const wanted = typed.toLowerCase() === 'address' ? 'ip' : typed.toLowerCase();
  const name = known.includes(typed) ? typed : known.find((one) => one.toLowerCase() === wanted);
  if (name !== undefined) return name;
  throw misuse(
    `No call is known to have the attribute "${typed}". Those known: ${known.join(', ') || 'none'}. ` +
      'If the name is right, override add and erase take it with --any-attribute.',
  );
}

/**
 * Whom a change is for. A bare value must fit just one attribute, since user 42 and org 42 are not the same customer.
 * With `anyAttribute`, names are taken as typed.
 */
export function parseTarget(
  words: readonly string[],
  limiter: Limiter,
  anyAttribute = false,
): TextAttributes {
  const known = attributesOf(limiter);
  const subject = parseSubject(words, anyAttribute ? undefined : known);
  if (typeof subject !== 'string') return subject;
  const [address, bits] = subject.split('/');
  if (isIP(address) && known.includes('ip')) return { ip: subject };
  if (isIP(address) && bits !== undefined)
    throw misuse(`The calls of ${limiter.name} have no ip for a range to match.`);
  const counted = new Set(limiter.rules.flatMap(({ by }) => by));
  const fitting = [...counted].filter(
    (name) => name !== 'ip' && name !== 'route' && !(name === 'userOrIp' && counted.has('user')),
  );
  if (MEANS_EVERYBODY.test(subject))
    throw misuse(
      `"${subject}" would be taken as an id. If it is one, write name=${subject}. Otherwise see --help.`,
    );
  if (fitting.length === 1) return { [fitting[0]]: readTypedValue(subject) };
  const names = fitting.length > 0 ? fitting : known;
  throw misuse(
    `Say what the id is, as name=value. The names of ${limiter.name}: ${names.join(', ') || 'none'}.`,
  );
}

/** A route, or a range of all addresses, picks out no client. */
export function isEverybody(subject: TextAttributes): boolean {
  return Object.entries(subject).every(
    ([name, value]) => name === 'route' || (name === 'ip' && /\/0+$/.test(value)),
  );
}
