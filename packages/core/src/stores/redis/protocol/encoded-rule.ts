import type { AppliedRule } from '../../../model/applied-rule';

/** A rule as a script gets it, and the keys that it uses. */
export class EncodedRule {
  readonly algorithm: AppliedRule['algorithm'];
  /** The names of the values that come with each request. */
  readonly fields: readonly string[];
  /** Equal for rules that can share a script. */
  readonly signature: string;
  /** The text of keys up to their subject. The subject is the hash tag, so all its keys share a Cluster slot. */
  readonly #recordHead: string;
  readonly #ownHead: string;
  readonly #ownTail: string;
  readonly #json: string;

  constructor(
    readonly applied: AppliedRule,
    prefix: string,
  ) {
    const { algorithm, settings, id, readOnly, owner, ownKey, definition } = applied;
    // The forms of a rule share one script, as they have the same fields in the same order. A lowered limit adds `own`.
    const blockFor = definition.rate?.blockFor && (applied.blockFor ?? false);
    const given = Object.entries({ id, ...settings, blockFor, readOnly: readOnly || undefined });
    const values = given.filter(([, value]) => value !== undefined).sort(([a], [b]) => (a < b ? -1 : 1));
    this.algorithm = algorithm;
    this.fields = ['cost', ...values.map(([name]) => name), ...(algorithm.settingsAround ? ['around'] : [])];
    this.signature = `${algorithm.lua.name}(${this.fields})`;
    this.#json = JSON.stringify(values.map(([, value]) => value)).slice(1, -1);
    this.#recordHead = `${prefix}:${owner.namespace}{`;
    this.#ownHead = `${prefix}:${ownKey.namespace}{`;
    this.#ownTail = `}${ownKey.suffix}`;
  }

  /** The values of its fields, separated by commas. `now` is the time that the script will use, or close to it. */
  json(cost: number, now: number): string {
    const around = this.algorithm.settingsAround?.(this.applied.settings, now);
    return around ? `${cost},${this.#json},${around}` : `${cost},${this.#json}`;
  }

  recordKey(subjectKey: string): string {
    return `${this.#recordHead}${subjectKey}}`;
  }

  ownKey(subjectKey: string): string {
    return this.#ownHead + subjectKey + this.#ownTail;
  }
}
