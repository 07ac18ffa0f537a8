import { createLimiter, quotaPacks, redisStore } from '@headgate/core';
import { startRun } from '../conformance/packs/support';
import { SAVED_AT } from './scenario';

export function openLedger(client) {
  const clock = { time: SAVED_AT };
  const store = redisStore(client, { timeout: '20s', now: () => clock.time });
  const packs = quotaPacks({
    name: 'credits',
    store,
    by: 'key',
    secret: false,
    free: { limit: 5, per: 'week' },
    thresholds: [0.5],
  });
  return { clock, store, packs, spend: createLimiter({ name: 'spend', store, rules: { packs } }) };
}

/** Leaves a sample of every field that a ledger has gained since 0.1.0. The store stays open, for its reservation. */
export async function writeSamples(client) {
  const { store, packs, spend } = openLedger(client);
  const startsAt = Date.UTC(2026, 11, 31, 8);
  await packs.grant('Zoë', { id: 'basic', limit: 50, per: 'month', startsAt, timeZone: 'Europe/Berlin' });
  await packs.grant('Zoë', { id: 'overage', limit: 500, per: 'year', priority: 9 });
  await spend.consume('Zoë', { cost: 55 });
  await startRun(spend, 7, 'Zoë');
  await packs.grant('Zoë', { id: 'pro', limit: 100, per: 'month', replaces: 'basic' });
  await (await spend.consume('debtor')).adjust(40);
  await packs.grant('debtor', { id: 'top-up', limit: 20, per: 'total' });
  for (let id = 0; id < 17; id++)
    await packs.grant('collector', { id, limit: 1, per: 'total', priority: id, used: Number(id === 3) });
  return store;
}
