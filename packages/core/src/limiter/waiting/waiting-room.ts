// A call stands in the line of the count that it waits for. A line sends as many calls to the store at once as
// its count has room for, and their answers are dealt with in the order of sending.
import { COMMIT, NOT_BLOCKED, OFFEND, PEEK } from '../../constants';
import { allPass, type Answers } from '../../model/answer';
import { undo } from '../../model/charge';
import type { Check } from '../../model/check';
import { MAX_TIMER_MS } from '../../values/duration';
import type { Lifetime } from '../../values/lifetime';
import { systemTimers, type Timers } from '../../values/timers';
import type { Waiting } from '../call-options';
import { type Freed, knownWaitMs } from './line';
import { Lines } from './lines';
import { Outdated, type Place, type Waiter, withdraw } from './waiter';

const MAX_WAITERS = 100_000;
const MAX_WAITERS_PER_SUBJECT = 1000;

/** A limiter's waiting calls, first come first served for each count. */
export class WaitingRoom {
  readonly #lines: Lines;
  readonly #waitersBySubject = new Map<string, number>();
  #waiters = 0;
  #arrivals = 0;

  constructor(
    private readonly lifetime: Lifetime,
    /** Whatever is put here is called when the overrides may have changed. */
    private readonly onOverridesChanged: Set<() => void>,
    private readonly decide: (checks: readonly Check[], mode: number) => Promise<Answers>,
    private readonly timers: Timers = systemTimers,
  ) {
    this.#lines = new Lines(timers, (waiter) => this.#review(waiter));
  }

  /** Resolves to the checks' final answer. Rejects, holding nothing, if the call is aborted or outdated first. */
  wait(checks: readonly Check[], { waitMs, signal, isOutdated }: Waiting): Promise<Answers> {
    return new Promise((resolve) => {
      const deadline = this.timers.now() + waitMs;
      const waiter: Waiter = { checks, signal, isOutdated, deadline, resolve, places: [], state: 'standing' };
      waiter.places = this.#lines.placesFor(waiter, ++this.#arrivals);
      this.#review(waiter);
      this.#lines.advance();
      // A call that has joined the back of a line may have an obstacle of its own as well.
      const isBehind = waiter.places.some((place) => place.line.hasEarlier(place));
      if (waiter.state === 'standing' && isBehind) this.#ask(waiter, PEEK);
    });
  }

  /** Tells those who wait for these counts that something was given back. */
  wake(counts: readonly Freed[]): void {
    this.#lines.freed(counts);
  }

