import { readTypedValue } from '@headgate/core/internal';
import * as v from 'valibot';
import type { Changes } from '../protocol';
import { accountIn, type CallTable, defineCall, NEW_OVERRIDE, TARGET } from './call';

const note = v.optional(v.string());
const UNDER_RULE = { ...TARGET, note, limiter: v.string(), rule: v.string() };
const OF_PACK = { ...TARGET, note, ledger: v.string(), id: v.string() };

/** The calls that change something. Each is recorded under the name that `authorize` gave. */
export const changes: CallTable<keyof Changes> = {
  addOverride: defineCall<'addOverride'>(
    v.strictObject({ ...NEW_OVERRIDE, note }),
    ({ limiter, subject, effect, ...terms }, { operator, author }) =>
      operator.override(limiter, subject, { ...effect, ...terms, author }),
  ),

  removeOverride: defineCall<'removeOverride'>(
    v.strictObject({ id: v.string(), note }),
    ({ id, note }, { operator, author }) => operator.removeOverride(id, { author, note }),
  ),

  reset: defineCall<'reset'>(
    v.strictObject(UNDER_RULE),
    async ({ limiter, subject, rule, note }, { operator, author }) => {
      const { ban } = await operator.reset(limiter, subject, { rules: [rule], author, note });
      return { ban };
    },
  ),

  holdCircuit: defineCall<'holdCircuit'>(
    v.strictObject({ ...UNDER_RULE, for: v.string() }),
    async ({ limiter, rule, subject, for: duration, note }, { operator, author }) => {
      await operator.holdCircuit(limiter, { rule, subject }, duration, { author, note });
      return true;
    },
  ),

  closeCircuit: defineCall<'closeCircuit'>(
    v.strictObject(UNDER_RULE),
    async ({ limiter, rule, subject, note }, { operator, author }) => {
      await operator.closeCircuit(limiter, { rule, subject }, { author, note });
      return true;
    },
  ),

  grant: defineCall<'grant'>(
    v.strictObject({
      ...OF_PACK,
      limit: v.number(),
      per: v.picklist(['day', 'week', 'month', 'year', 'total']),
      expiresAt: v.optional(v.number()),
    }),
    ({ ledger, subject, note, ...pack }, { operator, author }) =>
      operator.grant(ledger, accountIn(subject), pack, { author, note }),
  ),

  revoke: defineCall<'revoke'>(
    v.strictObject(OF_PACK),
    ({ ledger, subject, id, note }, { operator, author }) =>
      operator.revoke(ledger, accountIn(subject), readTypedValue(id), { author, note }),
  ),
};
