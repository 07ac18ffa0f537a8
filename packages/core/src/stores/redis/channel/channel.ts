import { StoreError } from '../../../errors';
import { isCrossSlot } from '../layout';
import type { Batch } from '../protocol/batch';
import type { Script } from '../scripts/generate';
import { BatchQueue } from './batch-queue';
import { Flight } from './flight';
import { Health, type HealthContext } from './health';
import { explain, refusedByServer, refusesScript } from './rejections';
import { SendWindow } from './send-window';

const MOVING_SLOT_PAUSE_MS = 10;
/** Costly accounts have a bound of their own, so that they cannot fill the store's queue. */
const MAX_COSTLY_WEIGHT = 10_000;

/** What a channel needs from its store. */
export interface ChannelContext extends HealthContext {
  /** The error of an operation that Redis is too busy for. */
  overloaded(): StoreError;
  /** Takes back a batch of which nothing is on its way, to route its operations anew. */
  reroute(batch: Batch): void;
  /** Told of a batch that stopped after a costly operation. Returns whether the rest must be routed anew. */
  foundCostly(batch: Batch): boolean;
  /** Told of each flight that has run. */
  answered(flight: Flight): void;
  /** Takes the flight of an abandoned batch, which may or may not have run. */
  lost(flight: Flight): void;
}

/** The way to one Redis node: its queues and the batches in flight. */
export class Channel {
  readonly health: Health;
  readonly #queue = new BatchQueue();
  readonly #costlyQueue = new BatchQueue();
  /** In the order sent. Only the first is timed, so that waiting behind our own batches is no silence. */
  readonly #flights: Flight[] = [];
  readonly #window = new SendWindow();
  #weightInFlight = 0;
  #costlyInFlight = 0;
  /** A script's first sending has its source. Waiting for Redis to ask for it would let later batches overtake. */
  readonly #loaded = new Set<Script>();

  constructor(
    private readonly context: ChannelContext,
    node: string,
  ) {
    this.health = new Health(context, node, {
      witness: () => this.#flights[0]?.batch ?? this.#queue.first ?? this.#costlyQueue.first!,
      stopped: (error) => this.#abandonAll(error),
      ready: () => this.flush(),
      moved: () => this.#takeQueued().forEach(context.reroute),
    });
  }

