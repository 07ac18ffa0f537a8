import { StoreError } from '../../../errors';
import type { Batch } from '../protocol/batch';
import { Prober, type ProberContext } from './prober';
import { explain } from './rejections';
import { ServerClock } from './server-clock';
import { Watchdog } from './watchdog';

/** An outage that has lasted no longer than this may be a hiccup. */
export const HICCUP_MS = 2000;

export interface HealthContext extends ProberContext {
  /** The longest that an operation waits in all. */
  readonly maxWaitMs: number;
  /** How long a node's first answer may take. */
  startAllowanceMs(): number;
  stateChanged(): void;
}

/** What a node's health asks of its channel. */
interface HealthListener {
  /** A batch for this node, in whose slot it can be probed. */
  witness(): Batch;
  /** The node has gone down or was closed. */
  stopped(error: StoreError): void;
  ready(): void;
  /** The node no longer has the slot in which it was probed. */
  moved(): void;
}

/** docs/architecture.md shows how one leads to another. */
type HealthState = Readonly<
  | { name: 'unused' }
  | { name: 'starting'; prober: Prober }
  | { name: 'up' }
  /** The node answers probes but has refused the script. Calls keep trying, yet the outage is not over. */
  | { name: 'refusing'; error: StoreError }
  /** `refusal` is set if the node has refused the script, and has not run it since. */
  | { name: 'down'; error: StoreError; prober: Prober; refusal: StoreError | undefined; hiccupUntil: number }
  | { name: 'closed'; error: StoreError }
>;

/** Whether one Redis node is up, and what its clock says. */
export class Health {
  state: HealthState = { name: 'unused' };
  readonly clock = new ServerClock();
  readonly #watchdog: Watchdog;

  constructor(
    private readonly context: HealthContext,
    private readonly node: string,
    private readonly listener: HealthListener,
  ) {
    this.#watchdog = new Watchdog(context.timers, () => this.#timedOut());
  }

  get takesBatches(): boolean {
    return this.state.name === 'up' || this.state.name === 'refusing';
  }

  /** Why the node will take no batch, while that is so. */
  get outage(): StoreError | undefined {
    const { state } = this;
    return state.name === 'down' || state.name === 'closed' ? state.error : undefined;
  }

  /** Whether the node was up until a moment ago. */
  get isInHiccup(): boolean {
    return this.state.name === 'down' && this.context.timers.now() < this.state.hiccupUntil;
  }

  /** Probes a node that has not been used yet. */
  start(): void {
    if (this.state.name !== 'unused') return;
    const prober = this.#proberFor(this.listener.witness());
    this.state = { name: 'starting', prober };
    this.#watchdog.restart(this.context.startAllowanceMs());
    prober.start();
  }

  /** The node goes down unless this or `expectNothing` is called again within the timeout. */
  expectReply(now?: number): void {
    this.#watchdog.restart(this.context.timeoutMs, now);
  }

  expectNothing(): void {
    this.#watchdog.stop();
  }

  ranScript(): void {
    if (this.state.name === 'refusing') this.#enter({ name: 'up' });
  }

  fail(error: StoreError, witness: Batch, refusedScript: boolean): void {
    const { state } = this;
    const prober = state.name === 'starting' ? state.prober : this.#proberFor(witness);
    const refusal = refusedScript ? error : state.name === 'refusing' ? state.error : undefined;
    const hiccupUntil = state.name === 'up' && !refusal ? this.context.timers.now() + HICCUP_MS : 0;
    this.#enter({ name: 'down', error, prober, refusal, hiccupUntil });
    if (state.name !== 'starting') prober.start();
  }

  close(error: StoreError): void {
    this.#enter({ name: 'closed', error });
    this.#watchdog.close();
  }

  #timedOut(): void {
    const probeError = 'prober' in this.state ? this.state.prober.error : undefined;
    const cause = this.context.transport.errors.latest ?? probeError;
    const message = cause ? `Redis is not available: ${explain(cause)}` : 'Redis did not answer in time';
    this.fail(new StoreError(message, { cause }), this.listener.witness(), false);
  }

  #enter(state: HealthState): void {
    const earlier = this.state;
    if ('prober' in earlier && !('prober' in state && state.prober === earlier.prober)) earlier.prober.stop();
    if (earlier.name !== 'refusing' || state.name !== 'up') this.#watchdog.stop();
    this.state = state;
    this.context.stateChanged();
    if (this.outage) this.listener.stopped(this.outage);
  }

  #proberFor({ route: { slot }, subjectKey }: Batch): Prober {
    const { context } = this;
    return new Prober(
      context,
      { node: this.node, slot, subjectKey },
      {
        allowanceMs: () => (this.outage ? context.timeoutMs : context.startAllowanceMs()),
        answered: (serverNow, sentAt) => {
          const error = this.state.name === 'down' ? this.state.refusal : undefined;
          this.clock.observe(serverNow, sentAt, context.timers.now());
          context.transport.errors.latest = undefined;
          this.#enter(error ? { name: 'refusing', error } : { name: 'up' });
          this.listener.ready();
        },
        moved: () => {
          this.#enter({ name: 'unused' });
          this.listener.moved();
        },
      },
    );
  }
}
