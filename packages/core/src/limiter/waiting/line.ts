import type { Answer } from '../../model/answer';
import type { Target } from '../../model/applied-rule';
import type { Timers } from '../../values/timers';
import { ArrivalOrder, type Arrived } from './arrival-order';

/**
 * How often a line looks at its count: when nobody can know the wait, and when the wait is known but a refund
 * elsewhere could shorten it. With many sleeping lines the pause grows, so that they cannot flood the store:
 * past 200 lines of the first kind, or 5,000 of the second.
 */
const POLL_MS = { unknown: 40, known: 1000 };
const POLL_MS_PER_LINE = 0.2;

/** What a line knows of a call. */
export interface Claim extends Arrived {
  /** At least 1, since a free call needs its turn too. */
  readonly cost: number;
}

/** A count to which something was given back, with the cost of the call that did so, if one did. */
export type Freed = Target & { readonly cost?: number };

/** What the lines of one limiter share. */
export interface LineContext<Place extends Claim> {
  readonly timers: Timers;
  readonly sleeping: Record<keyof typeof POLL_MS, number>;
  awoke(line: Line<Place>): void;
}

/** How a line will next hear of its count. A stale one has to look. */
type Watch =
  | { readonly name: 'stale' }
  | { readonly name: 'asking'; readonly place: Claim }
  | { readonly name: 'sleeping'; readonly refusedCost: number; end(): void };

const STALE: Watch = { name: 'stale' };

/** Whether room comes only when other calls end, which nobody can foresee. So it is with permits and probes. */
function waitsForOtherCalls({ check, circuitState }: Answer): boolean {
  return check.rule.definition.cost === 'places' || circuitState === 'half-open';
}

/** The refusal's wait if that is exact, and otherwise 0. */
export function knownWaitMs(answer: Answer): number {
  const { source, refusal, waitMs } = answer;
  if (refusal?.block || waitMs === Infinity) return waitMs;
  return source.by === 'deny' || waitsForOtherCalls(answer) ? 0 : waitMs;
}

/** What may be sent after a passing answer. Where nothing is counted, that is everything. */
function roomAfter(answer: Answer): number {
  if (answer.check.cost === 0 || answer.source.by === 'allow') return Infinity;
  return answer.limit !== undefined || waitsForOtherCalls(answer) ? answer.standing.remaining : Infinity;
}

/** On Cluster, attempts can reach a count in another order than they were sent in. */
function isOlder(answer: Answer, other: Answer): boolean {
  const timeOf = ({ source }: Answer): number => ('decidedAt' in source ? source.decidedAt : NaN);
  return (timeOf(answer) - timeOf(other) || other.standing.remaining - answer.standing.remaining) < 0;
}

/** The calls that wait for one count under one limit, and what the store has lately said about that count. */
export class Line<Place extends Claim> {
  readonly places = new ArrivalOrder<Place>();
  /** How many calls need the count, whether or not they stand here. */
  users = 0;
  /** The lines that everybody who stands here needs. */
  common: readonly Line<Place>[] = [];
  /** Resolves when every attempt sent so far has been dealt with. */
  attempts: Promise<void> | undefined;
  /** The earliest arrival that was refused while later attempts are still under way. Those must not pass. */
  refusedArrival = Infinity;
  /** The latest refusal of the front of the line. `retryAt` is 0 unless the count is known to refuse until then. */
  refused: { readonly answer: Answer; readonly askedAt: number; retryAt: number } | undefined;
  /** The cost that probably fits, besides the cost that is under way. */
  #room = Infinity;
  #underWay = 0;
  /** The passing answer that the store gave last, among attempts that overlap. */
  #latest: Answer | undefined;
  #watch: Watch = STALE;

  constructor(
    readonly count: string,
    readonly terms: string,
    private readonly context: LineContext<Place>,
  ) {}

  hasEarlier({ arrival }: Place): boolean {
    return Math.min(this.refusedArrival, this.places.first?.arrival ?? Infinity) < arrival;
  }

