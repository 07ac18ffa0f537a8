import type { Settings } from '../../model/algorithm';
import type { Answers } from '../../model/answer';
import type { Target } from '../../model/applied-rule';
import { isAttributes } from '../../model/subject';
import { keyText } from '../../values/key-text';
import type { BoundRule } from '../bound-rule';
import type { Planner } from '../planner';
import type { LimiterDescription, ProcessReport, RuleDescription, RuleSettings } from './types';

const MAX_SETTINGS = 8;
const MAX_ATTRIBUTES = 32;
/** A middleware works these out when an override asks for them. */
const REQUEST_ATTRIBUTES = ['ip', 'user', 'route'];

/** Says what a limiter is: what its options tell, and what only its calls can show. */
export class Describer {
  /** Equal for limiters that have the same name, the same rules by name and the same secrets. */
  readonly key: string;
  readonly #attributes = new Set<string>();
  /** For each dynamic rule, the settings that it has given, with the latest last. */
  readonly #settings = new Map<string, Set<Settings>>();

  constructor(
    readonly identity: Pick<LimiterDescription, 'id' | 'name' | 'shadow'>,
    readonly rules: readonly BoundRule[],
    private readonly planner: Planner,
  ) {
    this.key = keyText(
      JSON.stringify([identity.id, rules.map(({ name }) => name), planner.secrets.settings]),
    );
    for (const { name, dynamic } of this.rules) if (dynamic) this.#settings.set(name, new Set());
  }

  noteAttributes(subject: unknown): void {
    for (const name of isAttributes(subject) ? Object.keys(subject) : [])
      if (this.#attributes.size < MAX_ATTRIBUTES) this.#attributes.add(name.slice(0, 100));
  }

  noteSettings(answers: Answers): void {
    if (this.#settings.size === 0) return;
    for (const { check } of answers) {
      const [seen, settings] = [this.#settings.get(check.rule.name), check.rule.ownSettings];
      if (!seen || !settings || seen.has(settings)) continue;
      if (seen.size >= MAX_SETTINGS) seen.delete(seen.values().next().value!);
      seen.add(settings);
    }
  }

  /**
   * The values from which the target's key was made, as they are published. Undefined if the subject no longer has them, since a caller may
   * reuse its object while the call is under way.
   */
  valuesBehind({ rule: { name, by, owner }, subjectKey }: Target, subject: unknown): string[] | undefined {
    try {
      const attributes = this.planner.attributesOf(subject);
      const now = this.rules.find((rule) => rule.name === name)!.blockCheckFor(attributes);
      return now.subjectKey === subjectKey
        ? by.map((attribute) => owner.secrets.publish(attribute, attributes[attribute]))
        : undefined;
    } catch {
      // It is not even a valid subject any more.
      return undefined;
    }
  }

  describe(): LimiterDescription {
    const { rules } = this;
    const { reader, secrets } = this.planner;
    const attributes = [
      ...rules.flatMap(({ by }) => by),
      ...this.#attributes,
      ...(reader ? REQUEST_ATTRIBUTES : []),
    ];
    return {
      ...this.identity,
      rules: rules.map((rule) => this.#describeRule(rule)),
      attributes: [...new Set(attributes)],
      secrets: secrets.settings,
      clients: reader && { ipv6Subnet: reader.ipv6Subnet, hasOwnKeys: reader.hasOwnKeys },
    };
  }

  /** The present figures of its rules that have any. JSON has no `Infinity`, so such a figure is left out. */
  guards(): ProcessReport['guards'] {
    return this.rules.flatMap(({ name, local }) => {
      const figures = local && Object.entries(local.report()).filter(([, value]) => value !== Infinity);
      return figures ? { limiter: this.identity.id, rule: name, figures: Object.fromEntries(figures) } : [];
    });
  }

  #describeRule({ name, by, unit, dynamic, constant, definition }: BoundRule): RuleDescription {
    const settings = constant ? [constant.settings] : [...(this.#settings.get(name) ?? [])];
    return {
      name,
      type: definition.type,
      by,
      unit,
      isDynamic: dynamic,
      settings: settings as RuleSettings[],
      blockFor: definition.rate?.blockFor,
      isOverridable: definition.limit !== undefined,
      ledger: definition.ledger?.name,
    };
  }
}