  /** Takes the next step for a standing call. */
  #review(waiter: Waiter): void {
    const { places, signal } = waiter;
    if (signal?.aborted) return this.#finish(waiter, Promise.reject(signal.reason));
    if (waiter.isOutdated?.()) return this.#finish(waiter, Promise.reject(new Outdated()));
    const holding = places.filter((place) => place.line.holds(place));
    // A line's room is an estimate, which is no reason to leave a line that still holds the call.
    const obstacle =
      holding.find((place) => place.position >= 0 || place.line.hasEarlier(place)) ?? holding[0];
    const retryAt = Math.max(0, ...places.map((place) => place.line.retryAt(place)));
    if (!this.#canWait(waiter, retryAt) || (obstacle && !this.#admit(waiter))) {
      // Only a call that has stopped waiting is an offence. Out of its turn it takes nothing.
      return this.#ask(waiter, places.some(isOutOfTurn) ? OFFEND : COMMIT | OFFEND);
    }
    if (!obstacle) return this.#ask(waiter, COMMIT);
    this.#lines.stand(obstacle);
    if (obstacle.line.needsLook(obstacle)) this.#ask(waiter, PEEK);
  }

  #canWait({ deadline }: Waiter, retryAt: number): boolean {
    return !this.lifetime.ended && this.timers.now() < deadline && retryAt <= deadline;
  }

  /** Counts the call as waiting, if it is not yet and there is space, and has it reviewed when its wait ends. */
  #admit(waiter: Waiter): boolean {
    if (waiter.dismiss) return true;
    const subject = waiter.places.map(({ line }) => line.count + line.terms).join();
    const counts = this.#waitersBySubject;
    const count = counts.get(subject) ?? 0;
    if (this.#waiters >= MAX_WAITERS || count >= MAX_WAITERS_PER_SUBJECT) return false;
    let cancelTimer: () => void;
    const review = (): void => {
      if (waiter.state === 'standing') this.#review(waiter);
      this.#lines.advance();
    };
    const awaitDeadline = (): void => {
      const leftMs = Math.ceil(Math.min(waiter.deadline - this.timers.now(), MAX_TIMER_MS));
      cancelTimer = this.timers.after(leftMs, () => (this.#canWait(waiter, 0) ? awaitDeadline() : review()));
    };
    const reviewIfOutdated = (): unknown => waiter.isOutdated?.() && review();
    awaitDeadline();
    this.#waiters++;
    counts.set(subject, count + 1);
    this.lifetime.onEnd.add(review);
    this.onOverridesChanged.add(reviewIfOutdated);
    waiter.signal?.addEventListener('abort', review);
    waiter.dismiss = (): void => {
      cancelTimer();
      this.#waiters--;
      if (counts.get(subject) === 1) counts.delete(subject);
      else counts.set(subject, counts.get(subject)! - 1);
      this.lifetime.onEnd.delete(review);
      this.onOverridesChanged.delete(reviewIfOutdated);
      waiter.signal?.removeEventListener('abort', review);
    };
    return true;
  }

  /** A call keeps its place while it peeks. With `OFFEND` this is its last question. */
  #ask(waiter: Waiter, mode: number): void {
    const { places } = waiter;
    const askedAt = this.timers.now();
    const ahead = mode === OFFEND ? places.find(isOutOfTurn) : undefined;
    if (mode !== PEEK) {
      waiter.state = 'asking';
      this.#lines.leave(waiter);
    }
    const taking = ({ cost }: Place): number => (mode & COMMIT ? cost : 0);
    for (const place of places) place.line.asked(place, taking(place));
    const earlier = mode & COMMIT ? places.map(({ line }) => line.attempts) : [];
    const handled = Promise.allSettled([this.decide(waiter.checks, mode), ...earlier]).then(([result]) => {
      const isAwaited = mode !== PEEK || waiter.state === 'standing';
      const answers = isAwaited && result.status === 'fulfilled' ? result.value : undefined;
      const ofCounts = answers?.some(({ refusal }) => refusal?.isDuplicate) ? undefined : answers;
      for (const place of places) place.line.answered(place, taking(place), askedAt, ofCounts?.[place.index]);
      if (answers) this.#answered(waiter, mode, askedAt, ahead ? this.#behind(ahead, answers) : answers);
      else if (isAwaited && result.status === 'rejected') this.#finish(waiter, Promise.reject(result.reason));
      for (const { line } of places) line.resume();
      this.#lines.advance(places);
    });
    if (mode & COMMIT) for (const { line } of places) line.attempts = handled;
  }

  /** Ends the call if its answer is final, and otherwise puts it in the line of what refused it. */
  #answered(waiter: Waiter, mode: number, askedAt: number, answers: Answers): void {
    const { places, checks, signal } = waiter;
    if (mode !== PEEK && signal?.aborted) return this.#finish(waiter, withdraw(answers, signal));
    if (allPass(answers)) {
      if (mode === PEEK) return;
      if (places.every(({ line, arrival }) => line.refusedArrival >= arrival))
        return this.#finish(waiter, answers);
      // Room came between an earlier call's attempt and this one. It is the earlier call's.
      void undo(answers);
      this.#review(waiter);
      return this.wake(checks);
    }
    if (mode & OFFEND) return this.#finish(waiter, answers);
    if (!this.#canWait(waiter, askedAt + Math.max(...answers.map(knownWaitMs))) || !this.#admit(waiter)) {
      if (!answers.some(({ couldStartBlock }) => couldStartBlock)) return this.#finish(waiter, answers);
      // It is asked once more, as an offence.
      waiter.deadline = 0;
    } else {
      const obstacle = obstacleIn(answers, places);
      const { line, arrival } = obstacle;
      if (mode & COMMIT) line.refusedArrival = Math.min(line.refusedArrival, arrival);
      this.#lines.stand(obstacle);
    }
    this.#review(waiter);
  }

  /** A call that fits, but stops waiting before its turn, has its own numbers and the wait of its line. */
  #behind({ line, index }: Place, answers: Answers): Answers {
    if (!allPass(answers)) return answers;
    const { answer, askedAt } = line.refused!;
    const { waitMs } = knownWaitMs(answer) ? answer.after(Math.floor(this.timers.now() - askedAt)) : answer;
    return answers.with(index, answers[index].withRefusal({ waitMs, block: NOT_BLOCKED, blockMs: 0 }));
  }

  #finish(waiter: Waiter, result: Answers | Promise<never>): void {
    waiter.state = 'done';
    waiter.dismiss?.();
    this.#lines.leave(waiter);
    for (const place of waiter.places) this.#lines.release(place);
    waiter.resolve(result);
  }
}

function isOutOfTurn(place: Place): boolean {
  return place.line.refused !== undefined && place.line.hasEarlier(place);
}

/** Of the counts that refused, the most particular: waiting for its own, a subject must not hold up a shared one. */
function obstacleIn(answers: Answers, places: readonly Place[]): Place {
  const [{ check }] = answers
    .filter(({ refusal }) => refusal)
    .sort((a, b) => b.check.rule.by.length - a.check.rule.by.length || b.waitMs - a.waitMs);
  return places.find(({ index }) => answers[index].check === check)!;
}
