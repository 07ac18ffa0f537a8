import { StoreError, type CircuitState, type RuleStatus } from '@headgate/core';
import type { Account } from './accounts';
import type { Limits } from './limits';
import type { Link, Links } from './links';
import type { Scanner } from './scanner';
import { type Steering, steeringOf } from './steering';

const MAX_LINKS_SHOWN = 100;

export type Gate = keyof Limits['gates'];

/** For each gate, the rule that the page describes. */
const SHOWN_RULES: Record<Gate, string> = {
  hello: 'default',
  login: 'account',
  createLink: 'burst',
  buyPack: 'default',
  exportLinks: 'slots',
  scan: 'scanner',
};

/** The figures that only the store knows. Under a ban or an exemption, a gate has none. */
interface StoredFigures {
  credits: { free: number; purchased: number };
  permits?: { held: number; limit: number };
  circuit?: CircuitState;
  /** Only the gates at which an override applies to this visitor. */
  steering: Partial<Record<Gate, Steering>>;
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
}: Service): (user: Account, ip: string | undefined) => Promise<Status> {
  const calls = { allowed: 0, refused: 0 };
  for (const { limiter } of Object.values(limits.gates)) {
    limiter.on('decision', ({ allowed }) => calls[allowed ? 'allowed' : 'refused']++);
  }

  return async (user, ip) => ({
    ...(await readStore(limits, user, ip).catch((error) => {
      if (!(error instanceof StoreError)) throw error;
    })),
    storeName,
    calls,
    links: links.ownedBy(user.id).slice(0, MAX_LINKS_SHOWN),
    scannerBroken: scanner.broken,
  });
}

async function readStore(
  { credits, gates }: Limits,
  user: Account,
  ip: string | undefined,
): Promise<StoredFigures> {
  // What each gate knows of the page's requests. Those to the open routes have no user.
  const signedIn = { ip, user: user.id };
  const subjects = {
    hello: { ip },
    login: { ip, username: 'admin' },
    createLink: { ...signedIn, plan: user.plan },
    buyPack: signedIn,
    exportLinks: signedIn,
    scan: { ip },
  };
  const steering: StoredFigures['steering'] = {};
  async function peek(gate: Gate): Promise<RuleStatus> {
    const { limiter } = gates[gate];
    const decision = await limiter.peek(subjects[gate]);
    steering[gate] = await steeringOf(limiter, decision, SHOWN_RULES[gate]);
    return decision.rules[SHOWN_RULES[gate]];
  }

  const [balance, slots, scanner] = await Promise.all([
    credits.balance(user.id),
    ...(['exportLinks', 'scan', 'hello', 'login', 'createLink', 'buyPack'] as const).map(peek),
  ]);
  const free = balance.packs.find(({ id }) => id === 'free')!.remaining;
  const hasPermits = steering.exportLinks?.effect !== 'banned' && slots.limit !== Infinity;
  return {
    credits: { free, purchased: balance.remaining - free },
    permits: hasPermits ? { held: slots.limit - slots.remaining, limit: slots.limit } : undefined,
    circuit: scanner.state,
    steering,
  };
}
