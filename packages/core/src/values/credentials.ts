import { Fingerprint } from './fingerprint';

const MASK = '…';
/** Attributes whose every value is a secret. */
const SECRET_NAME = /token|secret|passw|credential|authorization|session|cookie|api[-_]?key/i;
/** An `Authorization` header, a JSON Web Token, or a key with a prefix that a well-known issuer uses. */
const KNOWN_FORM =
  /(^|[\s:=])((bearer|basic) \S{8}|eyJ[\w-]{8,}\.|(sk|pk|rk|gh[pousr]|github_pat|glpat|xox[a-z])[-_][\w-]{8}|(AKIA|AIza)[\w-]{16})/i;
const URL_WITH_PASSWORD = /:\/\/[^\s/:@]*:[^\s/]*@/;
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/gi;
/** Ids in common use are shorter: MongoDB's have 24 characters, ULIDs 26 and Firebase's 28. */
const LONG_RANDOM_RUN = /[\w+=-]{32,}|^[A-Za-z\d+/]{40,}={0,2}$/g;
/** The default attribute holds whatever a `keyGenerator` gives, which is often an API key. */
const SHORTER_RANDOM_RUN = /[\w+=-]{20,}/g;

function looksRandom(run: string): boolean {
  return /\d|[a-z][A-Z].*[a-z][A-Z].*[a-z][A-Z]/.test(run) && /[a-z]/i.test(run);
}

function looksLikeCredential(attribute: string, value: string): boolean {
  if (attribute === 'route') return false;
  if (SECRET_NAME.test(attribute) || KNOWN_FORM.test(value) || URL_WITH_PASSWORD.test(value)) return true;
  const runs =
    attribute === 'key' ? value.match(SHORTER_RANDOM_RUN) : value.replace(UUID, ' ').match(LONG_RANDOM_RUN);
  return runs?.some(looksRandom) ?? false;
}

/** Whether the text is all that `maskCredential` leaves of a value. */
export function isMasked(text: string): boolean {
  return /^.{0,4}….{0,4}$/s.test(text);
}

/**
 * An attribute's value as it may be shown. One that looks like a credential keeps only its ends, which is enough to
 * tell it from others: `sk_l…9f2c`. A fingerprint loses its hash.
 */
export function maskCredential(attribute: string, given: string): string {
  const value = Fingerprint.parse(given)?.shown ?? given;
  if (!looksLikeCredential(attribute, value) || isMasked(value)) return value;
  const shown = Math.min(4, Math.floor(value.length / 6));
  return `${value.slice(0, shown)}${MASK}${value.slice(value.length - shown)}`;
}