  /** Follow it with `flush`. */
  enqueue(batch: Batch): void {
    const { health } = this;
    if (health.outage) return fail(batch, health.outage);
    if (batch.route.isCostly && this.#costlyQueue.weight > MAX_COSTLY_WEIGHT)
      return fail(batch, this.context.overloaded());
    if (batch.isUrgent && health.takesBatches && !this.#hasRoom(this.#queue.weight)) return this.#send(batch);
    (batch.route.isCostly ? this.#costlyQueue : this.#queue).push(batch);
    health.start();
  }

  flush(): void {
    // Starting from idle, half is held back for a turn. Then Node works on one half while Redis does the other.
    const holdBack = this.#flights.length === 0 ? this.#queue.length >> 1 : 0;
    this.#sendQueued(holdBack);
    if (holdBack > 0) this.context.timers.nextTurn(() => this.#sendQueued(0));
  }

  /** Abandons the batches from before that time, and those in the queue that could not be answered by then. */
  expire(time: number, longestLeadMs: number): void {
    if (this.health.state.name === 'starting') return;
    for (const batch of this.#takeQueued(time + Math.min(this.#slackMs, longestLeadMs)))
      fail(batch, this.context.overloaded());
    for (const { batch } of [...this.#flights])
      if (batch.since < time) batch.abandon(this.context.overloaded());
  }

  /** How long Redis may take to start a batch that is sent now. */
  get #slackMs(): number {
    return this.context.timeoutMs + this.#window.latencyMs;
  }

  #hasRoom(extraWeight: number): boolean {
    return this.#window.hasRoom(this.#weightInFlight + extraWeight, this.context.timers.now);
  }

  #takeQueued(olderThan?: number): Batch[] {
    return [this.#queue, this.#costlyQueue].flatMap((queue) => queue.takeOlderThan(olderThan));
  }

  #sendQueued(holdBack: number): void {
    const { health } = this;
    while (this.#queue.length > holdBack && health.takesBatches && this.#hasRoom(0))
      this.#send(this.#queue.shift());
    while (this.#costlyQueue.length > 0 && health.takesBatches && this.#costlyInFlight === 0)
      this.#send(this.#costlyQueue.shift());
  }

  #send(
    batch: Batch,
    slackMs = this.#slackMs,
    pausedMs = 0,
    withSource = !this.#loaded.has(batch.route.script),
  ): void {
    const { transport, timers, layout } = this.context;
    const { script, group, slot, isCostly } = batch.route;
    if (!layout.allows(group)) return this.context.reroute(batch);
    const sentAt = timers.now();
    const serverNow = this.health.clock.at(sentAt);
    const call = batch.encode(serverNow, serverNow + slackMs);
    const flight = new Flight(
      batch,
      call,
      sentAt,
      serverNow + slackMs,
      slackMs,
      pausedMs,
      (this.#weightInFlight += batch.weight),
    );
    if (this.#flights.push(flight) === 1) this.health.expectReply(sentAt);
    if (isCostly) this.#costlyInFlight++;
    if (withSource) this.#loaded.add(script);
    transport
      .run(
        withSource ? 'EVAL' : 'EVALSHA',
        withSource ? script.source : script.sha,
        slot,
        call.keys,
        call.args,
      )
      .then(
        (reply) => this.#answered(flight, reply),
        (error: Error) => this.#rejected(flight, error),
      );
  }

  /** Returns false for a flight that an outage has already taken away. */
  #land(flight: Flight, now?: number): boolean {
    const place = this.#flights.indexOf(flight);
    if (place < 0) return false;
    if (place === 0) this.#flights.shift();
    else this.#flights.splice(place, 1);
    this.#weightInFlight -= flight.batch.weight;
    if (flight.batch.route.isCostly) this.#costlyInFlight--;
    if (this.#flights.length === 0) this.health.expectNothing();
    else if (place === 0) this.health.expectReply(now);
    return true;
  }

  #answered(flight: Flight, raw: unknown): void {
    const { batch, slackMs, sentAt, deadline, weightInFlight } = flight;
    if (flight.isAnswered) return;
    let reply: unknown[];
    try {
      reply = batch.verify(raw);
    } catch (error) {
      return this.#rejected(flight, error as Error, true);
    }
    const earlyByMs = reply[0] as number;
    const now = this.context.timers.now();
    if (this.#land(flight, now)) {
      this.health.clock.observe(deadline - earlyByMs, sentAt, now);
      const latencyMs = Math.min(Math.max(0, slackMs - earlyByMs), this.context.maxWaitMs);
      this.#window.observe(latencyMs, weightInFlight - batch.weight, weightInFlight);
      this.health.ranScript();
    }
    const operationsRun = flight.accept(reply, now);
    if (operationsRun > 0) this.context.answered(flight);
    const mustReroute = batch.costlyOperation !== undefined && this.context.foundCostly(batch);
    if (!batch.abandoned && !batch.isFinished) {
      // A batch that ran nothing came late, perhaps because the event loop stalled, and gets longer next time.
      if (mustReroute) this.context.reroute(batch);
      else this.#send(batch, operationsRun === 0 ? slackMs * 2 : undefined);
    }
    this.#sendQueued(0);
  }

  /** `isLasting` is true if the server is healthy, but sending the script again would fail in the same way. */
  #rejected(flight: Flight, cause: Error, isLasting = refusesScript(cause)): void {
    const { transport, layout } = this.context;
    const { batch, slackMs, pausedMs } = flight;
    if (!this.#land(flight)) return;
    const error = new StoreError(`Redis failed: ${explain(cause)}`, { cause });
    if (isCrossSlot(cause) && (layout.markSharded() || !layout.allows(batch.route.group))) {
      if (batch.abandoned) batch.conclude(true);
      else this.context.reroute(batch);
    } else if (cause.message.startsWith('NOSCRIPT') && !batch.abandoned) {
      this.#send(batch, slackMs, pausedMs, true);
    } else if (cause.message.startsWith('TRYAGAIN')) {
      this.#pause(flight, error);
    } else {
      if (!cause.message.startsWith('NOSCRIPT')) this.health.fail(error, batch, isLasting);
      batch.abandon(error);
      // A client that resends may have had the command run before it was refused.
      if ((refusedByServer(cause) && !transport.resends) || transport.wasNeverSent(cause))
        batch.conclude(true);
      else if (isLasting) batch.conclude(false);
      else this.context.lost(flight);
    }
    this.#sendQueued(0);
  }

  /** The batch's slot is on the move. That concerns this batch alone, so the node stays up. */
  #pause(flight: Flight, error: StoreError): void {
    const { timers, timeoutMs } = this.context;
    const { batch, slackMs, pausedMs, sentAt } = flight;
    timers.after(MOVING_SLOT_PAUSE_MS, () => {
      const waitedMs = pausedMs + Math.min(timers.now() - sentAt, 3 * MOVING_SLOT_PAUSE_MS);
      if (!batch.abandoned && this.health.takesBatches && waitedMs < timeoutMs)
        return this.#send(batch, slackMs, waitedMs);
      batch.abandon(error);
      this.context.lost(flight);
    });
  }

  #abandonAll(error: StoreError): void {
    const flights = this.#flights.splice(0);
    const queued = this.#takeQueued();
    this.#weightInFlight = this.#costlyInFlight = 0;
    this.#loaded.clear();
    for (const flight of flights) {
      flight.batch.abandon(error);
      this.context.lost(flight);
    }
    for (const batch of queued) fail(batch, error);
  }
}

/** Ends a batch that was not sent. */
function fail(batch: Batch, error: StoreError): void {
  batch.abandon(error);
  batch.conclude(true);
}
