import { COMMIT } from '../../../constants';
import type { AppliedRule, Checks } from '../../../model/check';
import { decisionScript, type Script } from '../scripts/generate';
import { EncodedRule } from './encoded-rule';

/** All that a script is told about a call, apart from its subjects. Calls in a row on equal terms form a run. */
export class Terms {
  readonly script: Script;
  /** Whether equal calls in a row may be charged as one. */
  readonly merges: boolean;
  readonly mustRunOnce: boolean;
  /** For each check, the position of the first one that has the same subject, and so the same record. */
  readonly #firstWithSubject: readonly number[];
  readonly #costs: readonly number[];
  /** Set unless a rule's fields depend on the time. */
  readonly #constantJson: string | undefined;

  constructor(
    checks: Checks,
    private readonly rules: readonly EncodedRule[],
    readonly mode: number,
  ) {
    const subjects = [...new Set(checks.map(({ subjectKey }) => subjectKey))];
    const commits = (mode & COMMIT) !== 0;
    const records = checks.map(({ subjectKey }) => subjects.indexOf(subjectKey) + 1);
    this.script = decisionScript(rules, records);
    this.merges = commits && checks.every(({ rule, cost }) => rule.algorithm.resetIgnoresCost && cost > 0);
    this.mustRunOnce = commits && checks.some(({ rule }) => rule.algorithm.mustCommitOnce);
    this.#firstWithSubject = checks.map((_, index) => firstWithSubject(checks, index));
    this.#costs = checks.map(({ cost }) => cost);
    this.#constantJson = rules.some(({ algorithm }) => algorithm.settingsAround) ? undefined : this.json(0);
  }

  fit(checks: Checks, mode: number): boolean {
    if (mode !== this.mode || checks.length !== this.rules.length) return false;
    for (let i = 0; i < checks.length; i++) {
      if (checks[i].rule !== this.rules[i].applied || checks[i].cost !== this.#costs[i]) return false;
      if (firstWithSubject(checks, i) !== this.#firstWithSubject[i]) return false;
    }
    return true;
  }

  /** The mode and the rules' fields, as they stand in a run. */
  json(now: number): string {
    return (
      this.#constantJson ?? [this.mode, ...this.rules.map((rule, i) => rule.json(this.#costs[i], now))].join()
    );
  }

  addKeys(checks: Checks, recordKeys: string[], ownKeys: string[]): void {
    for (let i = 0; i < checks.length; i++) {
      const { rule, subjectKey } = checks[i];
      if (this.#firstWithSubject[i] === i) recordKeys.push(this.rules[i].recordKey(subjectKey));
      if (rule.algorithm.storage !== 'record') ownKeys.push(this.rules[i].ownKey(subjectKey));
    }
  }
}

function firstWithSubject(checks: Checks, index: number): number {
  let first = 0;
  while (first < index && checks[first].subjectKey !== checks[index].subjectKey) first++;
  return first;
}

/** Encodes the rules and terms of one store, and keeps the results for the calls that follow. */
export class Encoder {
  readonly #rules = new WeakMap<AppliedRule, EncodedRule>();
  /** The latest terms that start with each rule. */
  readonly #terms = new WeakMap<AppliedRule, Terms>();

  constructor(readonly prefix: string) {}

  rule(rule: AppliedRule): EncodedRule {
    let encoded = this.#rules.get(rule);
    if (!encoded) this.#rules.set(rule, (encoded = new EncodedRule(rule, this.prefix)));
    return encoded;
  }

  terms(checks: Checks, mode: number): Terms {
    let terms = this.#terms.get(checks[0].rule);
    if (terms === undefined || !terms.fit(checks, mode)) {
      const rules = checks.map(({ rule }) => this.rule(rule));
      this.#terms.set(checks[0].rule, (terms = new Terms(checks, rules, mode)));
    }
    return terms;
  }
}
