import { DAY_MS } from '../../../constants';
import { invalid } from '../../../errors';

/**
 * A zone's offsets from UTC, for Lua, which knows no zones. All in seconds: when the table ends, the first offset,
 * and then the time and the new offset of each change.
 */
export type OffsetTable = number[];

/** Offsets are looked up this far apart. No zone changes its offset and back in less. */
const STEP_MS = 6 * DAY_MS;
/** Changes are found, and kept, for spans of a little over a year. */
const SPAN_MS = 62 * STEP_MS;
/** A table goes back to the start of a year that has ended as long ago as statements are kept. */
const PAST_SPANS = 3;
/** A table that is stored with an account covers a whole cycle of the calendar ahead. */
const STORED_SPANS = 29;

/** `Intl` takes 'BST' for Bangladesh and 'EST' for a zone with no summer time. Those left out have one meaning. */
const ABBREVIATION = /^(?!GMT|UCT|[CEMW]ET|HST)[A-Z]{2}T$/i;

type Span = { readonly offset: number; readonly changes: readonly [time: number, offset: number][] };

const zones = new Map<string, TimeZone>();

/** The canonical name of an IANA time zone. */
export function parseTimeZone(value: unknown): string {
  const fix = "Use an IANA name such as 'Europe/London' or 'America/New_York'.";
  const timeZone = typeof value === 'string' ? value.trim() : '';
  if (zones.has(timeZone)) return timeZone;
  if (ABBREVIATION.test(timeZone)) throw invalid('timeZone', value, `That abbreviation is ambiguous. ${fix}`);
  try {
    return TimeZone.named(new Intl.DateTimeFormat('en-US', { timeZone }).resolvedOptions().timeZone).name;
  } catch {
    throw invalid('timeZone', value, fix);
  }
}

/** The offsets of one time zone, read off `Intl`. */
export class TimeZone {
  readonly #format: Intl.DateTimeFormat;
  readonly #spans = new Map<number, Span>();
  #around = { span: NaN, json: '' };

  private constructor(readonly name: string) {
    this.#format = new Intl.DateTimeFormat('en-US', { timeZone: name, timeZoneName: 'longOffset' });
  }

  /** The name must have come from `parseTimeZone`. */
  static named(name: string): TimeZone {
    if (!zones.has(name)) zones.set(name, new TimeZone(name));
    return zones.get(name)!;
  }

  /** What the zone's clocks show at `time`, as if they were UTC's. */
  localTime(time: number): number {
    return time + this.#lookUp(time);
  }

  /** Milliseconds ahead of UTC. The year around `time` is kept, so it is for times near the present. */
  offsetAt(time: number): number {
    const { offset, changes } = this.#span(Math.floor(time / SPAN_MS));
    return changes.findLast(([at]) => at <= time)?.[1] ?? offset;
  }

  /** The table up to a year after `now`, as JSON inside a JSON string: Lua decodes it only when it must. */
  jsonAround(now: number): string {
    const span = Math.floor(now / SPAN_MS);
    if (span !== this.#around.span)
      this.#around = { span, json: `"[${this.#table(span - PAST_SPANS, span + 1)}]"` };
    return this.#around.json;
  }

  /** The table to store with an account that has a pack in this zone. */
  tableFrom(now: number): OffsetTable {
    const span = Math.floor(now / SPAN_MS);
    return this.#table(span - PAST_SPANS, span + STORED_SPANS);
  }

  #table(first: number, last: number): OffsetTable {
    const table = [(last + 1) * SPAN_MS, this.#span(first).offset];
    for (let index = first; index <= last; index++) table.push(...this.#span(index).changes.flat());
    return table.map((ms) => ms / 1000);
  }

  #span(index: number): Span {
    if (!this.#spans.has(index)) this.#spans.set(index, this.#search(index * SPAN_MS));
    return this.#spans.get(index)!;
  }

  #search(from: number): Span {
    const first = this.#lookUp(from);
    const changes: [number, number][] = [];
    for (let time = from, offset = first; time < from + SPAN_MS; time += STEP_MS) {
      if (this.#lookUp(time + STEP_MS) === offset) continue;
      let [before, after] = [time / 1000, (time + STEP_MS) / 1000];
      while (after - before > 1) {
        const middle = Math.floor((before + after) / 2);
        if (this.#lookUp(middle * 1000) === offset) before = middle;
        else after = middle;
      }
      offset = this.#lookUp(time + STEP_MS);
      changes.push([after * 1000, offset]);
    }
    return { offset: first, changes };
  }

  #lookUp(time: number): number {
    const [, sign, hours = 0, minutes = 0, seconds = 0] = /GMT(?:(\D)(\d+):(\d+)(?::(\d+))?)?/.exec(
      this.#format.format(time),
    )!;
    const ms = ((+hours * 60 + +minutes) * 60 + +seconds) * 1000;
    return sign === '+' ? ms : 0 - ms;
  }
}
