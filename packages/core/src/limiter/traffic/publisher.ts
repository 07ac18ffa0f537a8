import { DAY_MS, NEWLY_BLOCKED } from '../../constants';
import type { Answers, Source } from '../../model/answer';
import type { StoreHandle } from '../../model/store';
import { postNotice } from '../../tables/notices';
import { Table } from '../../tables/table';
import { addTallies, sumAdditions } from '../../tables/tallies';
import { createCache } from '../../values/cache';
import type { Subscriber } from '../call';
import type { Describer } from './describer';
import { listLockout } from './lockouts';
import { ProcessReporter } from './process-reporter';
import { TRAFFIC_KEPT_MS, trafficTable } from './rings';
import { type Period, TrafficCounter } from './traffic-counter';

export const LIMITERS = { table: 'limiters', keepMs: 7 * DAY_MS };
/** How often a description that has not changed is posted again, which brings it back to a Redis that has lost it. */
const REPOST_MS = 10_000;
const PERIOD_MS = 1000;
/** A program that makes limiters without end has only its latest ones described while they have no calls. */
const MAX_LIMITERS = 1000;
/** While Redis is away, each limiter's periods are summed over this long, and this many sums are kept. */
const UNSENT = { spanMs: 60_000, most: 1000 };

/** A limiter as it was last posted. */
type Described = { describer: Describer; posted?: { json: string; at: number } };

/** Publishes what the limiters on one store are, and what they see. None of its methods rejects. */
export class Publisher {
  /** Whether its latest report said that the process has calls. Another has to follow. */
  saidBusy = false;
  readonly #limiters: Table;
  readonly #reporter: ProcessReporter;
  /** By their description's key. */
  readonly #described = createCache<string, Described>(MAX_LIMITERS);
  /** The counters that have had calls since the round before the last. */
  readonly #busy = new Set<TrafficCounter>();
  readonly #unsent = createCache<string, Period>(UNSENT.most);

  /** `becameBusy` is told of a limiter's first call after each `publish`. */
  constructor(
    private readonly store: StoreHandle,
    private readonly becameBusy: () => void,
  ) {
    this.#limiters = new Table(store, LIMITERS.table);
    this.#reporter = new ProcessReporter(store);
  }

  get hasWork(): boolean {
    return this.#busy.size + this.#unsent.size > 0 || this.saidBusy;
  }

  /** Takes on a limiter, and gives the subscriber that counts its calls. */
  add(describer: Describer): Subscriber {
    const { store } = this;
    this.#entryOf(describer);
    const counter: TrafficCounter = new TrafficCounter(describer, store.clock, () => {
      this.#busy.add(counter);
      this.becameBusy();
    });
    const count: Subscriber = (call, answers, subject, _elapsedMs, overrides) => {
      counter.count(call, answers, subject, overrides);
      if (call.reason !== undefined) this.#listNewBlocks(describer, answers, subject);
    };
    if (store.shared) return count;
    // A memory store runs no timer, so its calls end the periods. Those of one millisecond share their source.
    let latestSource: Source | undefined;
    return (call, answers, subject, elapsedMs, overrides) => {
      const source = answers.at(-1)?.source;
      if (source?.by !== 'store' || source !== latestSource) this.#publishIfDue(counter);
      latestSource = source;
      count(call, answers, subject, elapsedMs, overrides);
    };
  }

  /** Publishes what a reader in this process would otherwise miss. */
  async publishIfNew(): Promise<void> {
    const hasCalls = this.#unsent.size > 0 || [...this.#busy].some(({ hasCalls }) => hasCalls);
    await (hasCalls || !this.store.shared ? this.publish() : this.describeAll());
  }

