import type { UntypedAttributes } from '../../model/subject';
import { Fingerprint, hashBehind } from '../../values/fingerprint';
import { hashOf } from '../../values/key-text';
import type { Combination } from './combination';
import { matchedText } from './parse';
import { rangeIn } from './range-in';
import { RangeTable } from './range-table';
import type { Override } from './types';

/** An override as `find` gives it. */
export interface Found extends Pick<Override, 'expiresAt'> {
  readonly override: Override;
  /** What it last added up to as a call's most specific one, with these others and under these rules. */
  combined: (Combination & { readonly others: readonly Found[]; readonly rules: object }) | undefined;
}

/** The rest tells how specific it is. */
interface Ranked extends Found {
  readonly attributes: number;
  /** The bits that its range leaves open. It is 0 for an exact value. */
  readonly openBits: number;
  /** It is higher for a newer override. */
  readonly number: number;
}

export const NONE: readonly never[] = [];

/** The overrides that match on the same attributes and values, apart from `ip`, and those that match on more. */
class Branch {
  readonly withoutRange: Ranked[] = [];
  ranges: RangeTable<Ranked> | undefined;
  further: Fork[] | undefined;
}

/** The branches for the values of one attribute. They are filed by hash, since a fingerprint has only that form. */
interface Fork {
  readonly name: string;
  readonly byHash: Map<string, Branch>;
  /** The same by value, which spares calls the hashing. It is dropped when the first fingerprint is filed. */
  byValue: Map<string, Branch> | undefined;
}

/** One limiter's overrides, arranged so that finding a call's takes no longer when there are thousands. */
export class OverrideIndex {
  /** The attributes that any of them matches on. */
  attributes: readonly string[] = [];
  readonly #root = new Branch();
  readonly #ranked = new Map<Override, Ranked>();
  readonly #usesOf = new Map<string, number>();

  /** `isInForce` is asked only about an override that matches. */
  constructor(private readonly isInForce: (override: Pick<Override, 'expiresAt'>) => boolean) {}

  get size(): number {
    return this.#ranked.size;
  }

  add(override: Override, number: number): void {
    const { match, expiresAt } = override;
    const range = rangeIn(match);
    const openBits = range ? range.width - range.bits : 0;
    const ranked = {
      override,
      expiresAt,
      combined: undefined,
      attributes: Object.keys(match).length,
      openBits,
      number,
    };
    let branch = this.#root;
    for (const name of pathOf(override)) {
      let fork = branch.further?.find((other) => other.name === name);
      if (!fork) (branch.further ??= []).push((fork = { name, byHash: new Map(), byValue: new Map() }));
      const hash = hashBehind(match[name]);
      branch = fork.byHash.get(hash) ?? new Branch();
      fork.byHash.set(hash, branch);
      if (Fingerprint.parse(match[name])) fork.byValue = undefined;
      fork.byValue?.set(match[name], branch);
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

  /** Those that match, with the most specific first. `subject` is attributes, or else the value of `bareName`. */
  find(subject: unknown, bareName: string): readonly Found[] {
    const found = search(this.#root, subject, bareName, NONE);
    return found.length <= 1 && found.every(this.isInForce) ? found : this.#inOrder(found);
  }

  /** Those that match or have one of these ids, with the most specific first. */
  findAll(attributes: UntypedAttributes, ids: readonly unknown[]): Override[] {
    const named = [...this.#ranked.values()].filter(({ override }) => ids.includes(override.id));
    return this.#inOrder([...new Set(search(this.#root, attributes, '', named))]).map(
      ({ override }) => override,
    );
  }

  #inOrder(found: readonly Ranked[]): Ranked[] {
    return found.filter(this.isInForce).sort(byPrecedence);
  }

  #countUses({ match }: Override, step: number): void {
    for (const name of Object.keys(match)) {
      const uses = (this.#usesOf.get(name) ?? 0) + step;
      if (uses === 0) this.#usesOf.delete(name);
      else this.#usesOf.set(name, uses);
      if (this.#usesOf.size !== this.attributes.length) this.attributes = [...this.#usesOf.keys()];
    }
  }
}

/** Adds to `found` those that match in the branch and beyond it. */
function search(
  branch: Branch,
  subject: unknown,
  bareName: string,
  found: readonly Ranked[],
): readonly Ranked[] {
  let all = branch.withoutRange.length > 0 ? join(found, branch.withoutRange) : found;
  const client = branch.ranges && matchedText(valueIn(subject, bareName, 'ip'));
  if (client) all = branch.ranges!.fold(client, join, all);
  for (const fork of branch.further ?? NONE) {
    const next = branchFor(fork, valueIn(subject, bareName, fork.name));
    if (next) all = search(next, subject, bareName, all);
  }
  return all;
}

function join(found: readonly Ranked[], more: readonly Ranked[]): readonly Ranked[] {
  return found.length === 0 ? more : found.concat(more);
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

function branchFor({ byHash, byValue }: Fork, value: unknown): Branch | undefined {
  const text = matchedText(value);
  if (text !== undefined) return byValue ? byValue.get(text) : byHash.get(hashOf(text));
  return value instanceof Fingerprint ? byHash.get(value.hash) : undefined;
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
    const { byHash, byValue } = branch.further!.find((fork) => fork.name === name)!;
    const hash = hashBehind(match[name]);
    if (remove(byHash.get(hash)!, rest, ranked)) {
      byHash.delete(hash);
      byValue?.delete(match[name]);
    }
    branch.further = branch.further!.filter((fork) => fork.byHash.size > 0);
  } else if (match.ip === undefined) {
    branch.withoutRange.splice(branch.withoutRange.indexOf(ranked), 1);
  } else {
    branch.ranges!.delete(ranked);
    if (branch.ranges!.isEmpty) branch.ranges = undefined;
  }
  return branch.withoutRange.length === 0 && !branch.ranges && !branch.further?.length;
}
