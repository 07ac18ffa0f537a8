import { COMMIT, END_OF_TIME, NEWLY_BLOCKED, OFFEND, PEEK, SCREEN } from '../../../constants';
import type { Standing } from '../../../model/algorithm';
import { allPass, Answer, type Answers, type Source } from '../../../model/answer';
import type { Target } from '../../../model/applied-rule';
import type { Check, Checks } from '../../../model/check';
import type { CommandEffect } from '../../../model/command';
import { ownCopy } from '../../../values/key-text';
import type { Timers } from '../../../values/timers';
import { HeapBound } from '../../memory/heap-bound';
import { MemoryBackend } from '../../memory/memory-backend';
import { StateTable } from '../../memory/state-table';
import { BusySubject, type BusySubjects } from './busy-subjects';
import { type Repeatable, Seen } from './seen';

const MAX_STATES = 100_000;
/** A change made elsewhere takes at most this long to end a refusal that is repeated from memory. */
const MAX_REPEAT_MS = 100;
/** What Redis has said is kept for as long as the usage can count, and at least for this long. */
const LEAST_KEPT_MS = 1000;

/** The clocks of a store. */
interface Clocks {
  clock(): number;
  readonly injectedClock: unknown;
  readonly timers: Timers;
}

/**
 * What this process knows of the subjects that called lately. Each has one entry, in one table with one bound. For each
 * rule the entry has what Redis last said and, once there has been an outage, the local state that stands in for Redis's.
 */
export class SubjectMemory {
  readonly local: MemoryBackend;
  /** How long the latest answer took. */
  roundTripMs = 0;
  readonly #entries = new StateTable(new HeapBound(MAX_STATES));
  /** A refusal that arrives while a refund or reset is under way may be out of date already. */
  #changesUnderWay = 0;
  /** No refusal can be repeated from this time on, which spares most calls a look-up. */
  #repeatsUntil = 0;
  /** The answers of one reply share their source, and one reading of the clock. */
  #latestSource: Source | undefined;
  #latestAt = 0;
  private readonly clock: () => number;