  /** Publishes all that is known now. */
  async publish(): Promise<void> {
    if (this.#described.size === 0) return;
    const isBusy = [...this.#busy].some(({ hasCalls }) => hasCalls);
    const sending = this.#sendTraffic();
    // A program may close its own client and leave the store open. That is no outage.
    if (!this.store.backend.mayBeConnected && !this.store.isDown) return;
    this.saidBusy = isBusy && this.store.shared;
    const describers = Array.from(this.#described.values(), ({ describer }) => describer);
    await Promise.all([sending, this.describeAll(), this.#reporter.report(this.saidBusy, describers)]);
  }

  /** Posts the descriptions that are due. */
  describeAll(): Promise<unknown> {
    return Promise.all(Array.from(this.#described.values(), (entry) => this.#describe(entry, false)));
  }

  /** Makes every description due, for when Redis may have lost them. */
  forgetPosted(): void {
    for (const entry of this.#described.values()) entry.posted = undefined;
  }

  /** Sends the last calls, and takes the process off the list. The store waits for what has been sent. */
  close(): void {
    if (!this.store.backend.mayBeConnected) return;
    void this.#sendTraffic();
    if (this.#reporter.hasReported) void this.#reporter.withdraw();
  }

  #listNewBlocks(describer: Describer, answers: Answers, subject: unknown): void {
    for (const { check, refusal, source } of answers) {
      if (refusal?.block === NEWLY_BLOCKED && source.by === 'store')
        void listLockout(this.store, check, describer.valuesBehind(check, subject), refusal.blockMs);
    }
  }

  #publishIfDue({ startedAt }: TrafficCounter): void {
    const isOld = startedAt !== undefined && Math.abs(this.store.clock() - startedAt) >= PERIOD_MS;
    if (isOld || this.#busy.size > MAX_LIMITERS) void this.#sendTraffic();
  }

  #sendTraffic(): Promise<unknown> {
    const periods = [...this.#unsent.values()].reverse();
    const changed = new Set<Described>();
    this.#unsent.clear();
    for (const counter of this.#busy) {
      // A counter stays for one more round, which takes the subjects that did not get their turn.
      if (counter.hasCalls) changed.add(this.#entryOf(counter.describer));
      else this.#busy.delete(counter);
      const period = counter.takePeriod();
      if (period) periods.push(period);
    }
    if (!this.store.backend.mayBeConnected) return Promise.resolve(periods.forEach((one) => this.#keep(one)));
    return Promise.all([
      ...Array.from(changed, (entry) => this.#describe(entry, true)),
      ...periods.map((period) => this.#send(period)),
    ]);
  }

  #send(period: Period): Promise<void> {
    const ageOf = (time: number): number => Math.max(0, this.store.clock() - time);
    return trafficTable(this.store, period.limiter)
      .send(addTallies(ageOf(period.startedAt), TRAFFIC_KEPT_MS, period.additions, ageOf(period.oldestAt)))
      .then(
        (isLate) => void (isLate && this.#forgetSubjects(period)),
        () => this.#keep(period),
      );
  }

  /** Somebody has been erased since the period's oldest call, and may be among the subjects that wait for their turn. */
  #forgetSubjects({ limiter, oldestAt }: Period): void {
    for (const counter of this.#busy)
      if (counter.describer.identity.id === limiter) counter.forgetSubjectsOf(oldestAt);
  }

  /** Keeps a period for the next time. */
  #keep(period: Period): void {
    const key = `${Math.floor(period.startedAt / UNSENT.spanMs)} ${period.limiter}`;
    const earlier = this.#unsent.get(key);
    this.#unsent.set(
      key,
      earlier
        ? {
            ...earlier,
            oldestAt: Math.min(earlier.oldestAt, period.oldestAt),
            additions: sumAdditions(earlier.additions, period.additions),
          }
        : period,
    );
  }

  #entryOf(describer: Describer): Described {
    const entry = this.#described.get(describer.key) ?? { describer };
    entry.describer = describer;
    this.#described.set(describer.key, entry);
    return entry;
  }

  /** Posts a description that is due, or one that has changed. */
  async #describe(entry: Described, mayHaveChanged: boolean): Promise<void> {
    const { describer, posted } = entry;
    const at = this.store.clock();
    const isDue = !posted || Math.abs(at - posted.at) >= REPOST_MS;
    if (!isDue && !mayHaveChanged) return;
    const json = JSON.stringify(describer.describe());
    if (!isDue && json === posted.json) return;
    entry.posted = { json, at };
    await this.#limiters
      .send(postNotice(describer.key, json, LIMITERS.keepMs))
      .catch(() => (entry.posted = undefined));
  }
}
