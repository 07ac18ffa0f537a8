import type { LuaModule } from './lua';

/** A rule's options, worked out for one subject. Lua gets them under the same names, so each must fit in JSON. */
export interface Settings {
  readonly limit?: number;
  /** Set under a rate rule whose limit an override has lowered: the settings by which other calls on its count go. */
  readonly own?: Settings;
}

/** Names one of a subject's states. The namespace is its owner's, which is a limiter or a ledger. */
export interface Address {
  readonly namespace: string;
  readonly id: number;
}

/** What the memory store keeps for one rule and subject. An algorithm's state extends it. */
export class State {
  /** From this time on the state counts as absent. A blank state has 0. */
  expiresAt = 0;
  /** Differs after a reset or an expiry, so that a refund finds only the state that it was charged to. */
  generation = 0;
  /** The next three fields are the store's. They live here because a wrapper would cost 40 bytes a subject. */
  address: Address | undefined = undefined;
  next: State | undefined = undefined;
  lastUse = 0;

  /** Whether the state must outlast memory pressure. Only for algorithms whose `storage` is `'own-key'`. */
  get pinned(): boolean {
    return false;
  }
}

/** Where a subject stands under a rule. */
export interface Standing {
  readonly remaining: number;
  readonly resetMs: number;
  /** What `remaining` is a part of, if that is not one of the rule's settings. */
  readonly limit?: number;
  /** The usage, if that can be more than the limit. */
  readonly used?: number;
}

/**
 * How a rule counts, as Lua for Redis and as its twin in TypeScript for memory. A store checks every rule of a
 * call, commits all or none, and reads each status. The Lua's side is described in scripts/algorithms.lua.
 */
export interface Algorithm<S extends State = State, R extends Settings = Settings> {
  /** Its name is part of stored ids, so it never changes. */
  readonly lua: LuaModule;
  /** Where the Lua keeps its state: in the subject's record, in a key of its own, or in both. */
  readonly storage: 'record' | 'own-key' | 'both';
  /**
   * Code that checks and commits in one go, which spares Redis building the module. With `resetIgnoresCost`, `resetMs`
   * is the same however much an allowed call takes, so equal calls can be charged as one.
   */
  readonly inline?: { readonly lua: string; readonly resetIgnoresCost: boolean };
  /**
   * The names of further keys that the Lua keeps beside its own. It gets `name` as `rule.nameKey`. The twin has all that
   * in its one state.
   */
  sideKeys?(rule: R): readonly string[];
  /** Whether its checks may have `details`. Lua gets them as `rule.details`, which is false if there are none. */
  readonly takesDetails?: boolean;
  /** The field of the standing that takes the third result of the Lua's `status`, if that has one. */
  readonly extraField?: string;
  /** The settings whose change starts the count afresh. They are part of stored ids. */
  variant(rule: R): readonly (number | string)[];
  /** What only Node can work out, as JSON that is valid for a day around `now`. Lua gets it as `rule.around`. */
  settingsAround?(rule: R, now: number): string;
  blank(): S;
  /** Milliseconds until `cost` fits: 0 when it does now, Infinity when it never will, or `DUPLICATE`. Takes nothing. */
  check(state: S, rule: R, now: number, cost: number, details?: unknown): number;
  /** Takes a cost, and returns the receipt that the rule's hold needs to find it again. Without details it is above 0. */
  commit(state: S, rule: R, now: number, cost: number, details?: unknown): unknown;
  status(state: S, rule: R, now: number): Standing;
}
