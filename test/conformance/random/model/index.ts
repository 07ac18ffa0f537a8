import { type Cost, DeniedError } from '@headgate/core';
import type { PacksSpec, RateSpec, Subject } from '../scenario';
import type { Answer, Build } from '../systems';
import { Overrides } from './overrides';
import { PacksRule } from './packs-rule';
import { RateRule } from './rate-rule';
import type { ModelBill, Receipt } from './rule';

const PRECEDENCE = ['cost', 'blocked', 'limit', 'quota'] as const;
const UNLIMITED = { limit: Infinity, remaining: Infinity, resetMs: 0 };

/** What one call has been charged under a rate rule. */
class Bill {
  private readonly receipts: Receipt[] = [];
  private cost = 0;

  constructor(
    private readonly rule: RateRule,
    private readonly subject: Subject,
    private readonly numbers = rule.termsOf(subject).numbers,
  ) {}

  /** Charges what is new, or refunds what is too much, the latest charge first. */
  setCost(cost: number, now: number): void {
    if (cost > this.cost)
      this.receipts.push(...this.rule.charge(this.subject, cost - this.cost, now, this.numbers));
    let excess = BigInt(this.cost - cost);
    this.cost = cost;
    for (const receipt of this.receipts.toReversed()) {
      const part = excess < receipt.amount ? excess : receipt.amount;
      if (part <= 0n) continue;
      receipt.refund(part, now);
      receipt.amount -= part;
      excess -= part;
    }
  }
}

/** The contract for rate rules, packs and overrides, written to be read: BigInt, full histories, no shared code. */
export const model: Build = (scenario, now) => {
  const events: unknown[] = [];
  const rateSpecs = Object.entries(scenario.rules).filter(([, { kind }]) => kind !== 'packs') as [
    string,
    RateSpec,
  ][];
  const overrides = new Overrides(Object.fromEntries(rateSpecs), now);
  const rules = Object.fromEntries(
    Object.entries(scenario.rules).map(([name, spec]) => [
      name,
      spec.kind === 'packs'
        ? new PacksRule(spec as PacksSpec, events)
        : new RateRule(spec as RateSpec, (subject) => overrides.termsOf(name, subject)),
    ]),
  );
  const ledger = rules.packs as PacksRule;
  const rateRules = (names: string[]) =>
    names.map((name) => rules[name]).filter((rule) => rule instanceof RateRule);

  /** A ban is the refusal of every rate rule, none of which is asked. */
  function banned(subject: Subject, override: string, retryAfterMs: number): Answer {
    const statuses = rateSpecs.map(
      ([name, { limit }]) =>
        [name, { limit: limit[subject.plan], remaining: 0, resetMs: retryAfterMs }] as const,
    );
    const refusal = {
      allowed: false,
      reason: 'blocked',
      deniedBy: rateSpecs.map(([name]) => name),
      retryAfterMs,
    };
    return {
      ...refusal,
      ...statuses[0][1],
      rules: Object.fromEntries(statuses),
      degraded: false,
      override,
    } as Answer;
  }

  function decide(subject: Subject, cost: Cost, commit: boolean, isWatched = false) {
    const costOf = (name: string) => (typeof cost === 'number' ? cost : (cost[name] ?? 1));
    const names = Object.keys(rules).filter((name) => rules[name].applies(subject));
    const ban = overrides.banOf(subject);
    if (ban) return { answer: banned(subject, ban.id, ban.endsAt - now()), end: () => {} };
    const excused: string[] = [];
    const refusals = names.flatMap((name) => {
      const rule = rules[name];
      const refusal = rule.refusal(subject, costOf(name), now());
      if (!refusal) return [];
      if (rule instanceof RateRule && !rule.termsOf(subject).isEnforced) return (excused.push(name), []);
      return {
        name,
        ...(commit && rule instanceof RateRule
          ? rule.punish(subject, costOf(name), refusal, now())
          : refusal),
      };
    });
    const allowed = refusals.length === 0;
    const bills = (allowed && commit ? names : []).map((name): [string, ModelBill] => {
      const rule = rules[name];
      return [name, rule instanceof RateRule ? new Bill(rule, subject) : rule.bill(subject, isWatched)];
    });
    for (const [name, bill] of bills) bill.setCost(excused.includes(name) ? 0 : costOf(name), now());

    const statuses = Object.fromEntries(names.map((name) => [name, rules[name].status(subject, now())]));
    const retryAfterMs = Math.max(0, ...refusals.map((refusal) => refusal.retryAfterMs));
    const longest = refusals.find((refusal) => refusal.retryAfterMs === retryAfterMs);
    const leastLeft = Object.values(statuses).sort((a, b) => a.remaining - b.remaining)[0] ?? UNLIMITED;
    const answer: Answer = {
      allowed,
      reason: PRECEDENCE.find((reason) => refusals.some((refusal) => refusal.reason === reason)),
      deniedBy: refusals.map((refusal) => refusal.name),
      retryAfterMs,
      ...(longest ? statuses[longest.name] : leastLeft),
      rules: statuses,
      degraded: false,
      override: overrides.mostSpecific(subject),
      async adjust(final) {
        for (const [name, bill] of bills) {
          const amount = typeof final === 'number' ? final : final[name];
          if (amount !== undefined) bill.setCost(amount, now());
        }
      },
      settle: async () => undefined,
    };
    return { answer, end: (served: boolean) => bills.forEach(([, bill]) => bill.end?.(served, now())) };
  }

  return {
    limiter: {
      consume: async (subject, { cost }) => decide(subject, cost, true).answer,
      peek: async (subject, { cost }) => decide(subject, cost, false).answer,
      async run(subject, work, { cost }) {
        const { answer, end } = decide(subject, cost, true, true);
        if (!answer.allowed) throw new DeniedError(answer as never);
        await work(new AbortController().signal, answer).then(
          () => end(true),
          () => end(false),
        );
      },
      override: async (match, options) => overrides.add(match, options),
      removeOverride: async (id) => overrides.remove(id),
      reset: async (subject, only) => rateRules(only.rules).forEach((rule) => rule.reset(subject)),
      block: async (subject, ms, only) =>
        rateRules(only.rules).forEach((rule) => rule.block(subject, ms, now())),
    },
    packs: ledger && {
      grant: async (key, pack) => ledger.account(key, now()).grant(pack, now()),
      revoke: async (key, id, { reclaim }) => ledger.account(key, now()).revoke(id, now(), reclaim),
      balance: async (key) => ledger.account(key, now()).balance(now()),
      forget: async (key) => ledger.accounts.delete(key),
    },
    // A backup loses nothing, so all that it does is to look at each account.
    async restore(wait) {
      for (const key of ledger.accounts.keys()) ledger.account(key, now());
      wait();
    },
    events,
    close: async () => undefined,
  };
};
