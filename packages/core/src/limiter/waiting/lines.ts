import type { Target } from '../../model/applied-rule';
import type { Check } from '../../model/check';
import type { Timers } from '../../values/timers';
import { type Freed, Line, type LineContext } from './line';
import type { Place, Waiter } from './waiter';

function countOf({ rule, subjectKey }: Target): string {
  return `${subjectKey}{${rule.name}`;
}

/** Calls on one count meet the same obstacle only if this is equal for them. */
function termsOf({ rule: { id, settings, windowMs, isAdvisory }, cost }: Check): string {
  return JSON.stringify([id, settings.limit, windowMs, isAdvisory, cost === 0]);
}

/** A limiter's lines, and who stands in which. A line lasts as long as a call needs its count. */
export class Lines {
  readonly #byCount = new Map<string, Line<Place>[]>();
  /** The lines whose front may be able to move. The last goes first. */
  readonly #changed: Line<Place>[] = [];
  readonly #context: LineContext<Place>;

  /** `review` is given each waiter that has come to a front, or whose line has news. */
  constructor(
    timers: Timers,
    private readonly review: (waiter: Waiter) => void,
  ) {
    this.#context = { timers, sleeping: { known: 0, unknown: 0 }, awoke: (line) => this.advance([{ line }]) };
  }

  placesFor(waiter: Waiter, arrival: number): Place[] {
    const width = ({ index }: Place): number => waiter.checks[index].rule.by.length;
    const places = waiter.checks.map((check, index) => {
      const [count, terms] = [countOf(check), termsOf(check)];
      const lines = this.#byCount.get(count) ?? [];
      let line = lines.find((other) => other.terms === terms);
      if (!line) this.#byCount.set(count, lines.concat((line = new Line(count, terms, this.#context))));
      line.users++;
      return { waiter, line, index, arrival, cost: check.cost || 1, position: -1 };
    });
    return places.sort((a, b) => width(b) - width(a));
  }

  release({ line }: Place): void {
    if (--line.users > 0) return;
    line.forget();
    const others = this.#byCount.get(line.count)!.filter((other) => other !== line);
    if (others.length > 0) this.#byCount.set(line.count, others);
    else this.#byCount.delete(line.count);
  }

  /**
   * Puts a waiter in the line of its obstacle, and out of the lines where it would hold up a call without that
   * obstacle. It stays in the rest, or a crowd that needs two counts would cross over each time that one runs out.
   */
  stand(obstacle: Place): void {
    const { waiter, line } = obstacle;
    waiter.state = 'standing';
    this.leave(waiter, (place) => place.line.common.includes(line));
    if (obstacle.position >= 0) return;
    const needed = waiter.places.map((place) => place.line);
    line.common = line.places.first ? line.common.filter((other) => needed.includes(other)) : needed;
    line.places.add(obstacle);
    this.#changed.push(line);
  }

  leave({ places }: Waiter, stays?: (place: Place) => boolean): void {
    for (const place of places.toReversed()) {
      if (place.position < 0 || stays?.(place)) continue;
      place.line.places.delete(place);
      this.#changed.push(place.line);
    }
  }

  freed(checks: readonly Freed[]): void {
    if (this.#byCount.size === 0) return;
    const freed = checks
      .toSorted((a, b) => b.rule.by.length - a.rule.by.length)
      .flatMap((check) => (this.#byCount.get(countOf(check)) ?? []).map((line) => ({ check, line })));
    for (const { check, line } of freed) line.freed(check);
    this.advance(freed);
  }

  /**
   * Reviews the fronts of these lines, and of all that change, until none can move. Particular counts go first, so
   * that the next call of a subject takes its place in a shared line before later calls are served from that.
   */
  advance(places: readonly Pick<Place, 'line'>[] = []): void {
    for (const { line } of places.toReversed()) this.#changed.push(line);
    for (let line; (line = this.#changed.pop());)
      if (line.places.first) this.review(line.places.first.waiter);
  }
}
