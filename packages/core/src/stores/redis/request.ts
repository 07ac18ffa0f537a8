import type { Command } from '../backend';
import { type AppliedRule, COMMIT, sameTerms, type Step } from '../step';
import type { EncodedRule, Script } from './script';

/** Bits that the script reads beside those of a decision's mode. */
const FAST = 4;
const MERGES = 8;

/** A decision to be made. */
export class Question {
  constructor(
    readonly steps: readonly Step[],
    readonly mode: number,
  ) {}
}

export type Operation = Question | Command;

export interface ScriptCall {
  keys: string[];
  arguments: string[];
}

/** The places in a list of keys, counted from 1, of the keys of one pattern. */
type Places = Map<string, number>;

interface RuleEntry {
  readonly place: number;
  readonly encoded: EncodedRule;
  readonly records: Places;
  readonly ownKeys: Places | undefined;
}

/** The keys and the argument of one script call, as driver.lua describes them. Each key appears once. */
export class Request {
  /** Whether running it twice would do more harm than an extra rate charge. */
  mustRunOnce = false;
  readonly #records: string[] = [];
  readonly #ownKeys: string[] = [];
  readonly #rules = new Map<AppliedRule, RuleEntry>();
  readonly #placesByPattern = new Map<string, Places>();
  readonly #operations: unknown[] = [];
  #rulesJson = '';
  /** The decisions being added, which share their rules, costs and mode. `countAt` is where their number stands. */
  #run: { steps: readonly Step[]; mode: number; entries: RuleEntry[]; countAt: number } | undefined;

  /** `now` is the time that the script will use, or an estimate of it. */
  constructor(
    private readonly script: Script,
    private readonly now: number,
  ) {}

  add(operation: Operation): void {
    if (operation instanceof Question) this.#addQuestion(operation);
    else this.#addCommand(operation);
  }

  /** `once` is needed if the request must run only once: an id unique to its operations, and a key for its reply. */
  finish(deadline: number, injected: boolean, once: { id: string; key: string } | undefined): ScriptCall {
    const keys = this.#records.concat(this.#ownKeys);
    if (once) keys.push(once.key);
    const head = `${deadline},${injected && this.now},${once ? `"${once.id}"` : false},${this.#records.length}`;
    return {
      keys,
      arguments: [`[${head},[${this.#rulesJson}],${JSON.stringify(this.#operations).slice(1)}`],
    };
  }

  #addQuestion({ steps, mode: asked }: Question): void {
    const operations = this.#operations;
    const mode = asked | fastBits(steps, asked);
    let run = this.#run;
    if (!run || run.mode !== mode || !sameTerms(run.steps, steps)) {
      const entries = steps.map(({ rule }) => this.#entry(rule));
      run = this.#run = { steps, mode, entries, countAt: operations.push(mode, steps.length, 0) - 1 };
      steps.forEach(({ rule, cost }, index) => {
        operations.push(entries[index].place, cost);
        if (mode & COMMIT && (rule.kind === 'permits' || rule.kind === 'packs')) this.mustRunOnce = true;
      });
    }
    (operations[run.countAt] as number)++;
    for (let i = 0; i < steps.length; i++) {
      operations.push(this.#record(run.entries[i], steps[i].tag), this.#ownKey(run.entries[i], steps[i].tag));
    }
  }

  #addCommand({ step: { rule, tag }, verb, args, delivery }: Command): void {
    const entry = this.#entry(rule);
    const record = rule.algorithm.storage === 'own-key' ? 0 : this.#record(entry, tag);
    this.#operations.push(verb, entry.place, record, this.#ownKey(entry, tag), args);
    this.#run = undefined;
    if (delivery !== 'read') this.mustRunOnce = true;
  }

  #record({ records, encoded }: RuleEntry, tag: string): number {
    let place = records.get(tag);
    if (place === undefined) records.set(tag, (place = this.#records.push(`${encoded.recordHead}${tag}}`)));
    return place;
  }

  #ownKey({ ownKeys, encoded }: RuleEntry, tag: string): number {
    if (!ownKeys) return 0;
    let place = ownKeys.get(tag);
    if (place === undefined)
      ownKeys.set(tag, (place = this.#ownKeys.push(encoded.ownHead + tag + encoded.ownTail)));
    return place;
  }

  #entry(rule: AppliedRule): RuleEntry {
    let entry = this.#rules.get(rule);
    if (!entry) {
      const encoded = this.script.encode(rule, this.now);
      entry = {
        place: this.#rules.size + 1,
        encoded,
        records: this.#places(encoded.recordHead),
        ownKeys: rule.ownKey && this.#places(encoded.ownPattern),
      };
      this.#rulesJson += entry.place === 1 ? encoded.json : `,${encoded.json}`;
      this.#rules.set(rule, entry);
    }
    return entry;
  }

  #places(pattern: string): Places {
    let places = this.#placesByPattern.get(pattern);
    if (!places) this.#placesByPattern.set(pattern, (places = new Map()));
    return places;
  }
}

/** The script's fast path is for calls that charge one subject under rate rules alone. */
function fastBits(steps: readonly Step[], mode: number): number {
  if (!(mode & COMMIT)) return 0;
  let bits = FAST | MERGES;
  for (const { rule, cost, tag } of steps) {
    if (rule.kind !== 'rate' || cost === 0 || tag !== steps[0].tag) return 0;
    if (!rule.algorithm.resetIgnoresCost) bits = FAST;
  }
  return bits;
}