  /** Whether the call has to wait here. With nobody waiting or asking, only an attempt can tell. */
  holds(place: Place): boolean {
    if (this.hasEarlier(place) || this.refusedArrival < Infinity) return true;
    return place.cost > this.#room && (this.#underWay > 0 || this.places.first !== undefined);
  }

  /** The time before which the call is certain not to pass, or 0. */
  retryAt(place: Place): number {
    const largest = Math.max(place.cost, (this.hasEarlier(place) && this.places.first?.cost) || 0);
    return this.refused && this.refused.answer.check.cost <= largest ? this.refused.retryAt : 0;
  }

  /** Whether the call is at the front, and no answer or timer will bring it news. */
  needsLook(place: Place): boolean {
    const watch = this.#watch;
    if (this.places.first !== place || this.#underWay > 0) return false;
    return watch.name === 'stale' || (watch.name === 'sleeping' && place.cost < watch.refusedCost);
  }

  /** `taking` is the cost that the question takes if it passes. */
  asked(place: Place, taking: number): void {
    this.#room -= taking;
    this.#underWay += taking;
    if (this.#speaksForLine(place, taking)) this.#setWatch({ name: 'asking', place });
  }

  /** Follows each `asked`. There is no answer if the question failed, or its call has moved on. */
  answered(place: Place, taking: number, askedAt: number, answer: Answer | undefined): void {
    this.#underWay -= taking;
    if (!answer || !this.#speaksForLine(place, taking)) {
      if (answer?.refusal) this.refused ??= { answer, askedAt, retryAt: 0 };
      if (this.#watch.name === 'asking' && this.#watch.place === place) this.#setWatch(STALE);
    } else if (answer.refusal) {
      const waitMs = knownWaitMs(answer);
      this.#room = 0;
      this.refused = { answer, askedAt, retryAt: waitMs && askedAt + waitMs };
      // A line is stale here if something was given back after the question left.
      if (this.#watch.name !== 'stale') this.#sleep(place.cost, this.refused.retryAt);
    } else {
      if (!this.#latest || !isOlder(answer, this.#latest)) this.#latest = answer;
      this.#room = Math.max(roomAfter(this.#latest) - this.#underWay, taking ? 0 : place.cost);
      this.forget();
    }
  }

  /** Permits that a call gives back are known to be free. What it did to any other count takes a look. */
  freed({ rule, cost = 0 }: Freed): void {
    if (rule.definition.cost === 'places') this.#room += cost;
    this.forget();
  }

  /** Stops relying on the last refusal, and ends the timer. */
  forget(): void {
    if (this.refused) this.refused.retryAt = 0;
    this.#setWatch(STALE);
  }

  /** Lets the line move again, once the attempts that followed a refusal have all been dealt with. */
  resume(): void {
    if (this.#underWay > 0) return;
    this.refusedArrival = Infinity;
    this.#latest = undefined;
  }

  /** Only the front's questions count. A look from another line does not, or two lines could keep each other looking. */
  #speaksForLine(place: Place, taking: number): boolean {
    return !this.hasEarlier(place) && (taking > 0 || (this.places.first ?? place) === place);
  }

  #sleep(refusedCost: number, retryAt: number): void {
    const { timers, sleeping, awoke } = this.context;
    const wait = retryAt ? 'known' : 'unknown';
    const pollMs = Math.max(POLL_MS[wait], ++sleeping[wait] * POLL_MS_PER_LINE);
    const leftMs = retryAt ? Math.max(1, retryAt - timers.now()) : Infinity;
    const cancel = timers.after(Math.ceil(Math.min(pollMs, leftMs)), () => {
      if (leftMs <= pollMs) this.#room = refusedCost;
      this.#setWatch(STALE);
      awoke(this);
    });
    const end = (): void => {
      cancel();
      sleeping[wait]--;
    };
    this.#setWatch({ name: 'sleeping', refusedCost, end });
  }

  #setWatch(watch: Watch): void {
    if (this.#watch.name === 'sleeping') this.#watch.end();
    this.#watch = watch;
  }
}
