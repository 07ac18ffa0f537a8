import type { Answers, Source } from '../../model/answer';
import type { Decision } from '../../model/decision';
import type { StoreHandle } from '../../model/store';
import { DAY_MS } from '../../constants';
import { postNotice } from '../../tables/notices';
import { Table } from '../../tables/table';
import { addTallies } from '../../tables/tallies';
import type { Describer } from './describer';
import { trafficTable } from './rings';
import { type Period, TrafficCounter } from './traffic-counter';

export const LIMITERS = { table: 'limiters', keepMs: 7 * DAY_MS };
const TRAFFIC_KEPT_MS = 3_600_000;
/** How often a description that has not changed is posted again, which brings it back to a Redis that has lost it. */
const REPOST_MS = 10_000;
/** While Redis is away, periods last this long, so that an hour of them can wait for it. */
const OUTAGE_PERIOD_MS = 60_000;
const MAX_WAITING_PERIODS = 60;
const PERIOD_MS = 1000;

/** Publishes what one limiter is, and what it sees. */
export class Publisher {
  readonly traffic: Table;
  readonly #limiters: Table;
  readonly #counter: TrafficCounter;
  #waiting: Period[] = [];
  #posted: { json: string; at: number } | undefined;
  #latestSource: Source | undefined;
  #wantsAttributes = true;

  /** `becameBusy` is told of the first call after each `publish`. */
  constructor(
    private readonly store: StoreHandle,
    readonly describer: Describer,
    becameBusy: (publisher: Publisher) => void,
  ) {
    this.traffic = trafficTable(store, describer.identity.id);
    this.#limiters = new Table(store, LIMITERS.table);
    this.#counter = new TrafficCounter(describer, {
      clock: store.clock,
      opened: () => becameBusy(this),
      sampled: (answers, subject) => {
        if (this.#wantsAttributes) describer.noteAttributes(subject);
        this.#wantsAttributes = false;
        describer.noteSettings(answers);
      },
    });
  }

  /** Whether it has calls that are not published yet. */
  get hasNews(): boolean {
    return this.#counter.startedAt !== undefined || this.#waiting.length > 0;
  }

  count(decision: Decision, answers: Answers, subject: unknown): void {
    if (!this.store.shared) this.#endOldPeriod(answers[0]?.source);
    this.#counter.count(decision, answers, subject);
  }

  /** Resolves to whether the store has taken it all. What it has not is kept for the next time. */
  async publish(): Promise<boolean> {
    const now = this.store.clock();
    const { startedAt = -Infinity } = this.#counter;
    const staysOpen = this.store.isDown && this.#waiting.length > 0 && now - startedAt < OUTAGE_PERIOD_MS;
    const period = staysOpen ? undefined : this.#counter.takePeriod();
    const periods = this.#waiting.splice(0).concat(period ?? []);
    this.#wantsAttributes = true;
    const sent = await Promise.all([
      this.describe(periods.length > 0),
      ...periods.map((one) => this.#send(one, now)),
    ]);
    return sent.every(Boolean);
  }

  /** Makes the description due, for when Redis may have lost it. */
  forgetPosted(): void {
    this.#posted = undefined;
  }

  /** Posts the description if it has changed or is due. */
  async describe(isBusy: boolean): Promise<boolean> {
    const at = this.store.clock();
    const isDue = !this.#posted || Math.abs(at - this.#posted.at) >= REPOST_MS;
    if (!isDue && !isBusy) return true;
    const json = JSON.stringify(this.describer.describe());
    if (!isDue && json === this.#posted!.json) return true;
    this.#posted = { json, at };
    try {
      await this.#limiters.send(postNotice(this.describer.key, json, LIMITERS.keepMs));
      return true;
    } catch {
      this.#posted = undefined;
      return false;
    }
  }

  async #send(period: Period, now: number): Promise<boolean> {
    try {
      await this.traffic.send(
        addTallies(Math.max(0, now - period.startedAt), TRAFFIC_KEPT_MS, period.additions),
      );
      return true;
    } catch {
      this.#waiting = [...this.#waiting, period].slice(-MAX_WAITING_PERIODS);
      return false;
    }
  }

  /** A memory store runs no timer, so its calls end the periods. Those of one millisecond share their source. */
  #endOldPeriod(source: Source | undefined): void {
    if (source !== undefined && source === this.#latestSource) return;
    this.#latestSource = source;
    const { startedAt } = this.#counter;
    if (startedAt !== undefined && Math.abs(this.store.clock() - startedAt) >= PERIOD_MS) void this.publish();
  }
}