  /** Without `busy`, no subject counts as busy. */
  constructor(
    private readonly clocks: Clocks,
    private readonly busy: BusySubjects | undefined,
  ) {
    this.clock = clocks.clock;
    this.local = new MemoryBackend(this.#entries, this.clock);
  }

  find({ rule, subjectKey }: Target): Seen | undefined {
    return this.#entries.find(subjectKey, rule.seen) as Seen | undefined;
  }

  /** The refusal that Redis has just given to the same checks, so that a flood hardly reaches it. */
  repeatRefusal(checks: Checks): Answers | undefined {
    if (this.#repeatsUntil === 0) return undefined;
    const now = this.clock();
    if (now >= this.#repeatsUntil) this.#repeatsUntil = 0;
    const answers: Answer[] = [];
    for (const check of checks) {
      const said = this.find(check)?.repeatable;
      if (!said || said.serial !== check.rule.serial || said.cost !== check.cost) return undefined;
      if (now < said.from || now >= said.until) return undefined;
      const answer = new Answer(check, said.source, said.standing, said.refusal);
      answers.push(now === said.from ? answer : answer.after(now - said.from));
    }
    if (allPass(answers)) return undefined;
    for (const check of checks) this.#countCall(this.find(check)!, check, now);
    return answers;
  }

  /** How many such calls probably fit. It is `Infinity` where nothing says otherwise. */
  expectedRoom(checks: Checks): number {
    const roomUnder = (check: Check): number => {
      const { id, settings, isBlockOnly } = check.rule;
      const seen = this.find(check);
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
    if (source !== this.#latestSource && source.by === 'store') {
      this.#latestSource = source;
      this.#latestAt = this.clock();
      this.roundTripMs = this.clocks.timers.now() - source.sentAt!;
    }
    const now = this.#latestAt;
    const isRefused = !allPass(answers);
    const repeats =
      isRefused &&
      mode !== PEEK &&
      this.#changesUnderWay === 0 &&
      answers.every((one) => isRepeatable(one, mode));
    const hasChanged = isRefused ? answers.some(startsBlock) : (mode & COMMIT) !== 0;
    for (const answer of answers) {
      const seen = this.#open(answer.check, isRefused);
      const { check, standing, refusal, limit = Infinity } = answer;
      const refusedMs = refusal ? (answer.circuitState === 'open' ? refusal.waitMs : refusal.blockMs) : 0;
      // A block hides how much is left.
      if (refusedMs) this.#amend(seen, { blockedUntil: now + refusedMs });
      else this.#note(seen, check, standing, limit, now);
      // A call that passes its screening is counted when it is committed.
      if (mode & COMMIT || (mode === SCREEN && isRefused)) this.#countCall(seen, check, now);
      if (repeats) seen.repeatable = this.#repeatableOf(answer, now);
      else if (hasChanged) seen.repeatable = undefined;
    }
    this.#entries.trim(now);
  }

  /** Takes note of a check that Redis has not answered. */
  noteUnanswered(check: Check, isCall: boolean): void {
    const seen = this.find(check);
    if (!seen) return;
    seen.repeatable = undefined;
    if (isCall) this.#countCall(seen, check, this.clock());
  }

  /** What was left when Redis or an allotment last said, and how long it is now until that rises. */
  standingOf(target: Target): Standing {
    const seen = this.find(target);
    if (seen?.stateId !== target.rule.id) return { remaining: 0, resetMs: 0 };
    return { remaining: seen.remaining, resetMs: seen.seenAt + seen.resetMs - this.clock() };
  }

  /** Takes note of where an allotment has left a state. */
  learnStanding(target: Target, standing: Standing): void {
    this.#note(this.#open(target, false), target, standing, target.rule.settings.limit!, this.clock());
  }

  /** Each subject, and its entry under a rule, that has usage from an outage which Redis has not been charged. */
  withUnrecordedUsage(): [subjectKey: string, seen: Seen][] {
    return [...this.#entries.all((state) => state instanceof Seen && state.unrecorded !== undefined)] as [
      string,
      Seen,
    ][];
  }

  forgetUnrecorded(target: Target): void {
    const seen = this.find(target);
    if (seen) seen.unrecorded = undefined;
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
    const seen = this.find(target);
    if (seen) seen.repeatable = undefined;
  }

  /** Takes note of what a command has done in Redis. */
  learnEffect(target: Target, { blockedMs, addedUsage }: CommandEffect): void {
    const seen = addedUsage ? this.find(target) : undefined;
    if (seen?.stateId === target.rule.id) seen.remaining -= addedUsage!;
    if (blockedMs) this.#amend(this.#open(target, true), { blockedUntil: this.clock() + blockedMs });
    this.#entries.trim(this.clock());
  }

  learnReset(target: Target): void {
    const seen = this.find(target);
    if (seen) this.#amend(seen, { blockedUntil: 0, stateId: 0 });
  }

  /** Replaces the local state with what Redis has said since that was last done, if it has said anything. */
  restore(target: Target): void {
    const { id, controls, definition, blockFor } = target.rule;
    const known = this.find(target);
    const seen = this.#open(target, known !== undefined && known.lastUse < 0);
    // For as long as the local state lasts, what Redis says later must be able to replace it.
    const localEnd = definition.rate && !blockFor ? this.clock() + keptMs(target) : END_OF_TIME;
    seen.expiresAt = Math.max(seen.expiresAt, localEnd);
    const isUpToDate = !known || seen.isRestored;
    seen.isRestored = true;
    if (isUpToDate) return;
    const used = seen.stateId === id ? seen.limit - seen.remaining : 0;
    const blockedMs = seen.blockedUntil - this.clock();
    void this.local.send(target, controls.reset());
    if (used > 0 && definition.rate)
      void this.local.send(target, definition.rate.restore(used, seen.resetMs, seen.seenAt));
    if (blockedMs > 0) void this.local.send(target, controls.block(blockedMs));
  }

  /** Follows a local charge. One beyond the limit can count for far longer than the rule's window. */
  keepWhileUsageCounts(target: Target): void {
    const seen = this.find(target);
    if (seen) seen.expiresAt = Math.max(seen.expiresAt, this.local.stateOf(target).expiresAt);
  }

  #note(seen: Seen, target: Target, { remaining, resetMs }: Standing, limit: number, now: number): void {
    const { rule } = target;
    // A lower limit hides the usage above it.
    const isHidden =
      remaining === 0 &&
      seen.stateId === rule.id &&
      seen.limit > limit &&
      seen.limit - seen.remaining > limit;
    seen.blockedUntil = 0;
    seen.isRestored = false;
    seen.expiresAt = Math.max(seen.expiresAt, now + Math.max(keptMs(target), resetMs));
    if (isHidden) return;
    seen.stateId = limit === Infinity ? 0 : rule.id;
    seen.limit = limit;
    seen.remaining = remaining;
    seen.resetMs = resetMs;
    seen.seenAt = now;
  }

  #countCall(seen: Seen, { rule, subjectKey, cost }: Check, now: number): void {
    const { busy } = seen;
    if (busy) {
      if (busy.target.rule !== rule) busy.follow(rule);
      return busy.count(cost, this.clocks.timers.now());
    }
    if (!this.busy || !rule.definition.rate || rule.isBlockOnly) return;
    if (Math.abs(now - seen.countedFrom) >= 1000) {
      seen.countedFrom = now;
      seen.calls = 0;
    }
    if (++seen.calls >= this.busy.threshold)
      this.busy.add((seen.busy = new BusySubject({ rule, subjectKey: ownCopy(subjectKey) }, seen)));
  }

  /** It holds until any of its numbers would change other than by counting down. */
  #repeatableOf({ check, source, standing, refusal }: Answer, now: number): Repeatable {
    const { decidedAt, sentAt } = source as Extract<Source, { by: 'store' }>;
    const countdowns = [refusal?.waitMs ?? 0, refusal?.blockMs ?? 0, standing.resetMs].filter((ms) => ms > 0);
    const lifeMs = Math.min(MAX_REPEAT_MS, ...countdowns);
    const { injectedClock, timers } = this.clocks;
    const from = injectedClock ? decidedAt : now;
    // Redis read its clock somewhere between the sending and now, and both clocks drop their fractions.
    const until = from + lifeMs - (injectedClock ? 0 : timers.now() - sentAt! + 2);
    this.#repeatsUntil = Math.max(this.#repeatsUntil, until);
    return { serial: check.rule.serial, cost: check.cost, source, standing, refusal, from, until };
  }

  #amend(seen: Seen, changes: Partial<Seen>): void {
    Object.assign(seen, changes, { isRestored: false });
    seen.expiresAt = Math.max(seen.expiresAt, seen.blockedUntil);
  }

  /** It is blank if there was none. That of a subject who is being refused is kept for longest. */
  #open(target: Target, isRefused: boolean): Seen {
    let seen = this.find(target);
    if (!seen) this.#entries.insert(target.subjectKey, target.rule.seen, (seen = new Seen()));
    this.#entries.touch(seen, isRefused);
    return seen;
  }
}

function keptMs({ rule }: Target): number {
  return Math.max(2 * (rule.windowMs ?? 0), LEAST_KEPT_MS);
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
