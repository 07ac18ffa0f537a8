import type { Batch, Group, ScriptCall } from '../protocol/batch';
import deleteKeys from '../scripts/delete-keys.generated';
import type { Link } from '../transport/transport';

const ROUND_MS = 100;
const MAX_KEYS_PER_DELETE = 500;

/** Deletes the replies that Redis keeps, once they have been received. One that cannot be deleted expires by itself. */
export class KeptReplies {
  readonly #received: { key: string; group: Group; slot: number; deletableAt: number }[] = [];
  #cancelRound: (() => void) | undefined;

  constructor(
    private readonly link: Link,
    private readonly isReachable: (slot: number) => boolean,
  ) {}

  /** `slackMs` is how long Redis had to start the call. */
  received({ route: { group, slot } }: Batch, { replyKey, sentAt }: ScriptCall, slackMs: number): void {
    if (!replyKey) return;
    // Until its deadline a copy of the call could still arrive, and only the kept reply stops that from running.
    this.#received.push({ key: replyKey, group, slot, deletableAt: sentAt + 2 * slackMs });
    this.#schedule();
  }

  close(): void {
    this.#received.length = 0;
    this.#cancelRound?.();
  }

  #schedule(): void {
    this.#cancelRound ??= this.link.timers.after(ROUND_MS, () => this.#deleteDue(), 'idle');
  }

  #deleteDue(): void {
    const { transport, timers } = this.link;
    const now = timers.now();
    const count = this.#received.findIndex(({ deletableAt }) => deletableAt > now);
    const byGroup = new Map<Group, { slot: number; keys: string[] }>();
    for (const { key, group, slot } of this.#received.splice(0, count < 0 ? Infinity : count)) {
      if (!byGroup.has(group)) byGroup.set(group, { slot, keys: [] });
      byGroup.get(group)!.keys.push(key);
    }
    for (const { slot, keys } of byGroup.values()) {
      while (keys.length > 0 && this.isReachable(slot))
        transport
          .run('EVAL', deleteKeys.source, slot, keys.splice(0, MAX_KEYS_PER_DELETE), [])
          .catch(() => {});
    }
    this.#cancelRound = undefined;
    if (this.#received.length > 0) this.#schedule();
  }
}
