import type { ChangeOptions, TextAttributes } from '@headgate/core/operator';
import * as v from 'valibot';
import type { Changes, Target } from '../protocol';
import { type CallTable, type Context, defineCall, recordOf, TARGET } from './call';
import { HttpError } from './http-error';
import { PACK_ID } from './masker';

const note = v.optional(v.string());
const UNDER_RULE = { ...TARGET, note, limiter: v.string(), rule: v.string() };
const OF_PACK = { ...TARGET, note, ledger: v.string(), id: v.string() };

const effect = v.strictObject({
  factor: v.optional(v.number()),
  limits: v.optional(recordOf(v.number())),
  exempt: v.optional(v.literal(true)),
  enforce: v.optional(v.literal(false)),
  block: v.optional(v.literal(true)),
  rules: v.optional(v.array(v.string())),
});

/** Whom a change is for, and what the history is to say of it. */
function open(
  input: Target & { note?: string },
  { masker, author }: Context,
): [TextAttributes, ChangeOptions] {
  const subject = masker.reveal(input);
  return [subject, { author, note: masker.note(input.note) }];
}

function accountIn(subject: TextAttributes): string {
  const values = Object.values(subject);
  if (values.length !== 1) throw new HttpError(400, 'An account is one attribute.');
  return values[0];
}

/** The calls that change something. Each is recorded under the name that `authorize` gave. */
export const changes: CallTable<keyof Changes> = {
  addOverride: defineCall<'addOverride'>(
    v.strictObject({ ...TARGET, note, limiter: v.string(), effect, for: v.optional(v.string()) }),
    async (input, context) => {
      const [match, authorship] = open(input, context);
      await context.operator.override(input.limiter, match, {
        ...input.effect,
        for: input.for,
        ...authorship,
      });
      return true;
    },
  ),

  removeOverride: defineCall<'removeOverride'>(
    v.strictObject({ id: v.string(), note }),
    ({ id, note }, { operator, author }) => operator.removeOverride(id, { note, author }),
  ),

  reset: defineCall<'reset'>(v.strictObject(UNDER_RULE), async (input, context) => {
    const [subject, authorship] = open(input, context);
    await context.operator.reset(input.limiter, subject, { rules: [input.rule], ...authorship });
    return true;
  }),

  holdCircuit: defineCall<'holdCircuit'>(
    v.strictObject({ ...UNDER_RULE, for: v.string() }),
    async (input, context) => {
      const [subject, authorship] = open(input, context);
      await context.operator.holdCircuit(input.limiter, { rule: input.rule, subject }, input.for, authorship);
      return true;
    },
  ),

  closeCircuit: defineCall<'closeCircuit'>(v.strictObject(UNDER_RULE), async (input, context) => {
    const [subject, authorship] = open(input, context);
    await context.operator.closeCircuit(input.limiter, { rule: input.rule, subject }, authorship);
    return true;
  }),

  grant: defineCall<'grant'>(
    v.strictObject({
      ...OF_PACK,
      limit: v.number(),
      per: v.picklist(['day', 'week', 'month', 'year', 'total']),
      expiresAt: v.optional(v.number()),
    }),
    (input, context) => {
      const { ledger, id, limit, per, expiresAt } = input;
      const [subject, authorship] = open(input, context);
      return context.operator.grant(ledger, accountIn(subject), { id, limit, per, expiresAt }, authorship);
    },
  ),

  revoke: defineCall<'revoke'>(
    v.strictObject({ ...OF_PACK, handle: v.optional(v.string()) }),
    (input, context) => {
      const handles = input.handle === undefined ? undefined : { [PACK_ID]: input.handle };
      const id = context.masker.reveal({ subject: { [PACK_ID]: input.id }, handles })[PACK_ID];
      const [subject, authorship] = open(input, context);
      return context.operator.revoke(input.ledger, accountIn(subject), id, authorship);
    },
  ),
};
