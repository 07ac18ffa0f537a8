import type { Standing } from '../../model/algorithm';
import type { GuardedCheck, GuardVerdict } from '../../model/guard';
import { BURST_MS, type Group } from './climb';
import type { Host } from './event-loop';
import { Place, type PlaceKeeper } from './place';
import { Ranking, RANKS } from './ranks';
import {
  CALM,
  OVERLOADED,
  refusal,
  type ReportingGuard,
  type ShedderReport,
  type ShedderSettings,
} from './verdicts';
import { type Work, Workload } from './workload';

/** How much of the older figures is kept with each new one. */
const GROUP_MEMORY = 0.8;
const ARRIVAL_MEMORY = 0.995;
/** A long turn of the event loop shows that there is a backlog, but not how fast it grows. */
const LEAST_LOOP_SHARE = 1 / 3;
/** An estimate that no group has renewed for this long, beyond the time that the last few took, has lapsed. */
const LAPSE_MS = 2000;

/** The pace at which groups of calls have started, and the slower one at which they have finished. */
interface Paces {
  readonly latest: Group;
  readonly finishedAt: number;
  readonly startGapMs: number;
  readonly finishGapMs: number;
}

/**
 * Says what a shedder would shed, and holds nothing back. It cannot try a limit out, so it estimates the share of
 * calls that the process keeps up with, and names the worst ranks beyond that share.
 */
export class ShadowShedder implements ReportingGuard, PlaceKeeper {
  readonly #workload = new Workload({
    congested: () => (this.#isCongested = true),
    groupFinished: (group, now) => this.#groupFinished(group, now),
  });
  readonly #ranking = new Ranking();
  /** Recent arrivals under overload, by rank. */
  readonly #arrivals = new Float64Array(RANKS);
  #isCongested = false;
  #paces: Paces | undefined;
  /** When the first call of this turn of the event loop came. */
  #turnBeganAt: number | undefined;
  #callsInTurn = 0;

  constructor(private readonly host: Host) {}

  enter({ rule, subjectKey }: GuardedCheck): GuardVerdict {
    const { priority } = rule.settings as ShedderSettings;
    const now = this.host.now();
    this.#workload.sweep(now);
    this.#noteTurn(now);
    const share = this.#servedShare(now);
    if (share < 1 && !this.#fits(this.#ranking.rank(priority, subjectKey, now), share))
      return refusal(this.host);
    return { standing: share < 1 ? OVERLOADED : CALM, waitMs: 0, hold: new Place(this, priority) };
  }

  standing(): Standing {
    return this.#servedShare(this.host.now()) < 1 ? OVERLOADED : CALM;
  }

  report(): ShedderReport {
    this.#workload.sweep(this.host.now());
    const shedding = this.standing() === OVERLOADED;
    return { limit: Infinity, running: this.#workload.running, queued: 0, shedding };
  }

  begin(priority: number): Work {
    return this.#workload.start(priority, this.host.now());
  }

  end(work: Work, isTelling: boolean): void {
    const now = this.host.now();
    this.#workload.sweep(now);
    this.#workload.finish(work, isTelling ? now - work.startedAt : 0, now);
  }

  counts(work: Work): boolean {
    return this.#workload.counts(work);
  }

  #noteTurn(now: number): void {
    this.#callsInTurn++;
    if (this.#turnBeganAt !== undefined) return;
    this.#turnBeganAt = now;
    this.#callsInTurn = 1;
    this.host.nextTurn(() => (this.#turnBeganAt = undefined));
  }

  #servedShare(now: number): number {
    const turnMs = this.#callsInTurn > 1 ? now - (this.#turnBeganAt ?? now) : 0;
    const paces = this.#paces;
    if (paces && now - paces.finishedAt > LAPSE_MS + paces.finishGapMs) this.#calmDown();
    const downstream = this.#isCongested && paces ? paces.startGapMs / paces.finishGapMs : 1;
    return Math.min(1, downstream, Math.max(LEAST_LOOP_SHARE, BURST_MS / turnMs));
  }

  #groupFinished(group: Group, now: number): void {
    const before = this.#paces;
    if (before && group.index < before.latest.index) return;
    const blend = (old: number, gap: number): number => GROUP_MEMORY * old + gap;
    this.#paces = {
      latest: group,
      finishedAt: now,
      startGapMs: before ? blend(before.startGapMs, group.startedAt - before.latest.startedAt) : 0,
      finishGapMs: before ? blend(before.finishGapMs, now - before.finishedAt) : 0,
    };
    if (this.#isCongested && this.#paces.startGapMs >= this.#paces.finishGapMs) this.#calmDown();
  }

  #calmDown(): void {
    if (this.#isCongested) this.#workload.resetClimbs();
    this.#isCongested = false;
    this.#paces = undefined;
  }

  /** Counts an arrival, and says whether it is among the best `share` of them. */
  #fits(rank: number, share: number): boolean {
    const arrivals = this.#arrivals;
    let all = 0;
    let better = 0;
    arrivals[rank]++;
    for (let each = 0; each < RANKS; each++) {
      all += arrivals[each] *= ARRIVAL_MEMORY;
      if (each < rank) better += arrivals[each];
    }
    return better + this.host.random() * arrivals[rank] < share * all;
  }
}
