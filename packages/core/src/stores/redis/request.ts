import type { Command } from '../backend';
import { type AppliedRule, COMMIT, type Step } from '../step';
import type { Script } from './script';

/** A decision to be made. */
export interface Question {
  readonly steps: readonly Step[];
  readonly mode: number;
}

export type Operation = Question | Command;

export function isQuestion(operation: Operation): operation is Question {
  return 'steps' in operation;
}

export function firstStep(operation: Operation): Step {
  return isQuestion(operation) ? operation.steps[0] : operation.step;
}

/** The subject is the hash tag, so that all its keys share a Cluster slot. */
export function keyName(prefix: string, space: string, tag: string): string {
  return `${prefix}:${space}{${tag}}`;
}

/** The keys of one kind in a request: their names by subject, and each one's place in `names` from 1. */
class KeyGroup {
  readonly #places = new Map<string, number>();

  constructor(
    private readonly names: string[],
    private readonly head: string,
    private readonly tail: string,
  ) {}

  placeOf(tag: string): number {
    let place = this.#places.get(tag);
    if (place === undefined) this.#places.set(tag, (place = this.names.push(this.head + tag + this.tail)));
    return place;
  }
}

interface RuleEntry {
  readonly place: number;
  readonly records: KeyGroup;
  readonly ownKeys: KeyGroup | undefined;
}

const encodedRules = new WeakMap<AppliedRule, { json: string; around: object | undefined }>();

function encodeRule(rule: AppliedRule, now: number): string {
  const { algorithm, settings, blockFor, readOnly } = rule;
  const around = algorithm.settingsAround?.(settings, now);
  const cached = encodedRules.get(rule);
  if (cached && cached.around === around) return cached.json;
  const stateId = algorithm.storage === 'own-key' || rule.state.id === rule.block.id ? false : rule.state.id;
  const ids = { algorithm: algorithm.lua.name, stateId, blockId: rule.block.id };
  const json = JSON.stringify({ ...settings, ...around, ...ids, blockFor, readOnly });
  encodedRules.set(rule, { json, around });
  return json;
}

/** The keys and the argument of one script call, as driver.lua describes them. Each key appears once. */
export class Request {
  /** Whether running it twice would do more harm than an extra rate charge. */
  mustRunOnce = false;
  readonly #records: string[] = [];
  readonly #ownKeys: string[] = [];
  readonly #groups = new Map<string, KeyGroup>();
  readonly #rules = new Map<AppliedRule, RuleEntry>();
  readonly #operations: unknown[] = [];

  constructor(
    private readonly prefix: string,
    private readonly script: Script,
  ) {}

  add(operation: Operation): void {
    if (isQuestion(operation)) this.#addQuestion(operation);
    else this.#addCommand(operation);
  }

  /** `id` is unique to these operations, and `tag` is the subject of any one of them. */
  finish(times: { deadline: number; now: number; injected: boolean }, id: string, tag: string): ScriptCall {
    const keys = this.#records.concat(this.#ownKeys);
    if (this.mustRunOnce) keys.push(keyName(this.prefix, 'reply', tag) + id);
    const rules = [...this.#rules.keys()].map((rule) => encodeRule(rule, times.now));
    const head = `${times.deadline},${times.injected && times.now},${this.mustRunOnce && `"${id}"`}`;
    return {
      keys,
      arguments: [`[${head},${this.#records.length},[${rules.join()}],${JSON.stringify(this.#operations)}]`],
    };
  }

  #addQuestion({ steps, mode }: Question): void {
    this.#operations.push(steps.length * 4 + mode);
    for (const { rule, tag, cost } of steps) {
      const { place, records, ownKeys } = this.#entry(rule);
      this.#operations.push(place, records.placeOf(tag), ownKeys ? ownKeys.placeOf(tag) : 0, cost);
      if (mode & COMMIT && (rule.kind === 'permits' || rule.kind === 'packs')) this.mustRunOnce = true;
    }
  }

  #addCommand({ step: { rule, tag }, verb, args, delivery }: Command): void {
    const { place, records, ownKeys } = this.#entry(rule);
    const record = rule.algorithm.storage === 'own-key' ? 0 : records.placeOf(tag);
    this.#operations.push(verb, place, record, ownKeys ? ownKeys.placeOf(tag) : 0, args);
    if (delivery !== 'read') this.mustRunOnce = true;
  }

  #entry(rule: AppliedRule): RuleEntry {
    let entry = this.#rules.get(rule);
    if (!entry) {
      this.script.include(rule.algorithm.lua);
      entry = {
        place: this.#rules.size + 1,
        records: this.#group(this.#records, rule.block.space, ''),
        ownKeys: rule.ownKey && this.#group(this.#ownKeys, rule.ownKey.space, rule.ownKey.suffix),
      };
      this.#rules.set(rule, entry);
    }
    return entry;
  }

  #group(names: string[], space: string, suffix: string): KeyGroup {
    const pattern = `${space}{}${suffix}${names === this.#records}`;
    let group = this.#groups.get(pattern);
    if (!group)
      this.#groups.set(pattern, (group = new KeyGroup(names, `${this.prefix}:${space}{`, `}${suffix}`)));
    return group;
  }
}

export interface ScriptCall {
  keys: string[];
  arguments: string[];
}
