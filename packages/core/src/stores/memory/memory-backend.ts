import { COMMIT, GENERATION_STRIDE, GENERATIONS, NOT_BLOCKED, OFFEND, PEEK, VARIANTS } from '../../constants';
import { State } from '../../model/algorithm';
import { Answer, type Answers, refusalOf, type Source } from '../../model/answer';
import type { AppliedRule, Target } from '../../model/applied-rule';
import type { Checks } from '../../model/check';
import type { Command, pardon, Sent } from '../../model/command';
import type { Backend } from '../../model/backend';
import { type TableCommand, type TableName, TableState } from '../../model/table';
import { Block } from './blocks';
import { MemoryUpkeep } from './memory-upkeep';
import { findInList, isAt, StateTable } from './state-table';

/** What is left of a state that ended early: the next generation, so that earlier charges cannot be refunded into it. */
class Cleared extends State {}

/** A table is kept under its name, as a state is under its subject. */
const TABLE = { namespace: 'table', id: 0 };

/** Runs the rules' twins over tables in this process. It does what decide.lua and commands.lua do in Redis. */
export class MemoryBackend implements Backend {
  readonly mayBeConnected = true;
  readonly upkeep: MemoryUpkeep;
  readonly #table: StateTable;
  /** Granted packs, held permits and tables, which only ever expire. */
  readonly #pinned = new StateTable({ maxKeys: Infinity });
  /** That of the latest decision. It is shared by the answers of one millisecond. */
  source: Extract<Source, { by: 'store' }> = { by: 'store', decidedAt: NaN, sentAt: undefined };

