import { StoreError } from '../../../errors';
import { REPLY_KEPT_MS } from '../constants';
import type { Batch, ScriptCall } from '../protocol/batch';
import type { Operation } from '../protocol/operation';
import type { Script } from '../scripts/generate';
import { Backlog } from './backlog';
import { Health, type HealthContext } from './health';
import type { KeptReplies } from './kept-replies';
import { giveUp } from './losses';
import { explain, isCrossSlot, refusedByServer, refusesScript } from './rejections';
import { SendWindow } from './send-window';

const REVIEW_MS = 25;
/** How long a batch that Redis has turned away stays out of the queue, if a caller waits for it and if none does. */
const RETRY_MS = { awaited: 10, postponed: 100 };
/** Less than this is not worth a second write to the socket. */
const LEAST_WEIGHT_TO_HALVE = 32;
/** Costly accounts have a bound of their own, so that they cannot fill the store's queue. */
const MAX_COSTLY_WEIGHT = 10_000;

/** What a channel needs from its store. */
export interface ChannelContext extends HealthContext {
  readonly keptReplies: KeptReplies;
  /** How long an operation waits for a busy node, and how long it waits in all. */
  readonly busyWaitMs: number;
  readonly maxWaitMs: number;
  /** False once a store that is closing has waited for as long as it may. */
  readonly waitsOutOutages: boolean;
  /** The error of an operation that Redis is too busy for. */
  overloaded(): StoreError;
  /** Hands batches to the channels of the nodes that have their slots now. */
  dispatch(batches: readonly Batch[]): void;
  /** Puts the operations of a batch that is known not to have run into new batches. */
  regroup(batch: Batch): void;
  /** Told of an operation that took Redis long. Returns whether its account now travels apart. */
  foundCostly(operation: Operation): boolean;
  /** Told whenever the channel has come to have nothing left to do. */
  becameIdle(): void;
}

/** One sending of a batch's call. */
class Flight {
  constructor(
    readonly batch: Batch,
    readonly call: ScriptCall,
    readonly sentAt: number,
    /** How long Redis may take to start a call that is made now. */
    readonly slackMs: number,
    /** The weight that was in flight before it. */
    readonly weightAhead: number,
  ) {}
}

/**
 * The way to one Redis node. A batch is in the backlog or in flight until nothing in it is wanted any more. Whatever
 * keeps it from finishing, it is simply sent again: as the same call if that may have run, and otherwise as a new one.
 */
export class Channel {
  readonly health: Health;
  readonly #backlog = new Backlog();
  /** In the order sent. Only the first is timed, so that waiting behind our own batches is no silence. */
  readonly #flights: Flight[] = [];
  #silentSince = 0;
  readonly #window = new SendWindow();
  #weightInFlight = 0;
  #costlyInFlight = 0;
  /** How many batches are out of the backlog for a moment, because Redis has turned them away. */
  #retrying = 0;
  #isReviewSet = false;
  #isHoldingBack = false;
  /** A script's first sending has its source. Waiting for Redis to ask for it would let later batches overtake. */
  #loaded = new WeakSet<Script>();

