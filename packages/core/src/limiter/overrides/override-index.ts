import type { UntypedAttributes } from '../../model/subject';
import { parseRange } from '../../values/address-range';
import { Fingerprint } from '../../values/fingerprint';
import { keyText } from '../../values/key-text';
import { matchedText } from './parse';
import { RangeTable } from './range-table';
import type { Override } from './types';

/** An override, and what decides between it and others that match. */
interface Ranked {
  readonly override: Override;
  readonly attributes: number;
  /** The bits that its range leaves open. It is 0 for an exact value. */
  readonly openBits: number;
  /** It is higher for a newer override. */
  readonly number: number;
}

/** The overrides that match on the same attributes and values, apart from `ip`, and those that match on more. */
class Branch {
  readonly withoutRange: Ranked[] = [];
  ranges: RangeTable<Ranked> | undefined;
  further: Fork[] | undefined;
}

/** The branches for the values of one attribute. They are filed as in keys, since a fingerprint has only that form. */
interface Fork {
  readonly name: string;
  readonly byValue: Map<string, Branch>;
  /** Until some value is filed as a hash, a call's value need not be hashed. */
  hasHashes: boolean;
}

/** One limiter's overrides, arranged so that finding a call's takes no longer when there are thousands. */
export class OverrideIndex {
  /** The attributes that any of them matches on. */
  attributes: readonly string[] = [];
  readonly #root = new Branch();
  readonly #ranked = new Map<Override, Ranked>();
  readonly #usesOf = new Map<string, number>();

  /** `isInForce` is asked only about an override that matches. */
  constructor(private readonly isInForce: (override: Override) => boolean) {}

  get size(): number {
    return this.#ranked.size;
  }

  add(override: Override, number: number): void {
    const { match } = override;
    const range = match.ip === undefined ? undefined : parseRange(match.ip)!;
    const openBits = range ? range.width - range.bits : 0;
    const ranked = { override, attributes: Object.keys(match).length, openBits, number };
    let branch = this.#root;
    for (const name of pathOf(override)) {
      let fork = branch.further?.find((other) => other.name === name);
      if (!fork) (branch.further ??= []).push((fork = { name, byValue: new Map(), hasHashes: false }));
      const filed = filedAs(match[name]);
      fork.hasHashes ||= filed !== match[name];
      if (!fork.byValue.has(filed)) fork.byValue.set(filed, new Branch());
      branch = fork.byValue.get(filed)!;
    }
    if (range) (branch.ranges ??= new RangeTable()).add(range, ranked);
    else branch.withoutRange.push(ranked);
    this.#ranked.set(override, ranked);
    this.#countUses(override, 1);
  }

  delete(override: Override): void {
    remove(this.#root, pathOf(override), this.#ranked.get(override)!);
    this.#ranked.delete(override);
    this.#countUses(override, -1);
  }

  /** The override that applies. `subject` is attributes, or else the value of the attribute `bareName`. */
  find(subject: unknown, bareName: string): Override | undefined {
    return this.#search(this.#root, subject, bareName, this.#better, undefined)?.override;
  }

  /** Every override that matches or has one of these ids, with the one that applies first. */
  findAll(attributes: UntypedAttributes, ids: readonly unknown[]): Override[] {
    const join = (all: Ranked[], more: readonly Ranked[]): Ranked[] => all.concat(more);
    const named = [...this.#ranked.values()].filter(({ override }) => ids.includes(override.id));
    const found = [...new Set(this.#search(this.#root, attributes, '', join, named))].sort(byPrecedence);
    return found.map(({ override }) => override).filter(this.isInForce);
  }

  #search<Sum>(
    branch: Branch,
    subject: unknown,
    bareName: string,
    step: (sum: Sum, matching: readonly Ranked[]) => Sum,
    start: Sum,
  ): Sum {
    let sum = branch.withoutRange.length > 0 ? step(start, branch.withoutRange) : start;
    const client = branch.ranges && matchedText(valueIn(subject, bareName, 'ip'));
    if (client) sum = branch.ranges!.fold(client, step, sum);
    if (!branch.further) return sum;
    for (const fork of branch.further) {
      const next = branchFor(fork, valueIn(subject, bareName, fork.name));
      if (next) sum = this.#search(next, subject, bareName, step, sum);
    }
    return sum;
  }

  readonly #better = (best: Ranked | undefined, matching: readonly Ranked[]): Ranked | undefined => {
    for (let at = matching.length - 1; at >= 0; at--) {
      const one = matching[at];
      if ((!best || byPrecedence(one, best) < 0) && this.isInForce(one.override)) best = one;
    }
    return best;
  };

  #countUses({ match }: Override, step: number): void {
    for (const name of Object.keys(match)) {
      const uses = (this.#usesOf.get(name) ?? 0) + step;
      if (uses === 0) this.#usesOf.delete(name);
      else this.#usesOf.set(name, uses);
      if (this.#usesOf.size !== this.attributes.length) this.attributes = [...this.#usesOf.keys()];
    }
  }
}

/** More attributes come first, then an exact value or a narrower range, and then the newer. */
function byPrecedence(a: Ranked, b: Ranked): number {
  return b.attributes - a.attributes || a.openBits - b.openBits || b.number - a.number;
}

function pathOf({ match }: Override): string[] {
  return Object.keys(match)
    .filter((name) => name !== 'ip')
    .sort();
}

function filedAs(value: string): string {
  return Fingerprint.parse(value)?.hash ?? keyText(value);
}

function branchFor({ byValue, hasHashes }: Fork, value: unknown): Branch | undefined {
  const text = matchedText(value);
  if (text !== undefined) return byValue.get(hasHashes ? keyText(text) : text);
  return value instanceof Fingerprint ? byValue.get(value.hash) : undefined;
}

/** `in` comes first, so that a request's subject is not made to work out an attribute that may fail. */
function valueIn(subject: unknown, bareName: string, name: string): unknown {
  if (typeof subject !== 'object') return name === bareName ? subject : undefined;
  return name in subject! ? (subject as UntypedAttributes)[name] : undefined;
}

/** Returns whether the branch is empty afterwards. */
function remove(branch: Branch, [name, ...rest]: readonly string[], ranked: Ranked): boolean {
  const { match } = ranked.override;
  if (name !== undefined) {
    const { byValue } = branch.further!.find((fork) => fork.name === name)!;
    const filed = filedAs(match[name]);
    if (remove(byValue.get(filed)!, rest, ranked)) byValue.delete(filed);
    branch.further = branch.further!.filter((fork) => fork.byValue.size > 0);
  } else if (match.ip === undefined) {
    branch.withoutRange.splice(branch.withoutRange.indexOf(ranked), 1);
  } else {
    branch.ranges!.delete(ranked);
    if (branch.ranges!.isEmpty) branch.ranges = undefined;
  }
  return branch.withoutRange.length === 0 && !branch.ranges && !branch.further?.length;
}
