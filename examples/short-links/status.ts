import { StoreError, type CircuitState } from '@headgate/core';
import type { Account } from './accounts';
import type { Limits } from './limits';
import type { Link, Links } from './links';
import type { Scanner } from './scanner';

const MAX_LINKS_SHOWN = 100;

/** The figures that only the store knows. */
interface StoredFigures {
  credits: { free: number; purchased: number };
  permits: { held: number; limit: number };
  circuit: CircuitState;
}

/** One reading for the live page. The store's figures are missing while it cannot be read. */
export interface Status extends Partial<StoredFigures> {
  storeName: string;
  /** Decisions made by this process since it started. */
  calls: { allowed: number; refused: number };
  /** The account's links, the most recently used first. */
  links: Link[];
  scannerBroken: boolean;
}

interface Service {
  storeName: string;
  limits: Limits;
  links: Links;
  scanner: Scanner;
}

/** Starts counting decisions, and returns a function that takes a reading without spending anything. */
export function watchStatus({
  storeName,
  limits,
  links,
  scanner,
}: Service): (user: Account) => Promise<Status> {
  const calls = { allowed: 0, refused: 0 };
  for (const { limiter } of Object.values(limits.gates)) {
    limiter.on('decision', ({ allowed }) => calls[allowed ? 'allowed' : 'refused']++);
  }

  return async (user) => ({
    ...(await readStore(limits, user).catch((error) => {
      if (!(error instanceof StoreError)) throw error;
    })),
    storeName,
    calls,
    links: links.ownedBy(user.id).slice(0, MAX_LINKS_SHOWN),
    scannerBroken: scanner.broken,
  });
}

async function readStore({ credits, gates }: Limits, user: Account): Promise<StoredFigures> {
  const [balance, slots, scan] = await Promise.all([
    credits.balance(user.id),
    gates.exportLinks.limiter.peek({}),
    gates.scan.limiter.peek({}),
  ]);
  const free = balance.packs.find(({ id }) => id === 'free')!.remaining;
  return {
    credits: { free, purchased: balance.remaining - free },
    permits: { held: slots.limit - slots.remaining, limit: slots.limit },
    circuit: scan.rules.scanner.state!,
  };
}
