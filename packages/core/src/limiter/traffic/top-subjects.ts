import type { Answer } from '../../model/answer';
import type { AppliedRule } from '../../model/applied-rule';
import type { Reason } from '../../model/decision';
import { ifShortened } from '../../model/subject';
import type { Counts } from '../../tables/tallies';
import { ownCopy } from '../../values/key-text';
import type { Override } from '../overrides/types';
import { ownReasonOf } from '../verdict';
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
  /** These three are of its latest call. */
  rule: AppliedRule;
  overrides: readonly Override[];
  reason: Reason | undefined;
  isMixed: true | undefined;
  leastCost: number;
  mostCost: number;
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

  get hasNews(): boolean {
    return [...this.#sketches.values()].some(({ hasNews }) => hasNews);
  }

  /** Returns whether the subject is new to the sketch. */
  add(answer: Answer, subject: unknown, overrides: readonly Override[], calls: number): boolean {
    const { check } = answer;
    const { rule, subjectKey, cost } = check;
    let sketch = this.#sketches.get(rule.name);
    if (!sketch) this.#sketches.set(rule.name, (sketch = new Sketch()));
    let counted = sketch.get(subjectKey);
    if (!counted) {
      const key = ownCopy(subjectKey);
      const isHashed = HASHED.test(key);
      // The copy lets go of any header or body that a value is a slice of.
      const values = isHashed ? structuredClone(this.describer.valuesBehind(check, subject)) : undefined;
      if (isHashed && !values) return false;
      counted = sketch.start(key, {
        subjectKey: key,
        values,
        rule,
        overrides,
        reason: undefined,
        isMixed: undefined,
        leastCost: cost,
        mostCost: cost,
      });
    }
    const { item } = counted;
    if (rule.ownSettings !== item.rule.ownSettings) item.isMixed = true;
    item.rule = rule;
    item.overrides = overrides;
    item.reason = answer.refusal && ownReasonOf(answer);
    if (cost < item.leastCost) item.leastCost = cost;
    if (cost > item.mostCost) item.mostCost = cost;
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

  #sightingOf({
    subjectKey,
    values = subjectKey.split('|'),
    rule,
    overrides,
    reason,
    isMixed,
    leastCost,
    mostCost,
  }: Seen): Sighting {
    const subject = Object.fromEntries(rule.by.map((name, index) => [name, values[index]]));
    const own = (rule.ownSettings ?? null) as RuleSettings | null;
    return {
      rule: rule.name,
      subject,
      key: ifShortened(subjectKey),
      settings: this.#dynamicRules.has(rule.name) ? own : undefined,
      isMixed,
      override: overrides[0]?.id,
      alsoUnder: overrides.length > 1 ? overrides.slice(1).map(({ id }) => id) : undefined,
      reason,
      costs: mostCost > 1 ? [leastCost, mostCost] : undefined,
      isBanned: this.isBanned,
    };
  }
}
