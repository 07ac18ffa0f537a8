import { type QuotaPacks, quotaPacks } from '@headgate/core';
import { ledgersOf } from '../../ledgers';
import type { Session } from '../session';

/** A ledger, and the attribute that its accounts go by if a limiter has published that. */
export interface OpenLedger {
  packs: QuotaPacks;
  by: string | undefined;
}

/** A record holds its own periods, so a backup needs nothing of a ledger but its name. */
export async function openLedger(name: string, { store, operator, limiters }: Session): Promise<OpenLedger> {
  const by = ledgersOf(limiters).get(name);
  return {
    by,
    packs:
      by === undefined ? quotaPacks({ name, store, by: 'key', secret: false }) : await operator.ledger(name),
  };
}
