import { ConfigError } from '../../errors';
import type { Answers } from '../../model/answer';
import type { Checks } from '../../model/check';
import type { Cost } from '../../model/decision';
import type { StoreHandle } from '../../model/store';
import type { BoundRule } from '../bound-rule';
import type { Planner } from '../planner';
import { StoreSync } from '../store-sync';
import { type Combination, combine, NO_OVERRIDES } from './combination';
import { type RuleOutline, withCoverage } from './coverage';
import { Effects } from './effects';
import type { OverrideCopy } from './override-copy';
import { type Found, NONE } from './override-index';
import { concealOverride, parseOverride } from './parse';
import type { ChangeOptions, Override, OverrideMatch, OverrideOptions } from './types';

/** The overrides of one limiter: how its calls follow them, and how its user changes them. */
export class LimiterOverrides {
  readonly #sync: StoreSync;
  readonly #effects: Effects;
  readonly #outlines: readonly RuleOutline[];
  /** A limiter that shares a store but has no name there, which it may if it stores nothing, has no overrides. */
  #copy: OverrideCopy | undefined;

  /** `rules` has those of the planner, and any local one. */
  constructor(
    private readonly store: StoreHandle,
    { namespace, name }: { readonly namespace: string; readonly name: string | undefined },
    private readonly planner: Planner,
    rules: readonly BoundRule[],
  ) {
    this.#sync = StoreSync.of(store);
    this.#effects = new Effects(rules, (subject) => planner.attributesOf(subject));
    this.#outlines = rules.map(({ name, by, definition }) => ({
      name,
      by,
      isOverridable: !!definition.limit,
    }));
    if (name !== undefined || !store.shared) this.#copy = this.#sync.book.follow(namespace);
  }

  /** The attributes that they match on. It stays the same array for as long as those do. */
  get matchedAttributes(): readonly string[] {
    return this.#copy?.index.attributes ?? [];
  }

  /** Differs after any change. */
  get version(): number {
    return this.#copy?.version ?? 0;
  }

  /** Each is called when they may have changed. */
  get listeners(): Set<() => void> {
    return this.#sync.book.listeners;
  }

  /**
   * Tells the store that there is a call, which keeps the overrides up to date. If they may be out of date now, it
   * gives a promise that resolves when they have been read, or could not be in time.
   */
  noteCall(): Promise<void> | undefined {
    const copy = this.#copy;
    return copy && this.#sync.noteCall((this.#copy = this.#sync.book.follow(copy.limiter, copy)));
  }

  /** What applies to a subject which the planner has accepted. */
  find(subject: unknown): Combination {
    const index = this.#copy?.index;
    if (!index?.size) return NO_OVERRIDES;
    const { planner } = this;
    const matching = index.find(
      planner.reader?.forOverrides(planner.attributesOf(subject)) ?? subject,
      planner.by[0],
    );
    if (matching.length === 0) return NO_OVERRIDES;
    const first = matching[0];
    const others = matching.length > 1 ? matching.slice(1) : NONE;
    const rules = this.#outlines;
    if (first.combined?.rules !== rules || !areSame(first.combined.others, others)) {
      const { ban, applied, id, byRule } = combine(
        matching.map(({ override }) => override),
        rules,
        planner.reader,
      );
      first.combined = { ban, applied, id, byRule, others, rules };
    }
    return first.combined;
  }

  /** The checks of a call that is not banned, as its overrides change them. */
  apply(combination: Combination, checks: Checks, subject: unknown, cost: Cost | undefined): Checks {
    return this.#effects.apply(combination, checks, subject, cost);
  }

  banAnswers(ban: Override, checks: Checks): Answers {
    return this.#effects.banAnswers(ban, checks, this.store.backend.now());
  }

  async add(match: OverrideMatch, options: OverrideOptions): Promise<Override> {
    if (!this.#copy) throw needsName('override()');
    const { content, lastsMs } = parseOverride(match, options, this.#outlines, this.planner.reader);
    const stored = concealOverride(content, this.planner.secrets);
    return withCoverage(await this.#sync.book.add(this.#copy.limiter, stored, lastsMs), this.#outlines);
  }

  async list(): Promise<Override[]> {
    const copy = this.#copy && (await this.#sync.book.read(this.#copy.limiter));
    return (
      copy?.inForce().map(({ override }) => withCoverage(structuredClone(override), this.#outlines)) ?? []
    );
  }

  async remove(id: string, options: ChangeOptions): Promise<boolean> {
    return this.#copy !== undefined && this.#sync.book.remove(this.#copy.limiter, id, options);
  }
}

function areSame(some: readonly Found[], others: readonly Found[]): boolean {
  return some === others || (some.length === others.length && some.every((one, at) => one === others[at]));
}

export function needsName(method: string): ConfigError {
  return new ConfigError(`${method} works on a limiter that has a name. Give it one, such as name: 'api'.`);
}
