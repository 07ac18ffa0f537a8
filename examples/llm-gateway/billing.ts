// All the gateway's billing. There are no dates to work out and no books to keep: each event is one call.
import { type QuotaPacks, quotaPacks, type Store } from '@headgate/core';

const MONTHLY_TOKENS = new Map([
  ['starter', 1000],
  ['pro', 10_000],
]);
const TOP_UP_TOKENS = 500;

/** What the payment provider sends. It may send each event more than once. */
export interface PaymentEvent {
  type: string;
  /** Names the purchase. */
  id: string;
  account: string;
  plan?: string;
  /** When a subscription starts, in seconds. */
  start?: number;
  timeZone?: string;
  /** The subscription that this one replaces. */
  previous?: string;
}

export type Notify = (account: string, message: string) => void;

/** Each process that charges passes `notify`, since a threshold is announced only where it is reached. */
export function openLedger(store: Store, notify?: Notify): QuotaPacks<never> {
  const books = { labels: ['route'], history: 50, keepIds: '7d' } as const;
  const tokens = quotaPacks({ name: 'tokens', store, by: 'user', thresholds: [0.8], ...books });
  return tokens.on('threshold', ({ account, id }) => notify?.(account, `You have used 80% of ${id}.`));
}

/** Resolves to whether the event changed anything. */
export async function applyPayment(tokens: QuotaPacks, event: PaymentEvent): Promise<boolean> {
  const { type, id, account, plan, start, timeZone, previous } = event;
  const monthly = { id, per: 'month', startsAt: start && start * 1000, timeZone } as const;
  switch (type) {
    case 'subscribed':
      return tokens.grant(account, { ...monthly, limit: MONTHLY_TOKENS.get(plan!)!, replaces: previous });
    case 'topped-up':
      return tokens.grant(account, { id, limit: TOP_UP_TOKENS, per: 'total' });
    case 'overage-enabled':
      // It is billed afterwards. A pack without a ceiling is spent last, so everything that is prepaid goes first.
      return tokens.grant(account, { ...monthly, limit: Infinity });
    case 'cancelled':
      return tokens.revoke(account, id);
    default:
      return false;
  }
}
