import type { BoundRule } from '../../limiter/bound-rule';
import type { Lockout } from '../../limiter/traffic/lockouts';
import type { AppliedRule } from '../../model/applied-rule';
import type { Migration, Place, Upkeep } from '../../model/upkeep';
import { isHash } from '../../values/key-text';
import { StandIn } from '../stand-in';
import { withFingerprints } from '../subjects';
import { isStateOf, valuesIn } from '../sweep';
import type { TextAttributes } from '../types';

/** A rule, and the key that it now has for some subject. */
type Destination = [rule: BoundRule, subjectKey: string];

/** Moves one limiter's states from keys that were made of secrets to those that are made of their hashes. */
export class StateMover {
  moved = 0;
  readonly #rules: readonly BoundRule[];
  /** The same as they were while nothing was secret. */
  readonly #earlierRules: readonly BoundRule[];
  /** The rate rules under each of their published settings, by the id of their state. */
  readonly #counts = new Map<number, AppliedRule>();

  constructor(
    private readonly standIn: StandIn,
    private readonly upkeep: Upkeep,
    private readonly migration: Migration,
  ) {
    const { store, limiter } = standIn;
    const isMovable = ({ isPaid }: BoundRule): boolean => !isPaid;
    this.#rules = standIn.rebuildAll().filter(isMovable);
    this.#earlierRules = new StandIn(store, { ...limiter, secrets: undefined })
      .rebuildAll()
      .filter(isMovable);
    for (const description of limiter.rules) {
      for (const settings of description.settings) {
        const rule = standIn.rebuild(description, settings)?.constant;
        if (rule?.definition.rate) this.#counts.set(rule.id, rule);
      }
    }
  }

  /** For a key that shows its values. */
  moveFrom(place: Place): Promise<void> {
    // A permit belongs to the process that took it, and ends with its call.
    const isPermits = ([{ definition }]: Destination): boolean =>
      !!place.suffix && definition.algorithm!.storage === 'own-key';
    return this.#move(
      place,
      this.#destinationsOf(place).filter((destination) => !isPermits(destination)),
    );
  }

  /** Whether a key that does not name its limiter shows a secret for which this one has some state. */
  async knowsSecretIn(place: Place): Promise<boolean> {
    for (const [rule, subjectKey] of this.#destinationsOf(place)) {
      const ids = await this.upkeep.statesAt({ namespace: this.standIn.limiter.id, subjectKey, suffix: '' });
      if (ids.some((id) => isStateOf(rule, id))) return true;
    }
    return false;
  }

  /** For a key that is one hash of several values. Only the lists of subjects can tell which values those are. */
  async moveListed({ rule: name, subject }: Lockout): Promise<void> {
    const at = this.#rules.findIndex((rule) => rule.name === name && rule.covers(subject));
    const subjectKey = at < 0 ? '' : keyOf(this.#earlierRules[at], subject);
    if (!subjectKey.startsWith('|')) return;
    const rule = this.#rules[at];
    const destination: Destination = [rule, keyOf(rule, subject)];
    // The state of an interrupted move has left the record, and the key of its parcel shows no values either.
    const ids = [rule.blockOnly.block.id, ...this.#counts.keys()];
    if (destination[1] !== subjectKey)
      await this.#move({ namespace: this.standIn.limiter.id, subjectKey, suffix: '' }, [destination], ids);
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

  async #move(
    place: Place,
    destinations: readonly Destination[],
    moreIds: readonly number[] = [],
  ): Promise<void> {
    if (destinations.length === 0) return;
    for (const id of new Set([...(await this.upkeep.statesAt(place)), ...moreIds])) {
      const [, subjectKey] = destinations.find(([rule]) => isStateOf(rule, id)) ?? [];
      if (subjectKey && (await this.migration.move(place, id, subjectKey, this.#counts.get(id))))
        this.moved++;
    }
  }
}

function keyOf(rule: BoundRule, subject: TextAttributes): string {
  return rule.blockCheckFor(withFingerprints(subject)).subjectKey;
}
