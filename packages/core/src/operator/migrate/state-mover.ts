import type { BoundRule } from '../../limiter/bound-rule';
import type { Lockout } from '../../limiter/traffic/lockouts';
import type { AppliedRule } from '../../model/applied-rule';
import { ifShortened, withFingerprints } from '../../model/subject';
import type { Migration, Place, Upkeep } from '../../model/upkeep';
import { isHash } from '../../values/key-text';
import type { StandIn } from '../stand-in';
import { isStateOf, valuesIn } from '../sweep';
import type { TextAttributes } from '../types';

/** A rule, and the key that it now has for some subject. */
type Destination = [rule: BoundRule, subjectKey: string];

/** Moves one limiter's states from keys that were made of secrets to those that are made of their hashes. */
export class StateMover {
  moved = 0;
  readonly #rules: readonly BoundRule[];
  /** The rate rules under each of their published settings, by the id of their state. */
  readonly #counts = new Map<number, AppliedRule>();

  constructor(
    private readonly standIn: StandIn,
    private readonly upkeep: Upkeep,
    private readonly migration: Migration,
  ) {
    this.#rules = standIn.rebuildAll().filter(({ isPaid }) => !isPaid);
    for (const description of standIn.limiter.rules) {
      for (const settings of description.settings) {
        const rule = standIn.rebuild(description, settings)?.constant;
        if (rule?.definition.rate) this.#counts.set(rule.id, rule);
      }
    }
  }

  async moveFrom(place: Place): Promise<void> {
    // A permit belongs to the process that took it, and ends with its call.
    const isPermits = ([{ definition }]: Destination): boolean =>
      !!place.suffix && definition.algorithm!.storage === 'own-key';
    const destinations = this.#destinationsOf(place).filter((destination) => !isPermits(destination));
    if (destinations.length === 0) return;
    for (const id of await this.upkeep.statesAt(place)) {
      const [, subjectKey] = destinations.find(([rule]) => isStateOf(rule, id)) ?? [];
      if (subjectKey && (await this.migration.move(place, id, subjectKey, this.#counts.get(id))))
        this.moved++;
    }
  }

  /** Whether a key that does not name its limiter shows a secret for which this one has some state. */
  async knowsSecretIn(place: Place): Promise<boolean> {
    for (const [rule, subjectKey] of this.#destinationsOf(place)) {
      const ids = await this.upkeep.statesAt({ namespace: this.standIn.limiter.id, subjectKey, suffix: '' });
      if (ids.some((id) => isStateOf(rule, id))) return true;
    }
    return false;
  }

  /** A listed subject with fingerprints for its secrets, and with its key if those could not give it. */
  conceal(listed: Lockout): Lockout {
    const subject = this.standIn.secrets.concealAll(listed.subject);
    if (Object.keys(subject).every((name) => subject[name] === listed.subject[name])) return listed;
    const rule = this.#rules.find((one) => one.name === listed.rule && one.covers(subject));
    return { ...listed, subject, key: listed.key ?? (rule && ifShortened(keyOf(rule, listed.subject))) };
  }

  /** The rules that would have another key now for the values that this one shows. */
  #destinationsOf(place: Place): Destination[] {
    const values = valuesIn(place).map((value) => (isHash(value) ? `…${value}` : value));
    return this.#rules
      .filter(({ by }) => by.length > 0 && by.length === values.length)
      .map((rule): Destination => [
        rule,
        keyOf(rule, Object.fromEntries(rule.by.map((name, at) => [name, values[at]]))),
      ])
      .filter(([, subjectKey]) => subjectKey !== place.subjectKey);
  }
}

function keyOf(rule: BoundRule, subject: TextAttributes): string {
  return rule.blockCheckFor(withFingerprints(subject)).subjectKey;
}
