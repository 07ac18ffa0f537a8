import { COMMIT, END_OF_TIME, NEWLY_BLOCKED, OFFEND } from '../../../constants';
import { type Standing, State } from '../../../model/algorithm';
import { allPass, Answer, type Answers, type Refusal, type Source } from '../../../model/answer';
import type { Target } from '../../../model/applied-rule';
import type { Check, Checks } from '../../../model/check';
import type { CommandEffect } from '../../../model/command';
import { HeapBound } from '../../memory/heap-bound';
import { MemoryBackend } from '../../memory/memory-backend';
import { find, StateTable } from '../../memory/state-table';

const MAX_STATES = 100_000;
/** A change made elsewhere takes at most this long to end a refusal that is repeated from memory. */
const MAX_REPEAT_MS = 100;

/** One rule's answer to a refused call, which holds for the very same check until `until`. */
interface Repeatable {
  /** Of the applied rule. */
  readonly serial: number;
  readonly cost: number;
  readonly source: Source;
  readonly standing: Standing;
  readonly refusal: Refusal | undefined;
  readonly from: number;
  readonly until: number;
}

/**
 * What Redis last said about one subject under one rule. Times are by this process's clock. It refers to no rule or
 * call, so that it keeps neither a limiter nor a request alive.
 */
class Seen extends State {
  /** The id of the state that the next four numbers are of. */
  stateId = 0;
  limit = 0;
  remaining = 0;
  resetMs = 0;
  seenAt = 0;
  /** When the subject's block, or the open circuit, ends. */
  blockedUntil = 0;
  repeatable: Repeatable | undefined = undefined;
  /** Whether the local state has been made from this, and Redis has said nothing since. */
  isRestored = false;
}

/**
 * What this process knows of the subjects that called lately. Each has one entry, in one table with one bound. For each
 * rule the entry has what Redis last said and, once there has been an outage, the local state that stands in for Redis's.
 */
export class SubjectMemory {
  readonly local: MemoryBackend;
  readonly #entries = new StateTable(new HeapBound(MAX_STATES));
  /** A refusal that arrives while a refund or reset is under way may be out of date already. */
  #changesUnderWay = 0;
  /** No refusal can be repeated from this time on, which spares most calls a look-up. */
  #repeatsUntil = 0;
  /** The answers of one reply share their source, and one reading of the clock. */
  #latest: { source: Source; at: number } | undefined;

