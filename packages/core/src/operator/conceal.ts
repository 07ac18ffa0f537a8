// Keeps a secret that an operator has typed from going any further than it must.
import { ConfigError } from '../errors';
import type { OverrideBook } from '../limiter/overrides/override-book';
import { EVERY_LIMITER } from '../limiter/overrides/override-copy';
import { parseRange } from '../values/address-range';
import { fingerprintOf } from '../values/fingerprint';
import { routeIn } from '../values/route';
import { Secrets } from '../values/secrets';
import { readTypedValue } from '../values/shown-values';
import type { Catalogue } from './catalogue';
import { readListed } from './listed';
import type { StandIn } from './stand-in';
import type { Inspection, TextAttributes } from './types';

/** Tells which typed values are secret to some limiter on a store. */
export class Concealer {
  /** Those who ask together share one read, or a look-up under each limiter would read the lists of all each time. */
  #reading: Promise<TextAttributes[]> | undefined;

  constructor(
    private readonly catalogue: Catalogue,
    private readonly book: OverrideBook,
  ) {}

  /** The subject with a fingerprint for each value that is or may be a secret. */
  async conceal(subject: string | TextAttributes): Promise<string | TextAttributes> {
    if (typeof subject === 'string')
      return (await this.mayBeSecret(subject)) ? fingerprintOf(readTypedValue(subject)) : subject;
    const standIns = await this.#standIns();
    const entries = Object.entries(subject);
    return Object.fromEntries(
      entries.map(([name, text]) => [name, isSecret(standIns, name, text) ? fingerprintOf(text) : text]),
    );
  }

  /**
   * Whether it is a bare value that some attribute would keep secret, and that no list shows under another. To try it
   * as a user's name would send it to Redis whole, though it may be a key that has not been used lately.
   */
  async mayBeSecret(given: unknown): Promise<boolean> {
    if (typeof given !== 'string') return false;
    const text = readTypedValue(given);
    const [standIns, { index }] = await Promise.all([this.#standIns(), this.book.read(EVERY_LIMITER)]);
    const names = namesFor(text, standIns, index.attributes);
    if (!names.some((name) => isSecret(standIns, name, text))) return false;
    this.#reading ??= this.#readSubjects(standIns).finally(() => (this.#reading = undefined));
    const isShown = ([name, value]: [string, string]): boolean =>
      (value === text || value === `user:${text}`) && !isSecret(standIns, name, value);
    return !(await this.#reading).some((subject) => Object.entries(subject).some(isShown));
  }

  async #standIns(): Promise<StandIn[]> {
    return [...(await this.catalogue.all()).limiters.values()];
  }

  async #readSubjects(standIns: readonly StandIn[]): Promise<TextAttributes[]> {
    const [copy, ...lists] = await Promise.all([
      this.book.read(EVERY_LIMITER),
      ...standIns.map((one) => readListed(one)),
    ]);
    return [
      ...copy.inForce().map(({ override }) => override.match),
      ...lists.flat().map(({ subject }) => subject),
    ];
  }
}

/** The attributes that a bare value could be of. `matched` are those that overrides match on. */
function namesFor(text: string, standIns: readonly StandIn[], matched: readonly string[]): string[] {
  if (parseRange(text)) return ['ip'];
  if (routeIn(text)) return ['route'];
  const ofCalls = standIns.flatMap(({ limiter, reader }) =>
    limiter.attributes.filter((name) => name !== 'key' || reader?.hasOwnKeys !== false),
  );
  return [...ofCalls, ...matched].filter((name) => name !== 'ip' && name !== 'route');
}

function isSecret(standIns: readonly StandIn[], name: string, text: string): boolean {
  const having = standIns.filter(({ limiter }) => limiter.attributes.includes(name));
  const all = having.length > 0 ? having.map(({ secrets }) => secrets) : [Secrets.DEFAULT];
  return all.some((secrets) => secrets.testFor(name)(text));
}

/** For a change that would have to send a bare value to Redis. It does not repeat the value. */
export function attributeNeeded(action: string): ConfigError {
  return new ConfigError(
    `This value may be a secret, so it cannot be tried under every attribute. Name the attribute to ${action}, as in user=ann. Nothing was changed.`,
  );
}

/** A look-up's result, with the secrets that it was asked about as fingerprints. */
export function concealInspection({ secrets }: StandIn, inspection: Inspection): Inspection {
  const rules = inspection.rules.map((rule) => ({ ...rule, subject: secrets.concealAll(rule.subject) }));
  return { ...inspection, subject: secrets.concealAll(inspection.subject), rules };
}
