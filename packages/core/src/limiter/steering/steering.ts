import { ConfigError } from '../../errors';
import type { Answers } from '../../model/answer';
import type { Checks } from '../../model/check';
import type { Cost, Decision } from '../../model/decision';
import type { StoreHandle } from '../../model/store';
import { Effects } from '../overrides/effects';
import { parseOverride } from '../overrides/parse';
import type { ChangeOptions, Override, OverrideMatch, OverrideOptions } from '../overrides/types';
import type { Planner } from '../planner';
import { Describer, type KindedRule } from '../traffic/describer';
import { Publisher } from '../traffic/publisher';
import { readTop } from '../traffic/rings';
import type { TopKind, TopSubject } from '../traffic/types';
import { StoreSync } from './store-sync';

const NOTHING: readonly string[] = [];

/** Who a limiter is. `id` is its namespace. */
export type Identity = Readonly<{ id: string; name: string | undefined; shadow: boolean }>;

/** One limiter's side of being steered: the overrides that it follows, and the traffic that it publishes. */
export class Steering {
  readonly #effects: Effects;
  readonly #sync: StoreSync;
  /** Only a limiter with a name publishes. */
  readonly #publisher: Publisher | undefined;
  /** False for a limiter that shares a store but has no name there, which it may if it stores nothing. */
  readonly #isSteered: boolean;
  readonly #id: string;

  /** `rules` has those of the planner, and any guard. */
  constructor(
    store: StoreHandle,
    { id, name, shadow }: Identity,
    private readonly planner: Planner,
    private readonly rules: readonly KindedRule[],
  ) {
    const sync = (this.#sync = StoreSync.of(store));
    this.#effects = new Effects(
      rules.map(({ rule }) => rule),
      (subject) => planner.attributesOf(subject),
    );
    this.#id = id;
    this.#isSteered = name !== undefined || !store.shared;
    if (name === undefined) return;
    const describer = new Describer({ id, name, shadow }, rules, planner);
    this.#publisher = new Publisher(store, describer, (publisher) => sync.becameBusy(publisher));
    sync.register(this.#publisher);
  }

  /** The attributes that the overrides match on. */
  get matchedAttributes(): readonly string[] {
    return this.#sync.book.indexes.get(this.#id)?.attributes ?? NOTHING;
  }

  /** Undefined unless a call must wait for the overrides to be read. The promise never rejects. */
  whenFresh(): Promise<void> | undefined {
    return this.#isSteered ? this.#sync.whenFresh() : undefined;
  }

  /** The override that applies to a subject which the planner has accepted. */
  find(subject: unknown): Override | undefined {
    const { indexes } = this.#sync.book;
    const index = indexes.size > 0 ? indexes.get(this.#id) : undefined;
    if (!index) return undefined;
    const { planner } = this;
    const { reader } = planner;
    return index.find(reader ? reader.forOverrides(planner.attributesOf(subject)) : subject, planner.by[0]);
  }

  /** The checks as an override other than a block changes them. */
  apply(override: Override, checks: Checks, subject: unknown, cost: Cost = 1): Checks {
    return this.#effects.apply(override, checks, subject, cost);
  }

  blockedAnswers(override: Override, checks: Checks): Answers {
    return this.#effects.blockedAnswers(override, checks, this.#sync.book.now());
  }

  count(decision: Decision, answers: Answers, subject: unknown): void {
    this.#publisher?.count(decision, answers, subject);
  }

  async add(match: OverrideMatch, options: OverrideOptions): Promise<Override> {
    if (!this.#isSteered) throw needsName('override()');
    const outlines = this.rules.map(({ rule }) => ({
      name: rule.name,
      isOverridable: !!rule.definition.withLimit,
    }));
    const { content, lastsMs } = parseOverride(match, options, outlines, this.planner.reader);
    return this.#sync.book.add(this.#id, content, lastsMs);
  }

  async list(): Promise<Override[]> {
    return (await this.#sync.book.list(this.#id)).map(({ override }) => structuredClone(override));
  }

  remove(id: string, options: ChangeOptions): Promise<boolean> {
    return this.#sync.book.remove(id, options, this.#id);
  }

  async top(kind: TopKind): Promise<TopSubject[]> {
    if (!this.#publisher) throw needsName('top()');
    await this.#sync.publishIfNew();
    return readTop(this.#publisher.traffic, kind);
  }
}

function needsName(method: string): ConfigError {
  return new ConfigError(`${method} works on a limiter that has a name. Give it one, such as name: 'api'.`);
}
