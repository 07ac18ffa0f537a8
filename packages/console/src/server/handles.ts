import { createCipheriv, createDecipheriv, createHmac } from 'node:crypto';
import { HttpError } from './http-error';

const CIPHER = 'aes-256-gcm';
const IV_BYTES = 12;
const TAG_BYTES = 16;

/**
 * Turns a value into a handle that says nothing of it, and back. A handle is the value, encrypted with the store's
 * secret, so any process can open it at any time. It opens only under the attribute that it was made for: under
 * another, the value might be shown in full.
 */
export class Handles {
  constructor(private readonly secret: string) {}

  /** Equal values get equal handles, so that the page can tell its rows apart from one answer to the next. */
  seal(attribute: string, value: string): string {
    const iv = this.#derive('iv', attribute, value).subarray(0, IV_BYTES);
    const cipher = createCipheriv(CIPHER, this.#derive('key', attribute), iv);
    const sealed = Buffer.concat([cipher.update(value, 'utf8'), cipher.final()]);
    return Buffer.concat([iv, cipher.getAuthTag(), sealed]).toString('base64url');
  }

  open(attribute: string, handle: string): string {
    const bytes = Buffer.from(handle, 'base64url');
    try {
      const decipher = createDecipheriv(CIPHER, this.#derive('key', attribute), bytes.subarray(0, IV_BYTES), {
        authTagLength: TAG_BYTES,
      });
      decipher.setAuthTag(bytes.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
      return Buffer.concat([
        decipher.update(bytes.subarray(IV_BYTES + TAG_BYTES)),
        decipher.final(),
      ]).toString();
    } catch {
      throw new HttpError(
        400,
        'This store does not know that masked value. Pick it again, or type it in full.',
      );
    }
  }

  #derive(...purpose: string[]): Buffer {
    return createHmac('sha256', this.secret).update(JSON.stringify(purpose)).digest();
  }
}
