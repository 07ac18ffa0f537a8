/** A `.lua` file, as the build embeds it. */
export interface LuaModule {
  readonly name: string;
  readonly source: string;
  readonly requires: readonly LuaModule[];
}

/** A rule's options, worked out for one subject. They reach Lua as JSON. */
export interface Settings {
  readonly limit?: number;
}

/** Names one state of a subject: the owner's key space and the rule's id. */
export interface Address {
  readonly space: string;
  readonly id: number;
}

/** What the memory store keeps for one rule and subject. An algorithm's state extends it. */
export class State {
  /** From this time on the state counts as absent. A blank state has 0. */
  expiresAt = 0;
  /** Differs after a reset or an expiry, so that a refund finds only the state it was charged to. */
  generation = 0;
  /** The store's own fields. They live here because a wrapper would cost 40 bytes a subject. */
  address: Address | undefined = undefined;
  next: State | undefined = undefined;
  lastUse = 0;

  /** Whether the state must outlast memory pressure. Only for algorithms whose `storage` is `'own-key'`. */
  get pinned(): boolean {
    return false;
  }
}

/** Where a subject stands under a rule. */
export interface Status {
  remaining: number;
  resetMs: number;
  /** One more number of the algorithm's own. */
  detail: number;
}

/** The wait given where nobody can know: for permits, probes and outages. */
export const UNKNOWN_WAIT_MS = 1000;

/** Declared as a method, so that any algorithm can stand where `Algorithm` is expected. */
type CommandOf<S, R> = { run(state: S, rule: R, now: number, ...args: never[]): unknown }['run'];

/**
 * The logic of a rule, as a Lua module and its twin in TypeScript. A store checks every rule of a call,
 * commits all or none, and reads each status.
 */
export interface Algorithm<S extends State = State, R extends Settings = Settings> {
  readonly lua: LuaModule;
  /** Where the Lua keeps its state: in the subject's record (the default), in a key of its own, or in both. */
  readonly storage?: 'record' | 'own-key' | 'both';
  /** Whether `resetMs` is the same however much an allowed call takes. Equal calls can then be charged as one. */
  readonly resetIgnoresCost?: boolean;
  /** Settings for the Lua that only Node can work out, valid for at least a day around `now`. */
  settingsAround?(rule: R, now: number): object;
  blank(): S;
  /** Milliseconds until `cost` fits: 0 when it does now, Infinity when it never will. Takes nothing. */
  check(state: S, rule: R, now: number, cost: number): number;
  /** Takes a cost above 0 and returns the receipt that its `refund` command needs. */
  commit(state: S, rule: R, now: number, cost: number): unknown;
  status(state: S, rule: R, now: number, into: Status): void;
  /**
   * Operations outside a decision, by verb. Each algorithm that commits has
   * `refund(receipt, decidedAt, from, to)`, which lowers a charge of `from` to `to`.
   */
  readonly commands: Readonly<Record<string, CommandOf<S, R>>>;
}
