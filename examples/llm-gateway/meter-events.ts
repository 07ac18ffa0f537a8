// Turns a month's statements into meter events in Stripe's shape. Prices, invoices and tax are the provider's.
import { createHash } from 'node:crypto';
import type { AccountStatement, QuotaPacks } from '@headgate/core';

/** A month in UTC, in epoch milliseconds. */
export interface Month {
  from: number;
  to: number;
}

export interface Provider {
  url: string;
  key: string;
}

export function parseMonth(text = ''): Month {
  const [, year, month] = /^(\d{4})-(0[1-9]|1[0-2])$/.exec(text) ?? [];
  if (!year) throw new Error('Give a month, such as 2027-01.');
  const to = Date.UTC(Number(year), Number(month));
  if (to > Date.now()) throw new Error(`${text} is not over yet.`);
  return { from: Date.UTC(Number(year), Number(month) - 1), to };
}

/** Each account's overage, which is its packs without a ceiling. An account's lines come together, and may come twice. */
async function* overageByAccount(tokens: QuotaPacks, month: Month): AsyncGenerator<AccountStatement[]> {
  let lines: AccountStatement[] = [];
  for await (const line of tokens.allStatements(month)) {
    if (line.limit !== Infinity) continue;
    if (lines.length > 0 && lines[0].account !== line.account) {
      yield lines;
      lines = [];
    }
    lines = [...lines.filter(({ key }) => key !== line.key), line];
  }
  if (lines.length > 0) yield lines;
}

/**
 * The event gives the month's total, for a meter that takes the last value and not the sum. Stripe may forget an
 * identifier after a day, and with such a meter a repeat bills nothing more even then.
 */
function eventFor(lines: AccountStatement[], month: Month): Record<string, string> {
  const versions = lines.map(({ key, revision }) => `${key}:${revision}`);
  const corrections = lines.reduce((sum, { revision }) => sum + revision - 1, 0);
  return {
    event_name: 'overage_tokens',
    identifier: createHash('sha256').update(versions.join()).digest('hex'),
    // It lies in the month's last minute, and after any event that it corrects.
    timestamp: `${month.to / 1000 - 60 + Math.min(corrections, 59)}`,
    'payload[stripe_customer_id]': lines[0].account,
    'payload[value]': `${lines.reduce((sum, { used }) => sum + used, 0)}`,
  };
}

/** Resolves to the number of events that it sent. After a failure, or a late refund, run it again. */
export async function closeMonth(tokens: QuotaPacks, month: Month, { url, key }: Provider): Promise<number> {
  let sent = 0;
  for await (const lines of overageByAccount(tokens, month)) {
    const event = eventFor(lines, month);
    const response = await fetch(new URL('/v1/billing/meter_events', url), {
      method: 'POST',
      headers: { Authorization: `Bearer ${key}`, 'Idempotency-Key': event.identifier },
      body: new URLSearchParams(event),
      signal: AbortSignal.timeout(30_000),
    });
    const answer = await response.text();
    if (!response.ok) throw new Error(`The event for ${lines[0].account} got ${response.status}: ${answer}`);
    sent++;
  }
  return sent;
}
