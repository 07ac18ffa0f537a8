// Which attributes are secret, and what stands for their values wherever those would leave the process.
import { isIPv6 } from 'node:net';
import { Fingerprint, fingerprintOf } from './fingerprint';

const SECRET_ENDING = /(apikey|token|secret|password|authorization|cookie)$/;
const SHORTEST_SECRET_KEY = 20;
/** A table holds no more of a value than this. */
const MAX_PUBLISHED_LENGTH = 200;
/** A shorter secret would be found inside ordinary words. */
const SHORTEST_QUOTED = 8;

type TextByName = Readonly<Record<string, string>>;

/** Which attributes a limiter keeps secret. */
export interface SecretSettings {
  /** Whether the default holds for the attributes that are not listed. */
  readonly useDefaults: boolean;
  /** By attribute, whether every value is secret or none. */
  readonly attributes: Readonly<Record<string, boolean>>;
}

/** Tells whether a value of one attribute is secret. */
export type SecretTest = (value: string) => boolean;

const always: SecretTest = () => true;
const never: SecretTest = () => false;

/** The attribute `key` holds the client's address, or else whatever a `keyGenerator` gives, which is often an API key. */
const isLongKey: SecretTest = (value) =>
  value.length >= SHORTEST_SECRET_KEY && !(value.includes(':') && isIPv6(value.replace(/\/\d{1,3}$/, '')));

function defaultTestFor(name: string): SecretTest {
  if (name === 'key') return isLongKey;
  return SECRET_ENDING.test(name.toLowerCase().replace(/[-_]/g, '')) ? always : never;
}

/** Whether any value of the attribute is secret by default. */
export function mayBeSecret(name: string): boolean {
  return defaultTestFor(name) !== never;
}

/** The secret attributes of a limiter or a ledger. */
export class Secrets {
  static readonly DEFAULT = new Secrets({ useDefaults: true, attributes: {} });
  static readonly NONE = new Secrets({ useDefaults: false, attributes: {} });

  constructor(readonly settings: SecretSettings) {}

  testFor(name: string): SecretTest {
    const { useDefaults, attributes } = this.settings;
    if (Object.hasOwn(attributes, name)) return attributes[name] ? always : never;
    return useDefaults ? defaultTestFor(name) : never;
  }

  /** A call's value as a table or a label holds it: a fingerprint if it is secret or very long, and else itself. */
  publish(name: string, given: string | number | bigint | Fingerprint): string {
    const value = `${given}`;
    if (given instanceof Fingerprint) return value;
    if (this.testFor(name)(value)) return `${Fingerprint.of(value)}`;
    // A value that reads as a fingerprint would name somebody else.
    if (value.length <= MAX_PUBLISHED_LENGTH && !Fingerprint.parse(value)) return value;
    return `${Fingerprint.of(value, Math.min(MAX_PUBLISHED_LENGTH, value.length - 4))}`;
  }

  /** An operator's value, which may be a fingerprint already, with no more of a secret left than its fingerprint. */
  conceal(name: string, text: string): string {
    return this.testFor(name)(text) ? fingerprintOf(text) : text;
  }

  concealAll(attributes: TextByName): TextByName {
    return Object.fromEntries(
      Object.entries(attributes).map(([name, text]) => [name, this.conceal(name, text)]),
    );
  }

  /** The note of a change to these attributes. Only a secret among them that it repeats is replaced. */
  concealIn(note: string | undefined, attributes: TextByName): string | undefined {
    const quotable = Object.entries(attributes).filter(([, text]) => text.length >= SHORTEST_QUOTED);
    return quotable.reduce(
      (rest, [name, text]) => rest?.replaceAll(text, () => this.conceal(name, text)),
      note,
    );
  }
}
