import { StoreError } from '../../errors';
import type { Link, RawCommand, Topology } from './transport/transport';
import { withTimeout } from './transport/with-timeout';

/** About how many keys Redis looks at in one step, which takes it well under a millisecond. */
const KEYS_PER_STEP = '500';
const CONNECTION_POLL_MS = 10;

type SlotRange = [first: number, last: number, primary: [host: unknown, port: unknown]];

/** Lists keys on every primary. It fails rather than miss any, as it would if a server changed on the way. */
export class KeyScan {
  constructor(
    private readonly link: Link,
    private readonly maxWaitMs: number,
  ) {}

  /** What stands between `head` and `tail` in each key that has them, some at a time. */
  async *between(head: string, tail: string): AsyncGenerator<string[]> {
    const { keyPrefix, topology } = this.link.transport;
    const pattern = Buffer.concat([
      escapeGlob(keyPrefix),
      escapeGlob(head),
      Buffer.from('*'),
      escapeGlob(tail),
    ]);
    const start = `${keyPrefix}${head}`.length;
    await this.#untilConnected();
    if (topology) await this.#reloadSlotMap(topology);
    const { slots, slotMap } = await this.#primaries();
    for (const slot of slots) {
      const runId = await this.#runId(slot);
      let cursor = '0';
      do {
        const reply = await this.#send(slot, ['SCAN', cursor, 'MATCH', pattern, 'COUNT', KEYS_PER_STEP]);
        const [next, keys] = reply as [unknown, unknown[]];
        cursor = String(next);
        yield keys.map(String).map((key) => key.slice(start, key.length - tail.length));
      } while (cursor !== '0');
      if ((await this.#runId(slot)) !== runId) throw interrupted('a server was restarted or replaced');
    }
    if ((await this.#primaries()).slotMap !== slotMap) throw interrupted('slots have moved');
  }

  /** A command that is queued earlier would follow the login even if that fails, and run as the default user. */
  async #untilConnected(): Promise<void> {
    const { transport, timers } = this.link;
    const deadline = timers.now() + this.maxWaitMs;
    while (!transport.mayBeConnected) {
      const cause = transport.errors.latest;
      if (timers.now() > deadline)
        throw new StoreError(`Redis is not available: ${cause?.message ?? 'the client is not connected'}`, {
          cause,
        });
      await new Promise<void>((resolve) => timers.after(CONNECTION_POLL_MS, resolve));
    }
  }

  /** A client learns of a failover or a new shard from redirections, which `SCAN` never gets. */
  async #reloadSlotMap(topology: Topology): Promise<void> {
    // If the reload hangs, the old map may still be right, and `#primaries` checks that.
    await withTimeout(this.link.timers, this.maxWaitMs, topology.refresh('')).catch(() => {});
  }

  /** A slot of each primary, and a text that changes when any slot moves. */
  async #primaries(): Promise<{ slots: number[]; slotMap: string }> {
    const { topology } = this.link.transport;
    if (!topology) return { slots: [0], slotMap: '' };
    const reply = (await this.#send(0, ['CLUSTER', 'SLOTS'])) as SlotRange[];
    const ranges = reply.map(([first, last, [host, port]]) => ({
      first: +first,
      last: +last,
      node: `${host}:${port}`,
    }));
    const slots = [...new Map(ranges.map(({ node, first }) => [node, first])).values()];
    if (new Set(slots.map((slot) => topology.nodeOf(slot))).size < slots.length)
      throw interrupted('slots have moved');
    return { slots, slotMap: JSON.stringify(ranges.sort((a, b) => a.first - b.first)) };
  }

  /** A cursor means nothing to another run of the server. */
  async #runId(slot: number): Promise<string | undefined> {
    return /run_id:(\w+)/.exec(String(await this.#send(slot, ['INFO', 'server'])))?.[1];
  }

  async #send(slot: number, command: RawCommand): Promise<unknown> {
    const { transport, timers } = this.link;
    try {
      return await withTimeout(timers, this.maxWaitMs, transport.sendTo(slot, command));
    } catch (cause) {
      const { latest } = transport.errors;
      const hint = latest ? ` (the client's last error was: ${latest.message})` : '';
      throw new StoreError(`Redis could not run ${command[0]}: ${(cause as Error).message}${hint}`, {
        cause,
      });
    }
  }
}

/** The pattern that matches just these bytes. */
function escapeGlob(text: string | Buffer): Buffer {
  return Buffer.from(
    Buffer.from(text)
      .toString('latin1')
      .replace(/[\\*?[\]]/g, '\\$&'),
    'latin1',
  );
}

function interrupted(cause: string): StoreError {
  return new StoreError(`The list of keys may be incomplete, because ${cause}. Start again.`);
}
