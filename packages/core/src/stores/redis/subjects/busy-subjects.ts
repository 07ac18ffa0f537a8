import type { Target } from '../../../model/applied-rule';
import type { Sent } from '../../../model/command';
import type { Timers } from '../../../values/timers';
import type { Allotment } from '../allotments/allotment';
import { MAX_ALLOTMENT_MS } from '../allotments/constants';
import { UseByOthers } from '../allotments/use-by-others';
import type { RedisCommand } from '../protocol/command-batch';

const REVIEW_MS = 500;
const LEAST_CALLS_PER_SECOND = 10;
/** Each busy subject raises the bar for the next by this many calls a second, so that their number stays small. */
const CALLS_PER_BUSY_SUBJECT = 0.1;
/** How much of its weight a review's traffic keeps at the next one. */
const DECAY = 0.7;

/** The start of a burst shows in this many calls, which are taken to span at least this long. */
const SAMPLE = { calls: 4, leastMs: 2 };

type Traffic = { calls: number; units: number };

const ADD_TRAFFIC = { name: 'addTraffic', delivery: 'report' } as const;

/** The command of traffic-share.lua. */
export function addTraffic(units: number): RedisCommand<number> {
  return { type: ADD_TRAFFIC, args: [units] };
}

/** What a subject's entry has besides, for as long as this process gets many calls for it under one rate rule. */
export class BusySubject {
  allotment: Allotment | undefined;
  /** No allotment is asked for until then. */
  pausedUntil = 0;
  /** The command that stops Redis granting allotments, while it is under way. */
  recalling: Promise<unknown> | undefined;
  readonly others = new UseByOthers();
  /** The traffic since the last review. */
  unreviewed: Traffic = { calls: 0, units: 0 };
  /** That of the present span of an allotment's length, and of the one before. */
  #spanStart = 0;
  #span: Traffic = { calls: 0, units: 0 };
  #earlierSpan: Traffic = this.#span;
  /** The calls since `from`, until they make a sample, and the pace of the latest whole sample. */
  #sample = { from: 0, calls: 0, units: 0 };
  #sampledUnitsPerMs = 0;
  /** Redis's running total of all processes' units, and this process's part of its latest growth. */
  #total: number | undefined;
  #ownGrowth = 0;
  #totalGrowth = 0;

  constructor(
    /** With the rule as it applied to the latest call. */
    public target: Target,
    /** Whatever refers to it, and has to let go when it is no longer busy. */
    readonly entry: { busy: BusySubject | undefined },
  ) {}

  /** This process's part of the subject's traffic lately. Undefined until that is known. */
  get share(): number | undefined {
    return this.#ownGrowth > 0 ? this.#ownGrowth / this.#totalGrowth : undefined;
  }

  count(cost: number, now: number): void {
    this.#advance(now);
    this.#span.calls++;
    this.#span.units += cost;
    this.unreviewed.calls++;
    this.unreviewed.units += cost;
    this.others.countOwn(cost);
    const sample = this.#sample;
    sample.units += cost;
    if (++sample.calls < SAMPLE.calls) return;
    this.#sampledUnitsPerMs = sample.units / Math.max(SAMPLE.leastMs, now - sample.from);
    this.#sample = { from: now, calls: 0, units: 0 };
  }

  /** How fast all processes together may be using the subject's units just now. It errs on the high side. */
  fleetUnitsPerMs(now: number): number {
    const own = Math.max(this.#sampledUnitsPerMs, this.recent(now).units / MAX_ALLOTMENT_MS);
    return this.share === undefined ? Infinity : own / this.share;
  }

  /** About the traffic of the last 100 ms. */
  recent(now: number): Traffic {
    this.#advance(now);
    return this.#span.units >= this.#earlierSpan.units ? this.#span : this.#earlierSpan;
  }

  /** An allotment serves one form of a rule, so the calls under another count afresh. */
  follow(rule: Target['rule']): void {
    this.target = { ...this.target, rule };
    this.forgetRecentCalls();
  }

  forgetRecentCalls(): void {
    this.#span = this.#earlierSpan = { calls: 0, units: 0 };
    this.others.startAfresh();
  }

  /** Takes the total that Redis gave when `units` were added to it. */
  learnTotal(units: number, total: number): void {
    const growth = total - (this.#total ?? Infinity);
    this.#total = total;
    if (growth < units) return;
    this.#ownGrowth = DECAY * this.#ownGrowth + units;
    this.#totalGrowth = DECAY * this.#totalGrowth + growth;
  }

  #advance(now: number): void {
    const elapsedMs = now - this.#spanStart;
    if (elapsedMs < MAX_ALLOTMENT_MS) return;
    const blank = { calls: 0, units: 0 };
    this.#earlierSpan = elapsedMs < 2 * MAX_ALLOTMENT_MS ? this.#span : blank;
    this.#span = blank;
    this.#spanStart = now;
  }
}

/** The subjects that this process gets many calls for. Twice a second it drops those that have calmed down. */
export class BusySubjects {
  readonly #all = new Set<BusySubject>();
  #reviewedAt = 0;
  #cancelReview: (() => void) | undefined;

  /** `report` sends `addTraffic` for the subject, if Redis can be reached. */
  constructor(
    private readonly timers: Timers,
    private readonly report: (target: Target, units: number) => Promise<Sent<number>> | undefined,
  ) {}

  get size(): number {
    return this.#all.size;
  }

  /** How many calls in a second make a subject busy. */
  get threshold(): number {
    return LEAST_CALLS_PER_SECOND + this.#all.size * CALLS_PER_BUSY_SUBJECT;
  }

  add(busy: BusySubject): void {
    this.#all.add(busy);
    if (!this.#cancelReview) this.#schedule();
  }

  close(): void {
    this.#cancelReview?.();
  }

  #schedule(): void {
    this.#reviewedAt = this.timers.now();
    this.#cancelReview = this.timers.after(REVIEW_MS, () => this.#review(), 'idle');
  }

  #review(): void {
    const seconds = (this.timers.now() - this.#reviewedAt) / 1000;
    for (const busy of this.#all) {
      const { calls, units } = busy.unreviewed;
      busy.unreviewed = { calls: 0, units: 0 };
      // It stays down to half the threshold, so that one near it does not come and go.
      if (calls < (this.threshold / 2) * seconds && (busy.allotment?.state ?? 'ended') === 'ended') {
        this.#all.delete(busy);
        busy.entry.busy = undefined;
      } else if (busy.target.rule.onStoreError === 'local') {
        void this.report(busy.target, units)?.then(
          (sent) => sent.status === 'done' && busy.learnTotal(units, sent.result),
        );
      }
    }
    this.#cancelReview = undefined;
    if (this.#all.size > 0) this.#schedule();
  }
}
