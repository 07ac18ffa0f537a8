import { StoreError } from '../../errors';
import type { Backend } from '../backend';
import type { Batch } from './batch';
import type { Connection } from './client';
import { Prober } from './prober';
import { changedNothing, refusesScript } from './rejections';
import { Reply, REPLY_GRACE_MS } from './reply';
import type { Script } from './script';
import { ServerClock } from './server-clock';
import type { Topology } from './topology';
import { Watchdog } from './watchdog';

/** More than this waits in the queue, where no deadline runs. It also bounds what piles up behind a freeze. */
const MAX_STEPS_IN_FLIGHT = 1024;
const MOVING_SLOT_PAUSE_MS = 10;

/** What a lane needs from its store. */
export interface LaneContext {
  readonly store: Backend;
  readonly connection: Connection;
  readonly topology: Topology;
  readonly script: Script;
  readonly timeoutMs: number;
  /** How long a node's first answer may take. */
  startAllowanceMs(): number;
  /** Called when a lane has become ready, gone down or lost its slot to another node. */
  healthChanged(): void;
  /** Called when a batch has failed or was answered too late, which may have added to the backlog. */
  batchEnded(): void;
  /** Hands a batch to the lane that now serves its slot. */
  route(batch: Batch): void;
}

/** One sending of a batch. */
interface Flight {
  readonly batch: Batch;
  readonly sentAt: number;
  /** By Redis's clock. */
  readonly deadline: number;
  /** How long Redis may take to start it. It doubles when a stalled event loop has made the batch late. */
  readonly slackMs: number;
  readonly pausedMs: number;
}

/** The way to one Redis node: its queue, the batches in flight, and whether it is up. */
export class Lane {
  /** Why the node is down, while it is. */
  outage: StoreError | undefined;
  /** Set while the node answers probes but refuses the script. Calls keep trying, yet the outage is not over. */
  scriptRefusal: StoreError | undefined;
  /** Whether the node has answered since the start or the last outage. */
  ready = false;
  readonly #queue: Batch[] = [];
  /** In the order sent. The watchdog times the first, so that waiting behind our own batches is no silence. */
  readonly #flights: Flight[] = [];
  #stepsInFlight = 0;
  readonly #clock = new ServerClock();
  readonly #watchdog = new Watchdog(() => this.#timedOut());
  #prober: Prober | undefined;
  #probeError: Error | undefined;

  constructor(
    private readonly context: LaneContext,
    private readonly node: string,
  ) {}

  /** The batches that are not answered yet. */
  get pending(): Batch[] {
    return [...this.#flights.map(({ batch }) => batch), ...this.#queue];
  }

  /** Follow with `flush`. */
  enqueue(batch: Batch): void {
    if (this.outage) return this.#fail(batch, this.outage);
    this.#queue.push(batch);
    if (this.ready || this.#prober) return;
    this.#watchdog.restart(this.context.startAllowanceMs());
    this.#probe(batch);
  }

  flush(): void {
    // Starting from idle, half is held back for a turn: then Node works on one half while Redis does the other.
    const holdBack = this.#flights.length === 0 ? this.#queue.length >> 1 : 0;
    this.#sendQueued(holdBack);
    if (holdBack > 0) setImmediate(() => this.#sendQueued(0));
  }

  close(error: StoreError): void {
    this.#prober?.stop();
    this.#stop(error);
    this.#watchdog.close();
  }

  #sendQueued(holdBack: number): void {
    while (this.ready && this.#queue.length > holdBack && this.#stepsInFlight < MAX_STEPS_IN_FLIGHT) {
      this.#send(this.#queue.shift()!, this.context.timeoutMs, 0, false);
    }
  }

  #send(batch: Batch, slackMs: number, pausedMs: number, withSource: boolean): void {
    const sentAt = performance.now();
    const serverNow = this.#clock.at(sentAt);
    const flight = { batch, slackMs, pausedMs, sentAt, deadline: serverNow + slackMs };
    const call = batch.encode(serverNow, flight.deadline);
    const { connection, script, timeoutMs } = this.context;
    if (this.#flights.length === 0) this.#watchdog.restart(timeoutMs);
    this.#flights.push(flight);
    this.#stepsInFlight += batch.steps;
    (withSource
      ? connection.commands.eval(script.source, call)
      : connection.commands.evalSha(script.sha, call)
    ).then(
      (values) => this.#answered(flight, new Reply(values as unknown[], this.context.store, sentAt)),
      (error: Error) => this.#rejected(flight, error),
    );
  }

  #land(flight: Flight): void {
    const place = this.#flights.indexOf(flight);
    if (place < 0) return;
    this.#flights.splice(place, 1);
    this.#stepsInFlight -= flight.batch.steps;
    if (this.#flights.length === 0) this.#watchdog.stop();
    else if (place === 0) this.#watchdog.restart(this.context.timeoutMs);
  }

  #answered(flight: Flight, reply: Reply): void {
    const { batch, slackMs, sentAt, deadline } = flight;
    this.#land(flight);
    this.#clock.observe(reply.serverNow, sentAt);
    batch.accept(reply);
    if (batch.abandoned) {
      // Past the grace, a second sending looks like a first one that came late.
      this.#giveUp(batch, this.context.connection.resends && reply.serverNow >= deadline + REPLY_GRACE_MS);
    } else if (!batch.finished) {
      this.#send(batch, reply.count === 0 ? slackMs * 2 : slackMs, 0, false);
    } else if (this.scriptRefusal) {
      this.scriptRefusal = undefined;
      this.context.healthChanged();
    }
    this.#sendQueued(0);
  }

  #rejected(flight: Flight, cause: Error): void {
    const { batch, slackMs, pausedMs } = flight;
    this.#land(flight);
    const error = new StoreError(`Redis failed: ${cause.message}`, { cause });
    const mayHaveRun =
      !changedNothing(cause) || (this.context.connection.resends && !cause.message.startsWith('OOM'));
    if (batch.abandoned) {
      this.#giveUp(batch, mayHaveRun);
    } else if (cause.message.startsWith('NOSCRIPT')) {
      this.#send(batch, slackMs, pausedMs, true);
    } else if (!cause.message.startsWith('TRYAGAIN')) {
      if (refusesScript(cause)) this.scriptRefusal = error;
      this.#goDown(error, batch);
      batch.abandon(error);
      this.#giveUp(batch, mayHaveRun);
    } else {
      this.#pause(flight, error);
    }
  }

