import type { AppliedRule } from '../../../model/applied-rule';

/** A rule as a script gets it, and the keys that it uses. */
export class EncodedRule {
  readonly algorithm: AppliedRule['algorithm'];
  /** The names of the values that come with each request. */
  readonly fields: readonly string[];
  /** The names under which Lua gets the keys that the rule has to itself, and what follows the subject in each. */
  readonly keyNames: readonly string[];
  readonly tails: readonly string[];
  /** Equal for rules that can share a script. */
  readonly signature: string;
  /** The text of keys up to their subject. The subject is the hash tag, so all its keys share a Cluster slot. */
  readonly #recordHead: string;
  readonly #ownHead: string;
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
    this.fields = [
      'cost',
      ...values.map(([name]) => name),
      ...(algorithm.settingsAround ? ['around'] : []),
      ...(algorithm.takesDetails ? ['details'] : []),
    ];
    const keys = algorithm.storage === 'record' ? [] : ['own', ...(algorithm.sideKeys?.(settings) ?? [])];
    this.keyNames = keys.map((name) => `${name}Key`);
    this.tails = keys.map((name) => `}${ownKey.suffix}${name === 'own' ? '' : `:${name}`}`);
    this.signature = `${algorithm.lua.name}(${this.fields};${keys})`;
    this.#json = JSON.stringify(values.map(([, value]) => value)).slice(1, -1);
    this.#recordHead = `${prefix}:${owner.namespace}{`;
    this.#ownHead = `${prefix}:${ownKey.namespace}{`;
  }

  /**
   * The values of its fields, separated by commas. `now` is the time that the script will use, or close to it. `details`
   * has those of each subject in a run.
   */
  json(cost: number, now: number, details?: readonly unknown[]): string {
    const around = this.algorithm.settingsAround?.(this.applied.settings, now);
    const json = around ? `${cost},${this.#json},${around}` : `${cost},${this.#json}`;
    if (!this.algorithm.takesDetails) return json;
    return `${json},${details?.some(Boolean) ? JSON.stringify(details.map((each) => each ?? false)) : false}`;
  }

  recordKey(subjectKey: string): string {
    return `${this.#recordHead}${subjectKey}}`;
  }

  ownKey(subjectKey: string, tail = this.tails[0]): string {
    return this.#ownHead + subjectKey + tail;
  }
}
