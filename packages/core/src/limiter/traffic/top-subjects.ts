import type { AppliedRule } from '../../model/applied-rule';
import type { Check } from '../../model/check';
import type { Counts } from '../../tables/tallies';
import { ownCopy } from '../../values/key-text';
import type { Describer } from './describer';
import type { Sighting } from './rings';
import { Sketch } from './sketch';
import type { RuleSettings } from './types';

/** How many subjects a rule publishes at a time. The others wait for their turn, with their counts. */
const PUBLISHED = 32;
const HASHED = /^\||#/;

interface Seen {
  readonly subjectKey: string;
  /** The values of the rule's attributes, if the key holds only a hash of them. */
  readonly values: readonly string[] | undefined;
  rule: AppliedRule;
  override: string | undefined;
}

/** The subjects with the most calls of one kind under each rule of a limiter, in this process. */
export class TopSubjects {
  readonly #sketches = new Map<string, Sketch<Seen>>();
  /** The rules whose settings are published with each subject. */
  readonly #dynamicRules: ReadonlySet<string>;

  /** `isBanned` is set for the calls that overrides block. */
  constructor(
    private readonly describer: Describer,
    private readonly isBanned?: true,
  ) {
    this.#dynamicRules = new Set(describer.rules.filter(({ dynamic }) => dynamic).map(({ name }) => name));
  }

  /** Returns whether the subject is new to the sketch. */
  add(check: Check, subject: unknown, override: string | undefined, calls: number): boolean {
    const { rule, subjectKey } = check;
    let sketch = this.#sketches.get(rule.name);
    if (!sketch) this.#sketches.set(rule.name, (sketch = new Sketch()));
    let counted = sketch.get(subjectKey);
    if (!counted) {
      const key = ownCopy(subjectKey);
      const isHashed = HASHED.test(key);
      const values = isHashed ? this.#publishable(check, subject) : undefined;
      if (isHashed && !values) return false;
      counted = sketch.start(key, { subjectKey: key, values, rule, override });
    }
    counted.item.rule = rule;
    counted.item.override = override;
    counted.count += calls;
    counted.news += calls;
    return counted.count === calls;
  }

  /** The calls that have not been published yet, by sighting. */
  takeNews(): Counts {
    const counts: Counts = {};
    for (const sketch of this.#sketches.values()) {
      for (const { item, news } of sketch.takeNews(PUBLISHED)) {
        const name = JSON.stringify(this.#sightingOf(item));
        counts[name] = (counts[name] ?? 0) + news;
      }
    }
    return counts;
  }

  /** The copies let go of any header or body that a value is a slice of. */
  #publishable(check: Check, subject: unknown): string[] | undefined {
    const values = this.describer.valuesBehind(check, subject);
    const { by, owner } = check.rule;
    return values?.map((value, index) => structuredClone(owner.secrets.publish(by[index], value)));
  }

  #sightingOf({ subjectKey, values = subjectKey.split('|'), rule, override }: Seen): Sighting {
    const subject = Object.fromEntries(rule.by.map((name, index) => [name, values[index]]));
    const own = (rule.ownSettings ?? null) as RuleSettings | null;
    return {
      rule: rule.name,
      subject,
      settings: this.#dynamicRules.has(rule.name) ? own : undefined,
      override,
      isBanned: this.isBanned,
    };
  }
}
