import { State } from '../../rules/algorithm';
import { GENERATIONS } from '../../rules/rate/meter';
import { parseClock } from '../../values/clock';
import { parsePositiveCount } from '../../values/count';
import { checkOptions } from '../../values/options';
import { Backend, type Command, type Store } from '../backend';
import {
  BLOCKED,
  COMMIT,
  NEWLY_BLOCKED,
  NOT_BLOCKED,
  OFFEND,
  type Origin,
  PEEK,
  type Step,
  VARIANTS,
} from '../step';
import { Block } from './blocks';
import { find, StateTable } from './state-table';

/** The options of {@link memoryStore}. */
export interface MemoryStoreOptions {
  /** The most states to keep, one per rule and subject. Granted packs and held permits are kept beyond it. */
  maxKeys?: number;
  /** Replaces the clock, for tests. Returns epoch milliseconds. */
  now?: () => number;
}

/** Keeps state in this process. It gives the same answers as `redisStore`. */
export function memoryStore(options: MemoryStoreOptions = {}): Store {
  checkOptions('memoryStore()', options, ['maxKeys', 'now']);
  return new MemoryStore(
    parsePositiveCount('maxKeys', options.maxKeys ?? 1_000_000),
    parseClock(options.now),
  );
}

/** A new state takes its generation from the clock, so the next one after a clearing must lie far from that. */
const GENERATION_STRIDE = 30011;

/** What is left of a state that ended early: the next generation, so that earlier charges cannot be refunded into it. */
class Cleared extends State {}

/** The twin of the script's operations.lua. */
export class MemoryStore extends Backend {
  readonly shared = false;
  readonly #table: StateTable;
  /** Granted packs and held permits, which only ever expire. */
  readonly #pinned = new StateTable(Infinity);
  /** Shared by the decisions of one millisecond. */
  #origin: Origin = { store: this, decidedAt: NaN };

  constructor(maxKeys: number, clock: (() => number) | undefined) {
    super(clock);
    this.#table = new StateTable(maxKeys);
  }

  partition(): undefined {
    return undefined;
  }

  decide(steps: readonly Step[], mode: number): undefined {
    const now = this.clock();
    if (now !== this.#origin.decidedAt) this.#origin = { store: this, decidedAt: now };
    if (steps.length === 1) {
      const state = this.#check(steps[0], now);
      this.#conclude(steps[0], state, passes(steps[0]), mode, now);
    } else {
      const states = steps.map((step) => this.#check(step, now));
      const allowed = steps.every(passes);
      steps.forEach((step, index) => this.#conclude(step, states[index], allowed, mode, now));
    }
    this.#table.trim(now);
    return undefined;
  }

  submit({ step, verb, args, done }: Command): void {
    const now = this.clock();
    const command = step.rule.algorithm.commands[verb];
    let result: unknown;
    if (command) {
      const state = this.#open(this.#table.first(step.tag), step, now);
      const { expiresAt } = state;
      result = command(state, step.rule.settings, now, ...(args as never[]));
      if (step.rule.kind === 'rate' && expiresAt > 0 && state.expiresAt === 0)
        this.#clear(step, state, expiresAt);
      this.#save(step, state, now);
      this.#table.touch(state, state.lastUse < 0 || verb === 'block');
    } else if (verb === 'block') {
      this.#block(step, now).hold(now, args[0] as number);
    } else {
      this.#reset(step, now);
    }
    this.#table.trim(now);
    done(result ?? 0);
  }

  #check(step: Step, now: number): State {
    const first = this.#table.first(step.tag);
    const state = this.#open(first, step, now);
    step.waitMs = step.rule.algorithm.check(state, step.rule.settings, now, step.cost);
    const block = liveBlock(first, step, now);
    if (block && block.until > now) step.block = BLOCKED;
    return state;
  }

  #conclude(step: Step, state: State, allowed: boolean, mode: number, now: number): void {
    const { algorithm, settings, readOnly } = step.rule;
    if (allowed && mode & COMMIT && step.cost > 0 && !readOnly) {
      step.receipt = algorithm.commit(state, settings, now, step.cost);
      this.#save(step, state, now);
    }
    algorithm.status(state, settings, now, step);
    if (!allowed) this.#applyBlock(step, mode, now);
    if (mode !== PEEK) this.#table.touch(state, !allowed);
    step.origin = this.#origin;
  }

  /** The step's live state, or a blank one that is not stored yet. `first` starts the subject's list. */
  #open(first: State | undefined, { rule, tag }: Step, now: number): State {
    const pinned =
      rule.algorithm.storage === 'own-key' ? find(this.#pinned.first(tag), rule.state) : undefined;
    const found = pinned ?? find(first, rule.state);
    const live = found !== undefined && found.expiresAt > now;
    if (live && !(found instanceof Cleared)) return found;
    const state = rule.algorithm.blank();
    state.generation = live ? found.generation : (now % GENERATIONS) | 0;
    return state;
  }

  #save({ rule, tag }: Step, state: State, now: number): void {
    if (state.expiresAt <= now) return;
    if (!state.pinned) {
      if (!state.address) this.#table.insert(tag, rule.state, state);
    } else if (find(this.#pinned.first(tag), rule.state) !== state) {
      this.#table.remove(tag, rule.state);
      this.#pinned.insert(tag, rule.state, state);
      this.#pinned.trim(now);
    }
  }

  #block(step: Step, now: number): Block {
    const block = liveBlock(this.#table.first(step.tag), step, now) ?? new Block();
    if (!block.address) this.#table.insert(step.tag, step.rule.block, block);
    this.#table.touch(block, true);
    return block;
  }

  /** Starts a block if the step is an offence, and shows any block in its answer. */
  #applyBlock(step: Step, mode: number, now: number): void {
    const ladder = step.rule.blockFor;
    if (!step.block && mode & OFFEND && ladder && step.waitMs > 0 && !step.oversized) {
      this.#block(step, now).offend(now, ladder, step.waitMs);
      step.block = NEWLY_BLOCKED;
    }
    if (!step.block) return;
    const left = (step.blockMs = this.#block(step, now).until - now);
    step.waitMs = Math.max(step.waitMs, left);
    if (step.remaining > 0) step.resetMs = left;
    else if (step.resetMs > 0) step.resetMs = Math.max(step.resetMs, left);
    step.remaining = 0;
  }

  /** Clears the rule's block, and its state under every algorithm and window. */
  #reset(step: Step, now: number): void {
    const { space, id } = step.rule.block;
    for (let state = this.#table.first(step.tag); state; state = state.next) {
      const address = state.address!;
      if (address.space !== space || address.id - (address.id % VARIANTS) !== id) continue;
      if (state instanceof Block || state.expiresAt <= now) {
        state.expiresAt = 0;
      } else if (!(state instanceof Cleared)) {
        this.#clear(step, state, state.expiresAt);
      }
    }
  }

  #clear({ tag }: Step, state: State, until: number): void {
    const cleared = new Cleared();
    cleared.expiresAt = until;
    cleared.generation = (state.generation + GENERATION_STRIDE) % GENERATIONS;
    this.#table.insert(tag, state.address!, cleared);
  }
}

function passes({ waitMs, block }: Step): boolean {
  return waitMs === 0 && block === NOT_BLOCKED;
}

function liveBlock(first: State | undefined, { rule }: Step, now: number): Block | undefined {
  const block = find(first, rule.block) as Block | undefined;
  return block && block.expiresAt > now ? block : undefined;
}
