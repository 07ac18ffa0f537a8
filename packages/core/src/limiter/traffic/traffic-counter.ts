import type { Answers } from '../../model/answer';
import type { Decision } from '../../model/decision';
import type { Addition, Counts } from '../../tables/tallies';
import type { Override } from '../overrides/types';
import type { Describer } from './describer';
import { CALL_RINGS, TOP_RINGS } from './rings';
import { TopSubjects } from './top-subjects';
import type { TopKind } from './types';

/**
 * A period counts the subject of every call until it has had this many calls, or has met this many new subjects. After
 * that, one call in about 32 stands for the rest.
 */
const EXACT = { calls: 5000, newSubjects: 500 };
const LONGEST_GAP = 63;

/** The calls of a period that has ended. */
export interface Period {
  /** The namespace of the limiter. */
  readonly limiter: string;
  readonly startedAt: number;
  /** No subject in it was counted before this. Those that had to wait for their turn are older than the period. */
  readonly oldestAt: number;
  readonly additions: Addition[];
}

/** Counts one limiter's calls in this process, a period at a time. */
export class TrafficCounter {
  /** Undefined until the period has had a call. */
  startedAt: number | undefined;
  #allowed = 0;
  #degraded = 0;
  #refused: Counts = {};
  #samples = 0;
  #newSubjects = 0;
  /** The calls that the next sample stands for, and how many of them are still to come. */
  #gap = 1;
  #untilSample = 1;
  #top: (Record<TopKind | 'banned', TopSubjects> & { startedAt: number }) | undefined;
  /** Since when the sketches have had calls that are not published, if they have any. */
  #unpublishedSince: number | undefined;

  /** `opened` is told of the first call of each period. */
  constructor(
    readonly describer: Describer,
    private readonly clock: () => number,
    private readonly opened: () => void,
  ) {}

  get hasCalls(): boolean {
    return this.startedAt !== undefined;
  }

  count(
    decision: Pick<Decision, 'reason' | 'degraded'>,
    answers: Answers,
    subject: unknown,
    overrides: readonly Override[],
  ): void {
    const { reason } = decision;
    if (reason === undefined) this.#allowed++;
    else this.#refused[reason] = (this.#refused[reason] ?? 0) + 1;
    if (decision.degraded) this.#degraded++;
    if (--this.#untilSample === 0) this.#sample(reason, answers, subject, overrides);
  }

  /** Ends the period. With no calls in it, it may still have subjects that did not get their turn before. */
  takePeriod(): Period | undefined {
    const top = this.#top;
    if (!top) return undefined;
    const calls = { ...this.#refused, allowed: this.#allowed, degraded: this.#degraded };
    const additions = [
      ...(this.startedAt === undefined
        ? []
        : Object.values(CALL_RINGS).map((ring) => ({ ring, counts: calls }))),
      { ring: TOP_RINGS.allowed, counts: top.allowed.takeNews() },
      { ring: TOP_RINGS.refused, counts: { ...top.refused.takeNews(), ...top.banned.takeNews() } },
    ].filter(({ counts }) => Object.keys(counts).length > 0);
    const period = {
      limiter: this.describer.identity.id,
      startedAt: this.startedAt ?? top.startedAt,
      oldestAt: this.#unpublishedSince ?? top.startedAt,
      additions,
    };
    if (![top.allowed, top.refused, top.banned].some(({ hasNews }) => hasNews))
      this.#unpublishedSince = undefined;
    this.startedAt = undefined;
    this.#refused = {};
    this.#allowed = this.#degraded = this.#samples = this.#newSubjects = 0;
    this.#gap = this.#untilSample = 1;
    return additions.length > 0 ? period : undefined;
  }

  /** Drops the subjects that are not published, if some may be from that time. */
  forgetSubjectsOf(time: number): void {
    if (this.#unpublishedSince !== undefined && this.#unpublishedSince <= time)
      this.#startSketches(this.clock());
  }

  #sample(
    reason: Decision['reason'],
    answers: Answers,
    subject: unknown,
    overrides: readonly Override[],
  ): void {
    if (this.startedAt === undefined) {
      this.#open();
      this.describer.noteAttributes(subject);
    }
    const isAllowed = reason === undefined;
    const tops = this.#top!;
    const top = isAllowed ? tops.allowed : answers[0]?.refusal?.isBan ? tops.banned : tops.refused;
    // A refusal for an outage says nothing about its subject. In a list it would pass for a limit that is used up.
    for (const answer of reason === 'store' ? [] : answers) {
      const { check, refusal } = answer;
      const isListed = check.rule.by.length > 0 ? check.isOfOneSubject && (isAllowed || refusal) : refusal;
      if (isListed && top.add(answer, subject, overrides, this.#gap)) this.#newSubjects++;
    }
    this.describer.noteSettings(answers);
    const isExact = ++this.#samples < EXACT.calls && this.#newSubjects < EXACT.newSubjects;
    // The gaps are random, so that no rhythm in the traffic hides a subject.
    this.#gap = this.#untilSample = isExact ? 1 : 1 + Math.floor(Math.random() * LONGEST_GAP);
  }

  #open(): void {
    const now = (this.startedAt = this.clock());
    // Sketches start afresh now and then, so that subjects who were heavy once do not keep out those who are now.
    if (!this.#top || Math.abs(now - this.#top.startedAt) >= TOP_RINGS.allowed.stepMs)
      this.#startSketches(now);
    this.#unpublishedSince ??= now;
    this.opened();
  }

  #startSketches(now: number): void {
    const { describer } = this;
    this.#top = {
      allowed: new TopSubjects(describer),
      refused: new TopSubjects(describer),
      banned: new TopSubjects(describer, true),
      startedAt: now,
    };
    this.#unpublishedSince = now;
  }
}
