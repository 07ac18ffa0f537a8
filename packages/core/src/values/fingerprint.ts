import { hashOf, isHash } from './key-text';

const HASH_LENGTH = 23;
const GAP = '…';
const END_LENGTH = 4;
/** Of a shorter secret, the last characters would give too much away. */
const SHORTEST_WITH_END = 20;

/**
 * Stands for a value that Redis knows only by its hash. As text it is what may be shown of the value, and then that
 * hash: `…9f2c#` and 22 characters. Such text counts as a fingerprint only where an operator gives it, or an override or
 * a list of subjects holds it. In a call it is a value like any other.
 */
export class Fingerprint {
  private constructor(
    /** The value with a part left out, for which it has `…`. */
    private readonly shown: string,
    /** The value as it stands in keys. */
    readonly hash: string,
  ) {}

  /** It shows the first `startLength` characters too. */
  static of(value: string, startLength = 0): Fingerprint {
    const end = value.length < SHORTEST_WITH_END ? '' : value.slice(-END_LENGTH);
    return new Fingerprint(value.slice(0, startLength) + GAP + end, hashOf(value));
  }

  static parse(text: string): Fingerprint | undefined {
    const [shown, hash] = [text.slice(0, -HASH_LENGTH), text.slice(-HASH_LENGTH)];
    return isHash(hash) && shown.includes(GAP) ? new Fingerprint(shown, hash) : undefined;
  }

  /** The same, showing no more than the value's end. */
  withoutStart(): Fingerprint {
    return new Fingerprint(GAP + this.shown.split(GAP).at(-1)!.slice(-END_LENGTH), this.hash);
  }

  toString(): string {
    return this.shown + this.hash;
  }
}

/** What may be shown of a secret, which may be given as a fingerprint already. */
export function fingerprintOf(text: string): string {
  return `${Fingerprint.parse(text)?.withoutStart() ?? Fingerprint.of(text)}`;
}

/** Equal for a value and its fingerprint. */
export function hashBehind(text: string): string {
  return Fingerprint.parse(text)?.hash ?? hashOf(text);
}