  constructor(
    private readonly clock: () => number,
    private readonly isClockInjected: boolean,
  ) {
    this.local = new MemoryBackend(this.#entries, clock);
  }

  /** The refusal that Redis has just given to the same checks, so that a flood hardly reaches it. */
  repeatRefusal(checks: Checks): Answers | undefined {
    if (this.#repeatsUntil === 0) return undefined;
    const now = this.clock();
    if (now >= this.#repeatsUntil) this.#repeatsUntil = 0;
    const answers: Answer[] = [];
    for (const check of checks) {
      const said = this.#find(check)?.repeatable;
      if (!said || said.serial !== check.rule.serial || said.cost !== check.cost) return undefined;
      if (now < said.from || now >= said.until) return undefined;
      const answer = new Answer(check, said.source, said.standing, said.refusal);
      answers.push(now === said.from ? answer : answer.after(now - said.from));
    }
    return allPass(answers) ? undefined : answers;
  }

  /** How many such calls probably fit. It is `Infinity` where nothing says otherwise. */
  expectedRoom(checks: Checks): number {
    const roomUnder = (check: Check): number => {
      const { id, settings, isBlockOnly } = check.rule;
      const seen = this.#find(check);
      if (seen && seen.blockedUntil > this.clock()) return 0;
      if (check.cost === 0 || isBlockOnly) return Infinity;
      const limit = settings.limit ?? seen?.limit ?? Infinity;
      return (limit - (seen?.stateId === id ? seen.limit - seen.remaining : 0)) / check.cost;
    };
    return Math.min(...checks.map(roomUnder));
  }

  /** Takes note of what Redis has answered. `mode` is the call's. */
  learn(answers: Answers, mode: number): void {
    const { source } = answers[0];
    if (source !== this.#latest?.source) this.#latest = { source, at: this.clock() };
    const now = this.#latest.at;
    const isRefused = !allPass(answers);
    const repeats =
      isRefused &&
      mode !== 0 &&
      this.#changesUnderWay === 0 &&
      answers.every((one) => isRepeatable(one, mode));
    const hasChanged = isRefused ? answers.some(startsBlock) : (mode & COMMIT) !== 0;
    for (const answer of answers) {
      const seen = this.#open(answer.check, isRefused);
      this.#note(seen, answer, now);
      if (repeats) seen.repeatable = this.#repeatableOf(answer, now);
      else if (hasChanged) seen.repeatable = undefined;
    }
    this.#entries.trim(now);
  }

  /** Forgets the refusal under a state while `change`, a command on it, is under way. */
  async whileChanging<T>(target: Target, change: Promise<T>): Promise<T> {
    this.#changesUnderWay++;
    this.forgetRefusal(target);
    const result = await change;
    this.#changesUnderWay--;
    return result;
  }

  forgetRefusal(target: Target): void {
    const seen = this.#find(target);
    if (seen) seen.repeatable = undefined;
  }

  /** Takes note of what a command has done in Redis. */
  learnEffect(target: Target, { blockedMs, addedUsage }: CommandEffect): void {
    const seen = addedUsage ? this.#find(target) : undefined;
    if (seen) seen.remaining -= addedUsage!;
    if (blockedMs) this.#amend(target, { blockedUntil: this.clock() + blockedMs });
  }

  learnReset(target: Target): void {
    this.#amend(target, { blockedUntil: 0, stateId: 0 });
  }

  /** Replaces the local state with what Redis has said since that was last done, if it has said anything. */
  restore(target: Target): void {
    const seen = this.#find(target);
    if (seen?.isRestored) return;
    // For as long as the local state lasts, what Redis says later must be able to replace it.
    Object.assign(seen ?? this.#open(target, false), { isRestored: true, expiresAt: END_OF_TIME });
    if (!seen) return;
    const { id, controls, definition } = target.rule;
    const used = seen.stateId === id ? seen.limit - seen.remaining : 0;
    const blockedMs = seen.blockedUntil - this.clock();
    void this.local.send(target, controls.reset());
    if (used > 0 && definition.rate)
      void this.local.send(target, definition.rate.restore(used, seen.resetMs, seen.seenAt));
    if (blockedMs > 0) void this.local.send(target, controls.block(blockedMs));
  }

  #note(seen: Seen, answer: Answer, now: number): void {
    const { check, standing, refusal, limit = Infinity } = answer;
    const refusedMs = refusal ? (answer.circuitState === 'open' ? refusal.waitMs : refusal.blockMs) : 0;
    seen.isRestored = false;
    seen.blockedUntil = refusedMs && now + refusedMs;
    const keptMs = Math.max(refusedMs, 2 * (check.rule.windowMs ?? 0), standing.resetMs, MAX_REPEAT_MS);
    seen.expiresAt = Math.max(seen.expiresAt, now + keptMs);
    // A block hides how much is left, and a lower limit hides the usage above it.
    const isAboveLimit = seen.stateId === check.rule.id && seen.limit - seen.remaining > limit;
    if (refusedMs || (isAboveLimit && standing.remaining === 0 && seen.limit > limit)) return;
    seen.stateId = limit === Infinity ? 0 : check.rule.id;
    seen.limit = limit;
    seen.remaining = standing.remaining;
    seen.resetMs = standing.resetMs;
    seen.seenAt = now;
  }

  /** It holds until any of its numbers would change other than by counting down. */
  #repeatableOf({ check, source, standing, refusal }: Answer, now: number): Repeatable {
    const { decidedAt, sentAt } = source as Extract<Source, { by: 'store' }>;
    const countdowns = [refusal?.waitMs ?? 0, refusal?.blockMs ?? 0, standing.resetMs].filter((ms) => ms > 0);
    const lifeMs = Math.min(MAX_REPEAT_MS, ...countdowns);
    const from = this.isClockInjected ? decidedAt : now;
    // Redis read its clock somewhere between the sending and now, and both clocks drop their fractions.
    const until = from + lifeMs - (this.isClockInjected ? 0 : performance.now() - sentAt! + 2);
    this.#repeatsUntil = Math.max(this.#repeatsUntil, until);
    return { serial: check.rule.serial, cost: check.cost, source, standing, refusal, from, until };
  }

  #amend(target: Target, changes: Partial<Seen> & Pick<Seen, 'blockedUntil'>): void {
    const seen = Object.assign(this.#open(target, changes.blockedUntil > 0), changes, { isRestored: false });
    seen.expiresAt = Math.max(seen.expiresAt, seen.blockedUntil);
    this.#entries.trim(this.clock());
  }

  #find({ rule, subjectKey }: Target): Seen | undefined {
    return find(this.#entries.first(subjectKey), rule.seen) as Seen | undefined;
  }

  /** It is blank if there was none. That of a subject who is being refused is kept for longest. */
  #open(target: Target, isRefused: boolean): Seen {
    let seen = this.#find(target);
    if (!seen) this.#entries.insert(target.subjectKey, target.rule.seen, (seen = new Seen()));
    this.#entries.touch(seen, isRefused);
    return seen;
  }
}

function startsBlock({ refusal }: Answer): boolean {
  return refusal?.block === NEWLY_BLOCKED;
}

/** Only time is likely to end a refusal under a rate rule. One that could start a block has to reach Redis. */
function isRepeatable(answer: Answer, mode: number): boolean {
  const { definition, isBlockOnly } = answer.check.rule;
  const mayOffendYet = !(mode & OFFEND) && answer.couldStartBlock;
  return (definition.rate !== undefined || isBlockOnly) && !mayOffendYet && !startsBlock(answer);
}
