import { createHash } from 'node:crypto';

/** Printable ASCII, without the braces of a hash tag and the marks `#`, `*` and `|` that keys reserve. */
const PLAIN = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[ !"$-)+-z~]/.test(String.fromCharCode(code))),
);
const MAX_PLAIN_LENGTH = 64;

/** This is a loop because a regular expression would add a tenth to the time of a decision in memory. */
function isPlain(text: string): boolean {
  if (text.length > MAX_PLAIN_LENGTH) return false;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 127 || PLAIN[code] === 0) return false;
  }
  return true;
}

/** A call asks for the hash of one value under each of its rules, and again for its overrides. */
let latest = { text: '', hash: '' };

/** `#` and a 132-bit hash. */
export function hashOf(text: string): string {
  if (text === latest.text && latest.hash) return latest.hash;
  // UTF-16 keeps lone surrogates apart, which UTF-8 would merge.
  const hash = `#${createHash('sha256').update(text, 'utf16le').digest('base64url').slice(0, 22)}`;
  latest = { text, hash };
  return hash;
}

/** Text as it stands in a key: itself when plain and short, and otherwise its hash. */
export function keyText(text: string): string {
  return isPlain(text) ? text : hashOf(text);
}

/** Whether the text has the form that `hashOf` gives. */
export function isHash(text: string): boolean {
  return /^#[\w-]{22}$/.test(text);
}

/** Key text that is safe to keep. Longer text may be a slice that keeps a whole header or body alive. */
export function ownCopy(text: string): string {
  return text.length < 13 ? text : Buffer.from(text, 'latin1').toString('latin1');
}
