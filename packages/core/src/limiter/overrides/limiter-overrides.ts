import { ConfigError } from '../../errors';
import type { Answers } from '../../model/answer';
import type { Checks } from '../../model/check';
import type { Cost } from '../../model/decision';
import type { StoreHandle } from '../../model/store';
import type { BoundRule } from '../bound-rule';
import type { Planner } from '../planner';
import { StoreSync } from '../store-sync';
import { Effects } from './effects';
import type { OverrideCopy } from './override-copy';
import { concealOverride, parseOverride } from './parse';
import type { ChangeOptions, Override, OverrideMatch, OverrideOptions } from './types';

/** The overrides of one limiter: how its calls follow them, and how its user changes them. */
export class LimiterOverrides {
  readonly #sync: StoreSync;
  readonly #effects: Effects;
  /** A limiter that shares a store but has no name there, which it may if it stores nothing, has no overrides. */
  #copy: OverrideCopy | undefined;

  /** `rules` has those of the planner, and any local one. */
  constructor(
    private readonly store: StoreHandle,
    { namespace, name }: { readonly namespace: string; readonly name: string | undefined },
    private readonly planner: Planner,
    private readonly rules: readonly BoundRule[],
  ) {
    this.#sync = StoreSync.of(store);
    this.#effects = new Effects(rules, (subject) => planner.attributesOf(subject));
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

  /** The one that applies to a subject which the planner has accepted. */
  find(subject: unknown): Override | undefined {
    const index = this.#copy?.index;
    if (!index?.size) return undefined;
    const { planner } = this;
    return index.find(planner.reader?.forOverrides(planner.attributesOf(subject)) ?? subject, planner.by[0]);
  }

  /** The checks as an override other than a ban changes them. */
  apply(override: Override | undefined, checks: Checks, subject: unknown, cost: Cost | undefined): Checks {
    return override ? this.#effects.apply(override, checks, subject, cost) : checks;
  }

  banAnswers(ban: Override, checks: Checks): Answers {
    return this.#effects.banAnswers(ban, checks, this.store.backend.now());
  }

  async add(match: OverrideMatch, options: OverrideOptions): Promise<Override> {
    if (!this.#copy) throw needsName('override()');
    const outlines = this.rules.map(({ name, definition }) => ({ name, isOverridable: !!definition.limit }));
    const { content, lastsMs } = parseOverride(match, options, outlines, this.planner.reader);
    return this.#sync.book.add(this.#copy.limiter, concealOverride(content, this.planner.secrets), lastsMs);
  }

  async list(): Promise<Override[]> {
    const copy = this.#copy && (await this.#sync.book.read(this.#copy.limiter));
    return copy?.inForce().map(({ override }) => structuredClone(override)) ?? [];
  }

  async remove(id: string, options: ChangeOptions): Promise<boolean> {
    return this.#copy !== undefined && this.#sync.book.remove(this.#copy.limiter, id, options);
  }
}

export function needsName(method: string): ConfigError {
  return new ConfigError(`${method} works on a limiter that has a name. Give it one, such as name: 'api'.`);
}
