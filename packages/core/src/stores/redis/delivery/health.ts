import { StoreError } from '../../../errors';
import type { Route } from '../protocol/batch';
import { Prober, type ProberContext } from './prober';
import { explain } from './rejections';
import { ServerClock } from './server-clock';

/** An outage that has lasted no longer than this may be a hiccup. */
export const HICCUP_MS = 2000;

export interface HealthContext extends ProberContext {
  /** How long a node's first answer may take. */
  startAllowanceMs(): number;
  stateChanged(): void;
}

/** What a node's health asks of its channel. */
interface HealthListener {
  wentDown(): void;
  cameUp(): void;
  /** The node no longer has the slot in which it was probed. */
  moved(): void;
}

/**
 * The first batch makes an `unused` node `starting`, and calls queue while it is probed. So does a batch that finds the
 * client reconnecting. The node is then `up` on an answer, or `down` after 2 s, or after `timeout` if any node has been up.
 * An error or `timeout` of silence takes it down, where calls follow their policy until a probe is answered in time. On
 * Cluster a node that is being probed is `unused` again when its slot moves.
 */
type HealthState = Readonly<
  | { name: 'unused' }
  | { name: 'starting'; prober: Prober; wasUp: boolean; cancelDeadline(): void }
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

  constructor(
    private readonly context: HealthContext,
    private readonly node: string,
    private readonly listener: HealthListener,
  ) {}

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

  /**
   * Probes a node that has not been used yet or has lost its connection, in the slot of that route. A client without a
   * connection would queue a batch, and nothing would then say whether that had left.
   */
  start(route: Route): void {
    const { context } = this;
    const wasUp = this.state.name === 'up';
    if (wasUp ? this.#seemsConnected(route) : this.state.name !== 'unused') return;
    const prober = this.#proberFor(route);
    const cancelDeadline = context.scheduler.after(context.startAllowanceMs(), () => this.timedOut(route));
    this.state = { name: 'starting', prober, wasUp, cancelDeadline };
    prober.start();
  }

  ranScript(): void {
    if (this.state.name === 'refusing') this.#enter({ name: 'up' });
  }

  fail(error: StoreError, route: Route, refusedScript: boolean): void {
    const { state } = this;
    const prober = state.name === 'starting' ? state.prober : this.#proberFor(route);
    const refusal = refusedScript ? error : state.name === 'refusing' ? state.error : undefined;
    const wasUp = state.name === 'up' || (state.name === 'starting' && state.wasUp);
    const hiccupUntil = wasUp && !refusal ? this.context.timers.now() + HICCUP_MS : 0;
    this.#enter({ name: 'down', error, prober, refusal, hiccupUntil });
    if (state.name !== 'starting') prober.start();
  }

  close(error: StoreError): void {
    this.#enter({ name: 'closed', error });
  }

  /** The node has been silent for too long. */
  timedOut(route: Route): void {
    const probeError = 'prober' in this.state ? this.state.prober.error : undefined;
    const cause = this.context.transport.errors.latest ?? probeError;
    const message = cause ? `Redis is not available: ${explain(cause)}` : 'Redis did not answer in time';
    this.fail(new StoreError(message, { cause }), route, false);
  }

  /** An error is all that a pool or node-redis's Sentinel client tells of a connection that it has lost. */
  #seemsConnected({ slot }: Route): boolean {
    const { mayBeConnected, topology, errors } = this.context.transport;
    return mayBeConnected && (topology ? topology.isConnectedTo(slot) : !errors.latest);
  }

  #enter(state: HealthState): void {
    const earlier = this.state;
    if ('prober' in earlier && !('prober' in state && state.prober === earlier.prober)) earlier.prober.stop();
    if (earlier.name === 'starting') earlier.cancelDeadline();
    this.state = state;
    this.context.stateChanged();
    if (state.name === 'down') this.listener.wentDown();
  }

  #proberFor({ slot, subjectKey }: Route): Prober {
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
          this.listener.cameUp();
        },
        moved: () => {
          this.#enter({ name: 'unused' });
          this.listener.moved();
        },
      },
    );
  }
}
