import { ConfigError, invalidSubject } from '../../errors';
import { matchedText } from '../../limiter/overrides/parse';
import { isAttributes } from '../../model/subject';
import { parseRange, rangeText } from '../../values/address-range';
import { hashBehind } from '../../values/fingerprint';
import { readTypedValue } from '../../values/shown-values';
import type { StandIn } from '../stand-in';
import { parseSubject } from '../subjects';
import type { TextAttributes } from '../types';

/** What the history says in place of the value. */
const ERASED = '(erased)';

/** The value to erase, in every form in which the limiters store it. */
export class ErasedValue {
  /** Undefined if the value is erased under every attribute. */
  readonly attribute: string | undefined;
  /** The other attributes under which `isIn` has met the same text. */
  readonly elsewhere = new Set<string>();
  readonly #text: string;
  /** Each has an attribute, the value as that holds it, and its hash. */
  readonly #forms: { name: string | undefined; text: string; hash: string }[];
  readonly #hashes: ReadonlySet<string>;
  readonly #asWord: RegExp;

  /** `given` is one attribute with its value, or a value as it was typed. */
  constructor(given: unknown, standIns: readonly StandIn[]) {
    const [name, text] = ([this.attribute, this.#text] = parseGiven(given));
    const range = parseRange(text);
    const kind = name ?? (range ? 'ip' : 'user');
    const forms: [string, string][] = [
      [kind, text],
      ...standIns.flatMap((standIn) => implied({ [kind]: text }, standIn)),
    ];
    if (kind === 'user' || kind === 'ip') forms.push(['userOrIp', `${kind}:${text}`]);
    if (kind === 'ip' && range) forms.push(['ip', rangeText(range)]);
    this.#forms = forms.map(([under, form]) => ({ name: name && under, text: form, hash: hashBehind(form) }));
    this.#hashes = new Set(this.#forms.map(({ hash }) => hash));
    const literal = text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
    this.#asWord = new RegExp(`(?<![\\p{L}\\p{N}])${literal}(?![\\p{L}\\p{N}])`, 'giu');
  }

  /** Whether that is the hash of the value under any attribute. */
  hasHash(hash: string): boolean {
    return this.#hashes.has(hash);
  }

  /** Whether one of these attributes, each given by its hash, has the value. */
  isAmong(hashes: readonly (readonly [name: string, hash: string])[]): boolean {
    const alike = hashes.filter(([, hash]) => this.hasHash(hash));
    if (alike.some(([name, hash]) => this.#isUnder(name, hash))) return true;
    for (const [name] of alike) this.elsewhere.add(name);
    return false;
  }

  isIn(attributes: TextAttributes): boolean {
    return this.isAmong(Object.entries(attributes).map(([name, text]) => [name, hashBehind(text)]));
  }

  /** The texts that it stands for as that attribute. */
  formsUnder(by: string): string[] {
    const texts = this.#forms.filter(({ name = by }) => name === by).map(({ text }) => text);
    return [...new Set(texts)].filter((text) => by !== 'userOrIp' || /^(user:.|ip:.|…)/s.test(text));
  }

  removeFrom(attributes: TextAttributes): TextAttributes {
    const entries = Object.entries(attributes);
    return Object.fromEntries(
      entries.map(([name, text]) => [name, this.isIn({ [name]: text }) ? ERASED : text]),
    );
  }

  /** A number is left in the text of a change to somebody else, where it is likely to be another number. */
  removeFromText<Text extends string | undefined>(text: Text, isAboutIt: boolean): Text {
    return (isAboutIt || !/^\d+$/.test(this.#text) ? text?.replace(this.#asWord, ERASED) : text) as Text;
  }

  #isUnder(attribute: string, hash: string): boolean {
    return this.#forms.some((form) => form.hash === hash && (form.name ?? attribute) === attribute);
  }
}

function parseGiven(given: unknown): [attribute: string | undefined, text: string] {
  const entries: [string | undefined, unknown][] = isAttributes(given)
    ? Object.entries(given)
    : [[undefined, typeof given === 'string' ? readTypedValue(given) : given]];
  if (entries.length !== 1)
    throw new ConfigError(
      "Erase one value at a time, as in { user: 'bob@example.com' }. Nothing was erased.",
    );
  const [[name, value]] = entries;
  const text = matchedText(value);
  if (text) return [name, text];
  throw invalidSubject('value to erase', value, 'Give an id or an address.');
}

/** The attributes as a limiter's calls have them. What makes no sense to one limiter may be just what another stores. */
function implied(attributes: TextAttributes, standIn: StandIn): [string, string][] {
  try {
    return Object.entries(parseSubject(attributes, standIn));
  } catch (error) {
    if (error instanceof ConfigError) return [];
    throw error;
  }
}
