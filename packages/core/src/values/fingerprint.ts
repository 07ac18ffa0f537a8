import { isHash } from './key-text';

const HASH_LENGTH = 23;

/**
 * Stands for a value that Redis knows only by its hash, such as a long API key. As text it is what may be shown of
 * the value, and then that hash: `sk_l…9f2c#` and 22 characters. Such text counts as a fingerprint only where an
 * operator gives it, or an override holds it. In a call it is a value like any other.
 */
export class Fingerprint {
  constructor(
    /** The value with a part left out, for which it has `…`. */
    readonly shown: string,
    /** The value as it stands in keys. */
    readonly hash: string,
  ) {}

  static parse(text: string): Fingerprint | undefined {
    const [shown, hash] = [text.slice(0, -HASH_LENGTH), text.slice(-HASH_LENGTH)];
    return isHash(hash) && shown.includes('…') ? new Fingerprint(shown, hash) : undefined;
  }

  toString(): string {
    return this.shown + this.hash;
  }
}
