import { createHash } from 'node:crypto';

/** Printable ASCII, without the braces of a hash tag and the marks `#`, `*` and `|` that keys reserve. */
const PLAIN = /^[ !"$-)+-z~]{1,64}$/;

/** Text as it stands in a key: itself when plain and short, otherwise `#` and a 132-bit hash. */
export function keyText(text: string): string {
  if (PLAIN.test(text)) return text;
  // UTF-16 keeps lone surrogates apart, which UTF-8 would merge.
  return `#${createHash('sha256').update(text, 'utf16le').digest('base64url').slice(0, 22)}`;
}
