import type { Decision } from '@headgate/core';
import type { Limiter, Packs, World } from '../../support/stores';

/** A ledger, a limiter that spends from it, and the threshold events so far. */
export function openLedger(world: World, options: Parameters<World['packs']>[0] = {}) {
  const credits = world.packs(options);
  const limiter = world.limiter({ credits }, { store: options.store ?? world.store });
  const events: string[] = [];
  if (options.thresholds)
    credits.on('threshold', ({ account, id, threshold }) => events.push(`${account} ${id} ${threshold}`));
  return { credits, limiter, events };
}

/** Each live pack's usage, and the debt if there is one. */
export async function usage(credits: Packs, account = 'a'): Promise<Record<string, number>> {
  const { packs, owed } = await credits.balance(account);
  return { ...Object.fromEntries(packs.map(({ id, used }) => [id, used])), ...(owed > 0 && { owed }) };
}

/** A `run` whose work goes on until it is told how to end, or until the store closes. */
export function startRun(limiter: Limiter, cost: number, account = 'a') {
  return new Promise<{ decision: Decision; succeed(): Promise<unknown>; fail(): Promise<unknown> }>(
    (started, refused) => {
      const work = (signal: AbortSignal, decision: Decision) =>
        new Promise((resolve, reject) => {
          signal.addEventListener('abort', reject);
          started({
            decision,
            succeed: () => (resolve(undefined), ended),
            fail: () => (reject(new Error()), ended),
          });
        });
      const ended = limiter.run(account, work, { cost }).catch(refused);
    },
  );
}

export async function exported(credits: Packs) {
  const records = [];
  for await (const record of credits.export()) records.push(JSON.parse(JSON.stringify(record)));
  const name = (record): string => record.account ?? record.accountHash;
  return records.sort((a, b) => (name(a) < name(b) ? -1 : 1));
}

/** Exports every account, erases it and, after `meanwhile`, imports it again. */
export async function restoreAll(credits: Packs, meanwhile: () => unknown = () => {}) {
  const records = await exported(credits);
  for (const { account } of records) await credits.forget(account);
  await meanwhile();
  expect(await credits.import(records)).toEqual({ imported: records.length, skipped: 0 });
}
