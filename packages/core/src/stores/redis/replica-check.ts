import { invalid, StoreError } from '../../errors';
import type { Sent } from '../../model/command';
import { parseCount } from '../../values/count';
import { REPLICA_MISSED_MS } from './constants';
import { readReply } from './protocol/reply';
import replicasScript from './scripts/replicas.generated';
import { AckRequester } from './transport/ack-requester';
import { isIoRedisCluster } from './transport/ioredis';
import { isNodeRedisCluster } from './transport/node-redis';
import type { Link } from './transport/transport';
import { withTimeout } from './transport/with-timeout';

const MAX_PAUSE_MS = 100;
const IDLE_POLL_MS = 3000;

/** What replicas.lua says. A server without replication has the id ''. */
type Replication = [id?: string, offset?: number, expected?: number, ...replicas: Replica[]];
type Replica = [address: string, offset: number];

/** The `minReplicas` option of a store on this client or URL. */
export function parseMinReplicas(value: unknown, clientOrUrl: unknown): number | undefined {
  if (value === undefined) return undefined;
  const count = parseCount('minReplicas', value);
  if (count > 0 && [isNodeRedisCluster, isIoRedisCluster].some((isCluster) => isCluster(Object(clientOrUrl))))
    throw invalid('minReplicas', value, 'Leave it out: the replicas of a Cluster are not checked.');
  return count;
}

/**
 * Holds back the result of a durable command until the replicas have it. When Sentinel promotes a replica, the old
 * primary goes on taking writes for some seconds, and they are all lost. In that time it is short of a replica.
 */
export class ReplicaCheck {
  /** The replication id in the latest poll. */
  #primaryId = '';
  #nextPoll: Promise<Replication> | undefined;
  readonly #pending = new Set<Promise<unknown>>();
  readonly #acks: AckRequester;
  #cancelIdlePoll: (() => void) | undefined;
  #isClosed = false;

  constructor(
    private readonly link: Link,
    private readonly maxWaitMs: number,
    /** Only then is there a check. A Cluster's planned failover loses nothing, and a sharded address hides its servers. */
    private readonly isOneServer: () => boolean,
  ) {
    this.#acks = new AckRequester(link);
  }

  /** `send` must be safe to repeat, and is repeated if the primary may have changed. Its first result is the one that counts. */
  confirm<Result>(send: () => Promise<Sent<Result>>): Promise<Sent<Result>> {
    const confirming = this.#confirm(send).finally(() => this.#pending.delete(confirming));
    this.#pending.add(confirming);
    return confirming;
  }

  /** Resolves when every command that is being confirmed has its result. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.#cancelIdlePoll?.();
    await Promise.allSettled(this.#pending);
    this.#acks.close();
  }

  async #confirm<Result>(send: () => Promise<Sent<Result>>): Promise<Sent<Result>> {
    const primaryId = this.#primaryId;
    const sent = await send();
    if (sent.status !== 'done' || !(this.link.minReplicas ?? this.isOneServer())) return sent;
    try {
      if (!this.isOneServer())
        throw new Error('the replicas behind a sharded address cannot be counted, so leave out minReplicas');
      await this.#untilReplicated(send, primaryId);
      return sent;
    } catch (cause) {
      const message = `The change may not survive a failover: ${(cause as Error).message}. Try it again.`;
      return { status: 'failed', error: new StoreError(message, { cause }) };
    }
  }

  /** `primaryId` is that of a poll from before the write. Only if a later one has it too is it known where the write went. */
  async #untilReplicated(send: () => Promise<Sent<unknown>>, primaryId: string): Promise<void> {
    const { timers, timeoutMs, minReplicas } = this.link;
    const deadline = timers.now() + this.maxWaitMs;
    let target: number | undefined;
    for (let pauseMs = 1; ; pauseMs = Math.min(2 * pauseMs, MAX_PAUSE_MS)) {
      const timeLeft = deadline - timers.now();
      const poll = withTimeout(timers, Math.max(timeLeft, timeoutMs), this.#poll());
      const [id = '', offset = 0, expected = 0, ...replicas] = await poll;
      if (id !== primaryId) {
        if (timeLeft <= 0) throw new Error('the primary has changed');
        const sent = await send();
        if (sent.status === 'failed') throw sent.error;
        [primaryId, target] = [id, undefined];
        continue;
      }
      const isFirstPoll = target === undefined;
      const written = (target ??= offset);
      const required = minReplicas ?? expected;
      const lagging = replicas.filter(([, reached]) => reached < written);
      if (replicas.length - lagging.length >= required) return;
      if (timeLeft <= 0) throw new Error(this.#explain(required, replicas, lagging));
      if (isFirstPoll && lagging.length > 0) this.#acks.request(written);
      await new Promise<void>((resolve) => timers.after(pauseMs, resolve));
    }
  }

  #explain(required: number, replicas: Replica[], lagging: Replica[]): string {
    if (replicas.length >= required) {
      const names = lagging.map(([address]) => `replica ${address}`).join(' and ');
      return `${names} did not confirm it within ${this.maxWaitMs} ms. The store's option minReplicas says how many must`;
    }
    return this.link.minReplicas
      ? `minReplicas is ${required}, and the server shows ${replicas.length}`
      : `a replica has not confirmed it. It has gone and may have been promoted, which holds for ${REPLICA_MISSED_MS / 1000} s`;
  }

  /** All who ask in one turn share a poll, which is sent after they asked. */
  #poll(): Promise<Replication> {
    const { transport, timers, prefix } = this.link;
    return (this.#nextPoll ??= new Promise<void>((resolve) => timers.nextTurn(resolve)).then(async () => {
      this.#nextPoll = undefined;
      const reply = await transport.run('EVAL', replicasScript.source, 0, [`${prefix}:replication`], []);
      const replication = readReply(reply) as Replication;
      const [id = '', , expected] = replication;
      this.#primaryId = id;
      if (expected) this.#pollWhileIdle();
      return replication;
    }));
  }

  /** Redis does not say when a replica left. Without these polls, one that left long ago would fail the next grant. */
  #pollWhileIdle(): void {
    const { transport, timers, minReplicas } = this.link;
    if (this.#isClosed || minReplicas) return;
    const poll = (): void => {
      this.#cancelIdlePoll = undefined;
      if (transport.mayBeConnected) this.#poll().catch(() => this.#pollWhileIdle());
      else this.#pollWhileIdle();
    };
    this.#cancelIdlePoll ??= timers.after(IDLE_POLL_MS, poll, 'idle');
  }
}
