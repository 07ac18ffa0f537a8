import { COMMIT } from '../../../constants';
import type { Checks } from '../../../model/check';
import { decisionScript, type Script } from '../scripts/generate';
import type { Request } from './batch';
import type { EncodedRule } from './encoded-rule';

/** All that a script is told about a call, apart from its subjects and details. Calls of one shape in a row form a run. */
export class CallShape {
  readonly script: Script;
  /** Whether equal calls in a row may be charged as one. */
  readonly merges: boolean;
  /** Whether it moves permits or packs, so that Redis must recognise a call that arrives twice. */
  readonly mustRunOnce: boolean;
  /** For each check, the position of the first one that has the same subject, and so the same record. */
  readonly #firstWithSubject: readonly number[];
  readonly #costs: readonly number[];
  /** For each key of a call, the position of its check. The first `#records` keys are records. */
  readonly #keyOwners: readonly number[];
  /** What ends each of those keys that is no record. */
  readonly #tails: readonly string[];
  readonly #records: number;
  /** Whether its JSON can differ from one call to the next. */
  readonly #varies: boolean;
  #loneJson: string | undefined;

  constructor(
    checks: Checks,
    private readonly rules: readonly EncodedRule[],
    readonly mode: number,
  ) {
    const firsts = (this.#firstWithSubject = checks.map((_, index) => firstWithSubject(checks, index)));
    const withRecords = firsts.filter((first, index) => first === index);
    const commits = (mode & COMMIT) !== 0;
    const records = firsts.map((first) => withRecords.indexOf(first) + 1);
    this.script = decisionScript(rules, records);
    this.merges =
      commits && checks.every(({ rule, cost }) => rule.algorithm.inline?.resetIgnoresCost && cost > 0);
    this.mustRunOnce =
      commits && checks.some(({ rule }) => rule.algorithm.storage === 'own-key' && !rule.isBlockOnly);
    this.#costs = checks.map(({ cost }) => cost);
    this.#keyOwners = withRecords.concat(rules.flatMap(({ tails }, index) => tails.map(() => index)));
    this.#tails = rules.flatMap(({ tails }) => tails);
    this.#records = withRecords.length;
    this.#varies = rules.some(({ algorithm }) => algorithm.settingsAround ?? algorithm.takesDetails);
  }

  fits(checks: Checks, mode: number): boolean {
    if (mode !== this.mode || checks.length !== this.rules.length) return false;
    for (let i = 0; i < checks.length; i++) {
      if (checks[i].rule !== this.rules[i].applied || checks[i].cost !== this.#costs[i]) return false;
      if (firstWithSubject(checks, i) !== this.#firstWithSubject[i]) return false;
    }
    return true;
  }

  /** A run of this shape, as it stands in a request. `subjects` has the checks of each. */
  run(subjects: readonly Checks[], repeats: number, now: number): string {
    let json = `${subjects.length},${repeats},${this.mode}`;
    for (let i = 0; i < this.rules.length; i++) {
      const rule = this.rules[i];
      const details = rule.algorithm.takesDetails ? subjects.map((checks) => checks[i].details) : undefined;
      json += `,${rule.json(this.#costs[i], now, details)}`;
    }
    return json;
  }

  /** The whole request for one call, which is all that most batches hold. Its text is kept unless it varies. */
  requestFor(checks: Checks, now: number): Request {
    const json = this.#loneJson ?? `[${this.run([checks], 1, now)}]`;
    if (!this.#varies) this.#loneJson ??= json;
    const keys = this.#keyOwners.map((_, place) => this.#keyAt(place, checks));
    return { keys, json, mustRunOnce: this.mustRunOnce };
  }

  addKeys(checks: Checks, recordKeys: string[], ownKeys: string[]): void {
    for (let place = 0; place < this.#keyOwners.length; place++)
      (place < this.#records ? recordKeys : ownKeys).push(this.#keyAt(place, checks));
  }

  #keyAt(place: number, checks: Checks): string {
    const owner = this.#keyOwners[place];
    const { subjectKey } = checks[owner];
    const rule = this.rules[owner];
    if (place < this.#records) return rule.recordKey(subjectKey);
    return rule.ownKey(subjectKey, this.#tails[place - this.#records]);
  }
}

function firstWithSubject(checks: Checks, index: number): number {
  let first = 0;
  while (first < index && checks[first].subjectKey !== checks[index].subjectKey) first++;
  return first;
}