  constructor(
    private readonly context: ChannelContext,
    node: string,
  ) {
    this.health = new Health(context, node, {
      wentDown: () => this.#recallAll(),
      cameUp: () => {
        this.#backlog.endOutage();
        this.flush();
      },
      moved: () => context.dispatch(this.#backlog.takeAll()),
    });
  }

  get isIdle(): boolean {
    return this.#backlog.isEmpty && this.#flights.length + this.#retrying === 0;
  }

  /** Follow it with `flush`. */
  enqueue(batch: Batch): void {
    const { health, context } = this;
    const backlog = this.#backlog;
    if (health.outage) return this.#holdOver([batch], health.outage);
    if (batch.route.isCostly && backlog.costly.weight > MAX_COSTLY_WEIGHT)
      batch.stopWaiting(context.overloaded());
    if (!batch.isWanted) return;
    health.start(batch.route);
    if (batch.isUrgent && health.takesBatches && !this.#hasRoom(backlog.ordinary.weight))
      return this.#send(batch);
    backlog.add(batch);
    this.#setReview();
  }

  /**
   * Starting from idle, half is held back for a turn, as is whatever follows in this one. Then Node works on one half
   * while Redis does the other. Batches that are written together are answered together, and stay so.
   */
  flush(): void {
    if (this.#isHoldingBack) return;
    const { length, weight } = this.#backlog.ordinary;
    if (this.#flights.length > 0 || weight < LEAST_WEIGHT_TO_HALVE) return this.#sendQueued(0);
    this.#sendQueued(length >> 1);
    this.#isHoldingBack = true;
    this.context.timers.nextTurn(() => {
      this.#isHoldingBack = false;
      this.#sendQueued(0);
    });
  }

  /** Ends all that waits for an outage to end. The store must be closing. */
  stopWaitingForNode(): void {
    if (this.health.outage) this.#recallAll();
  }

  #hasRoom(extraWeight: number): boolean {
    return this.#window.hasRoom(this.#weightInFlight + extraWeight, this.context.timers.now);
  }

  #sendQueued(holdBack: number): void {
    const { health } = this;
    const { ordinary, costly } = this.#backlog;
    while (ordinary.length > holdBack && health.takesBatches && this.#hasRoom(0))
      this.#send(ordinary.shift());
    while (costly.length > 0 && health.takesBatches && this.#costlyInFlight === 0) this.#send(costly.shift());
    if (this.isIdle) this.context.becameIdle();
  }

  get #slackMs(): number {
    return this.context.timeoutMs + this.#window.latencyMs;
  }

  #send(batch: Batch, slackMs = this.#slackMs): void {
    const { transport, timers, scheduler, layout } = this.context;
    const { script, group, slot, isCostly } = batch.route;
    if (!batch.isWanted) return;
    if (!batch.call && !layout.allows(group)) return this.context.regroup(batch);
    const sentAt = timers.now();
    if (batch.call?.replyKey && sentAt - batch.call.sentAt > REPLY_KEPT_MS)
      return giveUp([batch], new StoreError('Redis was away too long to find out what it had done'));
    const serverNow = this.health.clock.at(sentAt)!;
    const call = (batch.call ??= batch.encode(serverNow, serverNow + slackMs, sentAt));
    const flight = new Flight(batch, call, sentAt, slackMs, this.#weightInFlight);
    const hasSource = !this.#loaded.has(script);
    call.timesSent++;
    this.#weightInFlight += batch.weight;
    if (isCostly) this.#costlyInFlight++;
    if (hasSource) this.#loaded.add(script);
    this.#setReview();
    if (this.#flights.push(flight) === 1) this.#silentSince = scheduler.now();
    transport
      .run(hasSource ? 'EVAL' : 'EVALSHA', hasSource ? script.source : script.sha, slot, call.keys, call.args)
      .then(
        (reply) => this.#answered(flight, reply),
        (error: Error) => this.#rejected(flight, error),
      );
  }

  /** Returns false for a flight that an outage has recalled. Its batch is then in the hands of the backlog. */
  #land(flight: Flight): boolean {
    const place = this.#flights.indexOf(flight);
    if (place < 0) return false;
    this.#flights.splice(place, 1);
    this.#weightInFlight -= flight.batch.weight;
    if (flight.batch.route.isCostly) this.#costlyInFlight--;
    if (place === 0 && this.#flights.length > 0) this.#silentSince = this.context.scheduler.now();
    return true;
  }

  #answered(flight: Flight, raw: unknown): void {
    const { context } = this;
    const { batch, call, slackMs } = flight;
    let reply: unknown[] | undefined;
    try {
      // A call that was sent twice can be answered twice, and then the first reply counts.
      if (batch.call === call) reply = batch.verify(raw);
    } catch (error) {
      return this.#rejected(flight, error as Error, true);
    }
    const isCurrent = this.#land(flight);
    if (isCurrent && reply) this.#measure(flight, call.deadline - (reply[0] as number));
    const outcome = reply && batch.accept(reply);
    if (outcome?.ran.length) context.keptReplies.received(batch, call, slackMs);
    const isNewlyCostly =
      outcome?.wasCostly && context.foundCostly(outcome.ran.at(-1)!) && !batch.route.isCostly;
    if (!isCurrent) return;
    // A new call that ran nothing came late, perhaps because the event loop stalled, and gets longer next time.
    if (isNewlyCostly) context.regroup(batch);
    else this.#send(batch, outcome?.ran.length === 0 && call.timesSent === 1 ? 2 * slackMs : undefined);
    this.#sendQueued(0);
  }

  /** Learns from a reply about the node's clock, its health and the link. `ranAt` is by that clock. */
  #measure({ batch, sentAt, weightAhead }: Flight, ranAt: number): void {
    const { clock } = this.health;
    const latencyMs = Math.min(Math.max(0, ranAt - clock.at(sentAt)!), this.context.maxWaitMs);
    clock.observe(ranAt, sentAt, this.context.timers.now());
    this.#window.observe(latencyMs, weightAhead, weightAhead + batch.weight);
    this.health.ranScript();
  }

  /** `isLasting` is true if the server is healthy, but sending the script again would fail in the same way. */
  #rejected(flight: Flight, cause: Error, isLasting = refusesScript(cause)): void {
    const { transport, layout } = this.context;
    const { batch, call } = flight;
    if (!this.#flights.includes(flight)) return;
    const error = new StoreError(`Redis failed: ${explain(cause)}`, { cause });
    // A client that resends may have had the command run before it was refused.
    const wasRefused = isCrossSlot(cause) || (refusedByServer(cause) && !transport.resends);
    if (batch.call === call && call.timesSent === 1 && (wasRefused || transport.wasNeverSent(cause)))
      batch.call = undefined;
    const needsSmallerGroups =
      isCrossSlot(cause) && (layout.markSharded() || !layout.allows(batch.route.group));
    const code = /^(NOSCRIPT|TRYAGAIN)/.exec(cause.message)?.[0];
    if (!needsSmallerGroups && !code && !isLasting) return this.health.fail(error, batch.route, false);

    this.#land(flight);
    if (code === 'NOSCRIPT') {
      this.#loaded.delete(batch.route.script);
      this.#send(batch, flight.slackMs);
    } else if (code === 'TRYAGAIN') {
      // The batch's slot is on the move. That concerns this batch alone, so the node stays up.
      const now = this.context.scheduler.now();
      if (now - (batch.movingSince ??= now) >= this.context.timeoutMs) batch.stopWaiting(error);
      this.#retryLater(batch, error);
    } else if (needsSmallerGroups) {
      if (batch.call) giveUp([batch], error);
      else this.context.regroup(batch);
    } else {
      this.health.fail(error, batch.route, true);
      batch.stopWaiting(error);
      if (batch.call) giveUp([batch], error);
      else this.#retryLater(batch, error);
    }
    this.#sendQueued(0);
  }

  #retryLater(batch: Batch, error: StoreError): void {
    const { context } = this;
    const { isAwaited } = batch;
    if (!batch.isWanted) return;
    if (!context.waitsOutOutages && !isAwaited) return giveUp([batch], error);
    const retry = (): void => {
      this.#retrying--;
      context.dispatch([batch]);
    };
    this.#retrying++;
    context.scheduler.after(
      isAwaited ? RETRY_MS.awaited : RETRY_MS.postponed,
      retry,
      isAwaited ? undefined : 'idle',
    );
  }

  /** Puts the batches in flight back at the front of the backlog, since the node has gone down. */
  #recallAll(): void {
    const recalled = this.#flights.splice(0).map(({ batch }) => batch);
    this.#weightInFlight = this.#costlyInFlight = 0;
    this.#loaded = new WeakSet();
    this.#holdOver([...recalled, ...this.#backlog.takeAll()], this.health.outage!);
  }

