import { warn } from '../../warn';
import type { Flight } from './channel/flight';
import { REPLY_KEPT_MS } from './constants';
import type { Group } from './protocol/batch';
import deleteKeys from './scripts/delete-keys.generated';
import type { Link } from './transport/transport';

const ROUND_MS = 100;
/** An inquiry that has had no answer is made again after this long. */
const PATIENCE_MS = 1000;
const MAX_LOST_FLIGHTS = 50_000;
const MAX_KEYS_PER_DELETE = 500;

/**
 * Finds out what Redis did with a batch whose reply never came. Redis keeps the reply of a batch that moves paid
 * units or permits, or has a command that is unsafe to repeat. So sending the same call again gives that reply, or
 * shows that nothing ran.
 * Kept replies are deleted once they have been received and can no longer be asked for.
 */
export class LostReplies {
  /** When each flight was last asked about. */
  readonly #lost = new Map<Flight, number>();
  #received: { key: string; group: Group; slot: number; deletableAt: number }[] = [];
  #cancelRound: (() => void) | undefined;
  #closed = false;

  constructor(
    private readonly link: Link,
    private readonly isReachable: (slot: number) => boolean,
  ) {}

  /** Whether a batch for this slot may have taken something that is yet to be given back. */
  isOpenIn(slot: number): boolean {
    for (const flight of this.#lost.keys())
      if (!flight.isAnswered && flight.batch.route.slot === slot) return true;
    return false;
  }

  add(flight: Flight): void {
    if (!flight.call.replyKey || this.#closed) return flight.batch.conclude(false);
    this.#lost.set(flight, -Infinity);
    this.#schedule();
  }

  received({ call, batch, sentAt, slackMs }: Flight): void {
    if (!call.replyKey) return;
    // Until its deadline a copy of the call could still arrive, and only the kept reply stops that from running.
    const { group, slot } = batch.route;
    this.#received.push({ key: call.replyKey, group, slot, deletableAt: sentAt + 2 * slackMs });
    this.#schedule();
  }

  /** Asks about each lost flight whose node can be reached. */
  inquire(): void {
    const now = this.link.timers.now();
    for (const [flight, askedAt] of this.#lost) {
      if (flight.isAnswered) this.#lost.delete(flight);
      else if (now - flight.sentAt > REPLY_KEPT_MS || this.#lost.size > MAX_LOST_FLIGHTS)
        this.#giveUp(flight);
      else if (now - askedAt > PATIENCE_MS && this.isReachable(flight.batch.route.slot))
        void this.#ask(flight, now);
    }
  }

  close(): void {
    this.#closed = true;
    this.#cancelRound?.();
    for (const flight of this.#lost.keys()) if (!flight.isAnswered) flight.batch.conclude(false);
    this.#lost.clear();
  }

  async #ask(flight: Flight, now: number): Promise<void> {
    const { batch, call } = flight;
    this.#lost.set(flight, now);
    try {
      const raw = await this.link.transport.run(
        'EVAL',
        batch.route.script.source,
        batch.route.slot,
        call.keys,
        call.args,
      );
      if (flight.isAnswered || !this.#lost.has(flight)) return;
      if (flight.accept(batch.verify(raw), this.link.timers.now()) > 0) this.received(flight);
    } catch {
      if (this.#lost.has(flight)) this.#lost.set(flight, -Infinity);
    }
  }

  #giveUp(flight: Flight): void {
    this.#lost.delete(flight);
    flight.isAnswered = true;
    flight.batch.conclude(false);
    warn(`Redis was away too long to find out what became of an operation on {${flight.batch.subjectKey}}.`, {
      code: 'HEADGATE_REPLY_LOST',
    });
  }

  #schedule(): void {
    if (this.#closed) return;
    this.#cancelRound ??= this.link.timers.after(ROUND_MS, () => this.#round(), 'idle');
  }

  #round(): void {
    this.#cancelRound = undefined;
    this.inquire();
    this.#deleteReceived();
    if (this.#lost.size + this.#received.length > 0) this.#schedule();
  }

  /** A key that cannot be deleted now expires by itself. */
  #deleteReceived(): void {
    const { transport, timers } = this.link;
    const now = timers.now();
    const count = this.#received.findIndex(({ deletableAt }) => deletableAt > now);
    const byGroup = new Map<Group, { slot: number; keys: string[] }>();
    for (const { key, group, slot } of this.#received.splice(0, count < 0 ? Infinity : count)) {
      if (!byGroup.has(group)) byGroup.set(group, { slot, keys: [] });
      byGroup.get(group)!.keys.push(key);
    }
    for (const { slot, keys } of byGroup.values()) {
      while (keys.length > 0 && this.isReachable(slot)) {
        transport
          .run('EVAL', deleteKeys.source, slot, keys.splice(0, MAX_KEYS_PER_DELETE), [])
          .catch(() => {});
      }
    }
  }
}