  constructor(
    table: StateTable,
    readonly now: () => number,
  ) {
    this.#table = table;
    this.upkeep = new MemoryUpkeep([table, this.#pinned]);
  }

  decide(checks: Checks, mode: number): Answers {
    const now = this.now();
    if (now !== this.source.decidedAt) this.source = { by: 'store', decidedAt: now, sentAt: undefined };
    const answers = new Array<Answer>(checks.length);
    this.#decideFrom(checks.length - 1, true, checks, mode, answers);
    this.#table.trim(now);
    return answers;
  }

  async send<Result>(target: Target, { type, args }: Command<Result>): Promise<Sent<Result>> {
    const now = this.now();
    let result: Result | undefined;
    if (type.run) {
      const state = this.stateOf(target, now);
      const { expiresAt, pinned } = state;
      result = type.run(state, target.rule.settings, now, ...args);
      const hasEndedEarly = expiresAt > 0 && state.expiresAt === 0;
      if (hasEndedEarly && target.rule.algorithm.storage !== 'own-key') this.#clear(target, state, expiresAt);
      else if (hasEndedEarly || (pinned && !state.pinned)) {
        (pinned ? this.#pinned : this.#table).remove(target.subjectKey, target.rule.state);
        state.address = undefined;
      }
      this.#save(target, state, now);
      this.#table.touch(state, state.lastUse < 0 || type.name === 'block');
    } else if (type.name === 'block') {
      this.#block(target, now).hold(now, args[0] as number);
    } else if (type.name === 'pardon') {
      const block = liveBlock(this.#first(target), target, now);
      block?.pardon(now, ...(args as Parameters<typeof pardon>));
    } else {
      this.#reset(target, now);
    }
    this.#table.trim(now);
    return { status: 'done', result: result as Result };
  }

  /** The target's live state, or a blank one that is not stored yet. */
  stateOf(target: Target, now = this.now()): State {
    return this.#open(this.#first(target), target, now);
  }

  async sendToTable<Result>({ namespace }: TableName, { type, args }: TableCommand<Result>): Promise<Result> {
    const now = this.now();
    const found = this.#pinned.find(namespace, TABLE) as TableState | undefined;
    const state = found && found.expiresAt > now ? found : new TableState();
    const result = type.run(state, now, ...args);
    if (state !== found && state.expiresAt > now) this.#pinned.insert(namespace, TABLE, state);
    this.#pinned.trim(now);
    return result;
  }

  async withinDeadline(work: Promise<unknown>): Promise<void> {
    await Promise.allSettled([work]);
  }

  async close(): Promise<void> {}

  /** It lists them in one go, since a state can move between the tables. */
  async *subjectKeysOf({ state }: AppliedRule): AsyncGenerator<string[]> {
    const found = [this.#table, this.#pinned].flatMap((table) => [...table.all((one) => isAt(one, state))]);
    yield found.map(([subjectKey]) => subjectKey);
  }

  /**
   * Checks the rule at `index` and those before it, and then answers each, so that no list has to hold their states
   * meanwhile. `laterPass` is whether the rules after it pass. Returns whether the whole call does.
   */
  #decideFrom(index: number, laterPass: boolean, checks: Checks, mode: number, answers: Answer[]): boolean {
    if (index < 0) return laterPass;
    const now = this.source.decidedAt;
    const check = checks[index];
    const { algorithm, settings, readOnly } = check.rule;
    const first = this.#first(check);
    const state = this.#open(first, check, now);
    const waitMs = algorithm.check(state, settings, now, check.cost, check.details);
    const isBlocked = (liveBlock(first, check, now)?.until ?? 0) > now;
    const passes = waitMs === 0 && !isBlocked;
    const allowed = this.#decideFrom(index - 1, laterPass && passes, checks, mode, answers);

    let receipt: unknown;
    if (allowed && mode & COMMIT && (check.cost > 0 || check.details) && !readOnly) {
      receipt = algorithm.commit(state, settings, now, check.cost, check.details);
      this.#save(check, state, now);
    }
    const standing = algorithm.status(state, settings, now);
    const answer = new Answer(check, this.source, standing, undefined, receipt);
    answers[index] = passes ? answer : this.#refuse(answer, state, waitMs, isBlocked, mode);
    if (mode !== PEEK) this.#table.touch(state, !allowed);
    return allowed;
  }

  /** Starts a block if the call is an offence, which goes by the rule's own limit, and shows any block in the answer. */
  #refuse(answer: Answer, state: State, waitMs: number, isBlocked: boolean, mode: number): Answer {
    const now = this.source.decidedAt;
    const { check } = answer;
    const { algorithm, settings, blockFor } = check.rule;
    if (!isBlocked) {
      const mayOffend = mode & OFFEND && blockFor && !check.oversized;
      const ownWaitMs = mayOffend ? algorithm.check(state, settings.own ?? settings, now, check.cost) : 0;
      if (ownWaitMs === 0) return answer.withRefusal(refusalOf(waitMs, NOT_BLOCKED, 0));
      this.#block(check, now).offend(now, blockFor!, ownWaitMs);
    }
    return this.#block(check, now).showIn(answer, now, waitMs, !isBlocked);
  }

  /** The start of the list of the subject's states under the rule's limiter. */
  #first({ rule, subjectKey }: Target): State | undefined {
    return this.#table.first(subjectKey, rule.block.namespace);
  }

  /** As `stateOf`. `first` starts the subject's list. */
  #open(first: State | undefined, { rule, subjectKey }: Target, now: number): State {
    const found =
      rule.algorithm.storage === 'own-key'
        ? (this.#pinned.find(subjectKey, rule.state) ?? this.#table.find(subjectKey, rule.state))
        : findInList(first, rule.state.id);
    const live = found !== undefined && found.expiresAt > now;
    if (live && !(found instanceof Cleared)) return found;
    const state = rule.algorithm.blank();
    state.generation = live ? found.generation : (now % GENERATIONS) | 0;
    return state;
  }

  #save({ rule, subjectKey }: Target, state: State, now: number): void {
    if (state.expiresAt <= now) return;
    if (!state.pinned) {
      if (!state.address) this.#table.insert(subjectKey, rule.state, state);
    } else if (this.#pinned.find(subjectKey, rule.state) !== state) {
      this.#table.remove(subjectKey, rule.state);
      this.#pinned.insert(subjectKey, rule.state, state);
      this.#pinned.trim(now);
    }
  }

  #block(target: Target, now: number): Block {
    const block = liveBlock(this.#first(target), target, now) ?? new Block();
    if (!block.address) this.#table.insert(target.subjectKey, target.rule.block, block);
    this.#table.touch(block, true);
    return block;
  }

  /** Clears the rule's block, and its state under every algorithm and window. */
  #reset(target: Target, now: number): void {
    const { id } = target.rule.block;
    for (let state = this.#first(target); state; state = state.next) {
      const address = state.address!;
      if (address.id - (address.id % VARIANTS) !== id) continue;
      if (state instanceof Block || state.expiresAt <= now) state.expiresAt = 0;
      else if (!(state instanceof Cleared)) this.#clear(target, state, state.expiresAt);
    }
  }

  #clear({ subjectKey }: Target, state: State, until: number): void {
    const cleared = new Cleared();
    cleared.expiresAt = until;
    cleared.generation = (state.generation + GENERATION_STRIDE) % GENERATIONS;
    this.#table.insert(subjectKey, state.address!, cleared);
  }
}

function liveBlock(first: State | undefined, { rule }: Target, now: number): Block | undefined {
  const block = findInList(first, rule.block.id) as Block | undefined;
  return block && block.expiresAt > now ? block : undefined;
}
