import type { CircuitState } from '@headgate/core';
import type { Account } from './accounts';
import type { Limits } from './limits';
import type { Scanner } from './scanner';

/** One reading for the live page. */
export interface Status {
  storeName: string;
  /** Decisions made by this process since it started. */
  calls: { allowed: number; refused: number };
  credits: { free: number; purchased: number };
  permits: { held: number; limit: number };
  circuit: CircuitState;
  scannerBroken: boolean;
}

/** Starts counting decisions, and returns a function that takes a reading without spending anything. */
export function watchStatus(
  { credits, gates }: Limits,
  scanner: Scanner,
  storeName: string,
): (user: Account) => Promise<Status> {
  const calls = { allowed: 0, refused: 0 };
  for (const { limiter } of Object.values(gates)) {
    limiter.on('decision', ({ allowed }) => calls[allowed ? 'allowed' : 'refused']++);
  }

  return async (user) => {
    const [balance, slots, scan] = await Promise.all([
      credits.balance(user.id),
      gates.exportLinks.limiter.peek({}),
      gates.scan.limiter.peek({}),
    ]);
    const free = balance.packs.find(({ id }) => id === 'free')!.remaining;
    return {
      storeName,
      calls,
      credits: { free, purchased: balance.remaining - free },
      permits: { held: slots.limit - slots.remaining, limit: slots.limit },
      circuit: scan.rules.scanner.state!,
      scannerBroken: scanner.broken,
    };
  };
}
