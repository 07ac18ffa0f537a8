import { COMMIT, GENERATION_STRIDE, GENERATIONS, NOT_BLOCKED, OFFEND, PEEK, VARIANTS } from '../../constants';
import { State } from '../../model/algorithm';
import { Answer, type Answers, type Source } from '../../model/answer';
import type { AppliedRule, Check, Checks } from '../../model/check';
import type { Command, pardon, Sent } from '../../model/command';
import type { Backend } from '../../model/backend';
import { Block } from './blocks';
import { type Bound, find, StateTable } from './state-table';

/** What is left of a state that ended early: the next generation, so that earlier charges cannot be refunded into it. */
class Cleared extends State {}

/** Runs the rules' twins over tables in this process. It does what decide.lua and commands.lua do in Redis. */
export class MemoryBackend implements Backend {
  readonly #table: StateTable;
  /** Granted packs and held permits, which only ever expire. */
  readonly #pinned = new StateTable({ maxKeys: Infinity });
  /** That of the latest decision. It is shared by the answers of one millisecond. */
  source: Extract<Source, { by: 'store' }> = { by: 'store', decidedAt: NaN, sentAt: undefined };

  constructor(
    bound: Bound,
    private readonly clock: () => number,
  ) {
    this.#table = new StateTable(bound);
  }

  decide(checks: Checks, mode: number): Answers {
    const now = this.clock();
    if (now !== this.source.decidedAt) this.source = { by: 'store', decidedAt: now, sentAt: undefined };
    const answers = new Array<Answer>(checks.length);
    this.#decideFrom(checks.length - 1, true, checks, mode, answers);
    this.#table.trim(now);
    return answers;
  }

  async send<Result>(check: Check, { type, args }: Command<Result>): Promise<Sent<Result>> {
    const now = this.clock();
    let result: Result | undefined;
    if (type.run) {
      const state = this.#open(this.#table.first(check.subjectKey), check, now);
      const { expiresAt } = state;
      result = type.run(state, check.rule.settings, now, ...args);
      const hasEndedEarly = expiresAt > 0 && state.expiresAt === 0;
      if (hasEndedEarly && check.rule.algorithm.storage !== 'own-key') this.#clear(check, state, expiresAt);
      else if (hasEndedEarly)
        (state.pinned ? this.#pinned : this.#table).remove(check.subjectKey, check.rule.state);
      this.#save(check, state, now);
      this.#table.touch(state, state.lastUse < 0 || type.name === 'block');
    } else if (type.name === 'block') {
      this.#block(check, now).hold(now, args[0] as number);
    } else if (type.name === 'pardon') {
      const block = liveBlock(this.#table.first(check.subjectKey), check, now);
      block?.pardon(now, ...(args as Parameters<typeof pardon>));
    } else {
      this.#reset(check, now);
    }
    this.#table.trim(now);
    return { status: 'done', result: result as Result };
  }

  /** It lists them in one go, since a state can move between the tables. */
  async *subjectKeysOf({ state }: AppliedRule): AsyncGenerator<string[]> {
    yield [...this.#table.subjectsWith(state), ...this.#pinned.subjectsWith(state)];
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
    const first = this.#table.first(check.subjectKey);
    const state = this.#open(first, check, now);
    const waitMs = algorithm.check(state, settings, now, check.cost);
    const isBlocked = (liveBlock(first, check, now)?.until ?? 0) > now;
    const passes = waitMs === 0 && !isBlocked;
    const allowed = this.#decideFrom(index - 1, laterPass && passes, checks, mode, answers);

    let receipt: unknown;
    if (allowed && mode & COMMIT && check.cost > 0 && !readOnly) {
      receipt = algorithm.commit(state, settings, now, check.cost);
      this.#save(check, state, now);
    }
    const standing = algorithm.status(state, settings, now);
    const answer = new Answer(check, this.source, standing, undefined, receipt);
    answers[index] = passes ? answer : this.#refuse(answer, waitMs, isBlocked, mode);
    if (mode !== PEEK) this.#table.touch(state, !allowed);
    return allowed;
  }

  /** Starts a block if the call is an offence, and shows any block in the answer. */
  #refuse(answer: Answer, waitMs: number, isBlocked: boolean, mode: number): Answer {
    const now = this.source.decidedAt;
    const { check } = answer;
    const { blockFor } = check.rule.definition;
    if (!isBlocked) {
      if (!(mode & OFFEND) || !blockFor || check.oversized)
        return answer.withRefusal({ waitMs, block: NOT_BLOCKED, blockMs: 0 });
      this.#block(check, now).offend(now, blockFor, waitMs);
    }
    return this.#block(check, now).showIn(answer, now, waitMs, !isBlocked);
  }

  /** The check's live state, or a blank one that is not stored yet. `first` starts the subject's list. */
  #open(first: State | undefined, { rule, subjectKey }: Check, now: number): State {
    const pinned =
      rule.algorithm.storage === 'own-key' ? find(this.#pinned.first(subjectKey), rule.state) : undefined;
    const found = pinned ?? find(first, rule.state);
    const live = found !== undefined && found.expiresAt > now;
    if (live && !(found instanceof Cleared)) return found;
    const state = rule.algorithm.blank();
    state.generation = live ? found.generation : (now % GENERATIONS) | 0;
    return state;
  }

  #save({ rule, subjectKey }: Check, state: State, now: number): void {
    if (state.expiresAt <= now) return;
    if (!state.pinned) {
      if (!state.address) this.#table.insert(subjectKey, rule.state, state);
    } else if (find(this.#pinned.first(subjectKey), rule.state) !== state) {
      this.#table.remove(subjectKey, rule.state);
      this.#pinned.insert(subjectKey, rule.state, state);
      this.#pinned.trim(now);
    }
  }

  #block(check: Check, now: number): Block {
    const block = liveBlock(this.#table.first(check.subjectKey), check, now) ?? new Block();
    if (!block.address) this.#table.insert(check.subjectKey, check.rule.block, block);
    this.#table.touch(block, true);
    return block;
  }

  /** Clears the rule's block, and its state under every algorithm and window. */
  #reset(check: Check, now: number): void {
    const { namespace, id } = check.rule.block;
    for (let state = this.#table.first(check.subjectKey); state; state = state.next) {
      const address = state.address!;
      if (address.namespace !== namespace || address.id - (address.id % VARIANTS) !== id) continue;
      if (state instanceof Block || state.expiresAt <= now) state.expiresAt = 0;
      else if (!(state instanceof Cleared)) this.#clear(check, state, state.expiresAt);
    }
  }

  #clear({ subjectKey }: Check, state: State, until: number): void {
    const cleared = new Cleared();
    cleared.expiresAt = until;
    cleared.generation = (state.generation + GENERATION_STRIDE) % GENERATIONS;
    this.#table.insert(subjectKey, state.address!, cleared);
  }
}

function liveBlock(first: State | undefined, { rule }: Check, now: number): Block | undefined {
  const block = find(first, rule.block) as Block | undefined;
  return block && block.expiresAt > now ? block : undefined;
}
