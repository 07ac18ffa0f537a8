import type { UntypedAttributes } from '../../model/subject';
import { type AddressRange, parseRange } from '../../values/address-range';
import { Fingerprint, hashBehind } from '../../values/fingerprint';
import { hashOf } from '../../values/key-text';
import { matchedText } from './parse';
import { RangeTable } from './range-table';
import type { Override } from './types';

/** What decides between overrides that match the same call. */
interface Rank {
  readonly attributes: number;
  /** The bits that its range leaves open. It is 0 for an exact value. */
  readonly openBits: number;
  /** It is higher for a newer override. */
  readonly number: number;
}

interface Ranked extends Rank {
  readonly override: Override;
}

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
  constructor(private readonly isInForce: (override: Override) => boolean) {}

  get size(): number {
    return this.#ranked.size;
  }

  add(override: Override, number: number): void {
    const { match } = override;
    const range = rangeIn(match);
    const { attributes, openBits } = rankOf(match, number, range);
    const ranked = { override, attributes, openBits, number };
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

  /** All that have not ended, with the best ranked first. */
  inForce(): Ranked[] {
    return [...this.#ranked.values()].filter(({ override }) => this.isInForce(override)).sort(byPrecedence);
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

export function rangeIn({ ip }: Override['match']): AddressRange | undefined {
  return ip === undefined ? undefined : parseRange(ip);
}

export function rankOf(match: Override['match'], number: number, range = rangeIn(match)): Rank {
  return { attributes: Object.keys(match).length, openBits: range ? range.width - range.bits : 0, number };
}

/** More attributes come first, then an exact value or a narrower range, and then the newer. */
export function byPrecedence(a: Rank, b: Rank): number {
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