  /** The batch's slot is on the move. That concerns this batch alone, so the node stays up. */
  #pause({ batch, slackMs, pausedMs, sentAt }: Flight, error: StoreError): void {
    this.#sendQueued(0);
    setTimeout(() => {
      const waitedMs = pausedMs + Math.min(performance.now() - sentAt, 3 * MOVING_SLOT_PAUSE_MS);
      if (this.ready && waitedMs < this.context.timeoutMs) this.#send(batch, slackMs, waitedMs, false);
      else this.#fail(batch, error);
    }, MOVING_SLOT_PAUSE_MS);
  }

  #timedOut(): void {
    const cause = this.context.connection.takeError() ?? this.#probeError;
    const error = new StoreError(
      cause ? `Redis is not available: ${cause.message}` : 'Redis did not answer in time',
      {
        cause,
      },
    );
    this.#goDown(error, this.pending[0]);
  }

  #goDown(error: StoreError, witness: Batch): void {
    this.#stop(error);
    this.#probe(witness);
    this.context.healthChanged();
  }

  #stop(error: StoreError): void {
    const flights = this.#flights.splice(0);
    const queued = this.#queue.splice(0);
    this.outage = error;
    this.ready = false;
    this.#stepsInFlight = 0;
    this.#watchdog.stop();
    for (const { batch } of flights) batch.abandon(error);
    for (const batch of queued) this.#fail(batch, error);
  }

  #fail(batch: Batch, error: StoreError): void {
    batch.abandon(error);
    this.#giveUp(batch, false);
  }

  #giveUp(batch: Batch, mayHaveRun: boolean): void {
    batch.giveUp(mayHaveRun);
    this.context.batchEnded();
  }

  #probe({ slot, tag }: Batch): void {
    const { connection, topology, script } = this.context;
    const target = { node: this.node, slot, key: `${script.keyHead('probe')}${tag}}` };
    this.#prober ??= new Prober(connection, topology, target, {
      allowanceMs: () => (this.outage ? this.context.timeoutMs : this.context.startAllowanceMs()),
      answered: (serverNow, sentAt) => {
        this.#clock.observe(serverNow, sentAt);
        this.#endProbing(true);
      },
      failed: (error) => (this.#probeError = error),
      moved: () => this.#endProbing(false),
    });
  }

  #endProbing(ready: boolean): void {
    this.#prober?.stop();
    this.#watchdog.stop();
    this.#prober = this.#probeError = this.outage = undefined;
    this.ready = ready;
    this.context.connection.takeError();
    // Without its slot the lane starts anew, and what it had queued goes to the new owner.
    const queued = ready ? [] : this.#queue.splice(0);
    if (!ready) this.scriptRefusal = undefined;
    this.context.healthChanged();
    for (const batch of queued) this.context.route(batch);
    this.flush();
  }
}