  /** Keeps what is to wait for the node to be back, and answers the other callers now. */
  #holdOver(batches: readonly Batch[], outage: StoreError): void {
    if (!this.context.waitsOutOutages) giveUp(batches, outage);
    else for (const batch of batches) this.#backlog.addInOutage(batch, outage, this.health.isInHiccup);
    if (this.isIdle) this.context.becameIdle();
    else if (this.#backlog.awaitedSince < Infinity) this.#setReview();
  }

  #setReview(delayMs = REVIEW_MS): void {
    if (this.#isReviewSet) return;
    this.#isReviewSet = true;
    this.context.scheduler.after(Math.min(delayMs, this.context.timeoutMs), () => this.#review());
  }

  /** Ends the waits that have lasted too long. It runs a few dozen times a second, while anything is under way. */
  #review(): void {
    const { health, context } = this;
    const { scheduler, timeoutMs, busyWaitMs, maxWaitMs, overloaded } = context;
    const backlog = this.#backlog;
    const now = scheduler.now();
    const silenceLeftMs = this.#flights.length > 0 ? this.#silentSince + timeoutMs - now : Infinity;
    if (silenceLeftMs <= 0) health.timedOut(this.#flights[0].batch.route);
    const { outage } = health;
    if (outage) {
      backlog.expire(health.isInHiccup ? now - maxWaitMs : Infinity, () => outage);
    } else if (health.takesBatches) {
      // A batch is not sent if it could not be answered in time.
      backlog.expire(now - busyWaitMs + Math.min(this.#slackMs, maxWaitMs / 2), overloaded);
      for (const { batch } of this.#flights)
        if (batch.since < now - busyWaitMs && batch.isAwaited) batch.stopWaiting(overloaded());
    }
    this.#isReviewSet = false;
    if (this.isIdle) backlog.awaitedSince = Infinity;
    if (this.isIdle) context.becameIdle();
    else if (this.#flights.length > 0 || backlog.awaitedSince < Infinity)
      this.#setReview(Math.min(REVIEW_MS, silenceLeftMs));
  }
}
