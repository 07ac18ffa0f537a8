import { NEWLY_BLOCKED, PEEK } from '../../constants';
import { allPass, type Answer, type Answers } from '../../model/answer';
import { type Check, type Checks, sameCall } from '../../model/check';
import type { Command, Sent } from '../../model/command';
import { Later } from '../../model/later';
import { type Backend, type MaybeAnswers, Unanswered } from '../../model/backend';

const MAX_AGE_MS = 100;
const MAX_SUBJECTS = 10_000;
const MAX_PER_SUBJECT = 8;

class CachedRefusal {
  readonly checks: Checks;
  #repeated: Answers;
  #repeatedAfterMs = 0;

  constructor(
    private readonly answers: Answers,
    readonly answeredAt: number,
    /** Until then none of its numbers changes, other than by counting down. */
    public validUntil: number,
  ) {
    this.checks = answers.map(({ check }) => check);
    this.#repeated = answers;
  }

  /** Calls in the same millisecond share their answers. */
  at(now: number): Answers {
    const elapsedMs = Math.floor(now - this.answeredAt);
    if (elapsedMs !== this.#repeatedAfterMs) {
      this.#repeatedAfterMs = elapsedMs;
      this.#repeated = this.answers.map((answer) => answer.after(elapsedMs));
    }
    return this.#repeated;
  }
}

/**
 * Repeats a refusal for the very same call, if its rules allow that, so that a flood hardly reaches Redis.
 * Whenever this process changes something about a subject under a limiter, its refusals there are forgotten.
 */
export class RefusalCache implements Backend<MaybeAnswers> {
  /** A refusal is listed under each of its subjects. */
  readonly #bySubject = new Map<string, CachedRefusal[]>();
  #clearedAt = 0;
  /** A refusal that arrives while a refund or reset is under way may be out of date already. */
  #commandsUnderWay = 0;

  constructor(
    private readonly inner: Backend<MaybeAnswers>,
    private readonly injectedClock: (() => number) | undefined,
  ) {}

  decide(checks: Checks, mode: number, since?: number): MaybeAnswers | Later<MaybeAnswers> {
    if (mode === PEEK) return this.inner.decide(checks, mode, since);
    const result = this.#recall(checks) ?? this.inner.decide(checks, mode, since);
    return result instanceof Later ? result.map(this.#learn) : result;
  }

  send<Result>(check: Check, command: Command<Result>): Promise<Sent<Result>> {
    const sending = this.inner.send(check, command);
    if (!check.rule.behaviour.repeatsRefusals) return sending;
    this.#commandsUnderWay++;
    this.#forget(check);
    return sending.then((sent) => {
      this.#commandsUnderWay--;
      if (sent.status === 'postponed') void sent.finished.then(() => this.#forget(check));
      return sent;
    });
  }

  #now(): number {
    return this.injectedClock ? this.injectedClock() : performance.now();
  }

  #recall(checks: Checks): Answers | undefined {
    if (this.#bySubject.size === 0) return undefined;
    const now = this.#now();
    if (now - this.#clearedAt > 2 * MAX_AGE_MS) this.#clear(now);
    for (const cached of this.#bySubject.get(checks[0].subjectKey) ?? []) {
      if (now >= cached.answeredAt && now < cached.validUntil && sameCall(cached.checks, checks))
        return cached.at(now);
    }
    return undefined;
  }

  readonly #learn = (result: MaybeAnswers): MaybeAnswers => {
    if (result instanceof Unanswered) {
      for (const check of result.checks) this.#forget(check);
    } else if (allPass(result) || result.some(({ refusal }) => refusal?.block === NEWLY_BLOCKED)) {
      if (this.#bySubject.size > 0) for (const { check } of result) this.#forget(check);
    } else if (this.#commandsUnderWay === 0 && result.every(isRepeatable)) {
      this.#remember(result);
    }
    return result;
  };

  #remember(answers: Answers): void {
    const { source } = answers[0];
    if (source.by !== 'store') return;
    const now = this.#now();
    const countdowns = answers.flatMap((one) => [
      one.waitMs,
      one.standing.resetMs,
      one.refusal?.blockMs ?? 0,
    ]);
    const lifeMs = Math.min(MAX_AGE_MS, ...countdowns.filter((ms) => ms > 0));
    // Redis read its clock somewhere between the sending and now, and dropped the fraction.
    const cached = this.injectedClock
      ? new CachedRefusal(answers, source.decidedAt, source.decidedAt + lifeMs)
      : new CachedRefusal(answers, now, (source.sentAt ?? now) + lifeMs - 1);
    if (this.#bySubject.size === 0 || this.#bySubject.size >= MAX_SUBJECTS) this.#clear(now);
    for (const subject of new Set(cached.checks.map(({ subjectKey }) => subjectKey))) {
      const listed = this.#bySubject.get(subject) ?? [];
      const others = listed.filter(({ checks }) => !sameCall(checks, cached.checks));
      if (others.length >= MAX_PER_SUBJECT) others.shift()!.validUntil = 0;
      this.#bySubject.set(subject, [...others, cached]);
    }
  }

  #forget({ rule, subjectKey }: Check): void {
    for (const cached of this.#bySubject.get(subjectKey) ?? []) {
      if (cached.checks[0].rule.owner.namespace === rule.owner.namespace) cached.validUntil = 0;
    }
  }

  #clear(now: number): void {
    this.#bySubject.clear();
    this.#clearedAt = now;
  }
}

/** A refusal that could start a block has to reach Redis. */
function isRepeatable({ check, couldStartBlock }: Answer): boolean {
  return check.rule.behaviour.repeatsRefusals === true && !couldStartBlock;
}
