import { isDeepStrictEqual } from 'node:util';
import { ConfigError, type OverrideOptions } from '@headgate/core';
import type { RateSpec, Subject } from '../scenario';
import type { Numbers } from './meters';

const MAX_COUNT = 1e12;

type Match = Partial<Subject>;
interface Override {
  id: string;
  match: Match;
  effect: Omit<OverrideOptions, 'for'>;
  endsAt: number;
}

/** What the overrides make of one rule for one call. */
export interface Terms {
  numbers: Numbers;
  isExempt: boolean;
  isEnforced: boolean;
  applied: (Override | undefined)[];
}

const size = ({ match }: Override) => Object.keys(match).length;
const fits = (match: Match, subject: Match) =>
  Object.entries(match).every(([name, value]) => subject[name] === value);

/** A plain list, newest first, which is searched for every question. */
export class Overrides {
  private all: Override[] = [];
  private added = 0;

  constructor(
    private readonly specs: Record<string, RateSpec>,
    private readonly now: () => number,
  ) {}

  add(
    match: Match,
    { for: lasts = Infinity, factor, limits, exempt, overBans, enforce, block, rules }: OverrideOptions,
  ) {
    if (factor && Object.keys(match).length > 0)
      rules ??= Object.keys(this.specs).filter((name) => !this.specs[name].shared);
    if (rules?.length === 0) throw new ConfigError('It covers nothing.');
    const effect = { factor, limits, exempt, overBans: overBans || undefined, enforce, block, rules };
    const same = this.inForce().find((one) =>
      isDeepStrictEqual([one.match, one.effect], [{ ...match }, effect]),
    );
    const endsAt = Math.max(this.now() + Number(lasts), same?.endsAt ?? 0);
    const override = { id: same?.id ?? `${++this.added}`, match: { ...match }, effect, endsAt };
    this.all = [override, ...this.all.filter((one) => one !== same)];
    return override;
  }

  remove(id: string): boolean {
    const wasInForce = this.inForce().some((one) => one.id === id);
    this.all = this.all.filter((one) => one.id !== id);
    return wasInForce;
  }

  /** The one that ends last. */
  banOf(subject: Subject): Override | undefined {
    const bans = this.matching(subject).filter(
      (one) => one.effect.block && this.lifting(one, subject).length === 0,
    );
    return bans.find(({ endsAt }) => endsAt === Math.max(...bans.map((ban) => ban.endsAt)));
  }

  termsOf(name: string, subject: Subject): Terms {
    const { limit: byPlan, refill, shared } = this.specs[name];
    const own = { limit: byPlan[subject.plan], refill };
    const covering = this.matching(subject).filter(({ effect: { block, limits, rules } }) =>
      limits ? name in limits : !block && (rules?.includes(name) ?? true),
    );
    const exempting = covering.find(({ effect }) => effect.exempt);
    if (exempting) return { numbers: own, isExempt: true, isEnforced: false, applied: [exempting] };
    const waiving = covering.find(({ effect }) => effect.enforce === false);
    const sizing = covering.filter(({ effect }) => effect.factor || effect.limits);
    const winner = sizing.find(({ match }) => shared || match.key) ?? sizing[0];
    const numbers = winner ? resized(own, winner, name, shared) : own;
    return { numbers, isExempt: false, isEnforced: !waiving, applied: [waiving, winner] };
  }

  /** The id that the decision of a call that is not banned gives. */
  mostSpecific(subject: Subject): string | undefined {
    const matching = this.matching(subject);
    const applied = [
      ...Object.keys(this.specs).flatMap((name) => this.termsOf(name, subject).applied),
      ...matching.filter(({ effect }) => effect.block).flatMap((ban) => this.lifting(ban, subject)),
    ];
    return matching.find((one) => applied.includes(one))?.id;
  }

  private lifting(ban: Override, subject: Subject): Override[] {
    return this.matching(subject).filter(({ effect, match }) => effect.overBans && fits(ban.match, match));
  }

  private matching(subject: Subject): Override[] {
    return this.inForce()
      .filter(({ match }) => fits(match, subject))
      .sort((a, b) => size(b) - size(a));
  }

  private inForce(): Override[] {
    return this.all.filter(({ endsAt }) => endsAt > this.now());
  }
}

function resized(own: Numbers, override: Override, name: string, shared = false): Numbers {
  const { factor, limits } = override.effect;
  const limit =
    limits?.[name] ?? Math.min(MAX_COUNT, Math.max(Math.sign(own.limit), Math.floor(own.limit * factor!)));
  const keepsRefill = own.limit === 0 || (shared && size(override) > 0 && limit > own.limit);
  const refill = keepsRefill ? own.refill : Math.round(own.refill * (limit / own.limit));
  return {
    limit,
    refill: Math.min(MAX_COUNT, Math.max(1, refill)),
    own: limit < own.limit ? own : undefined,
  };
}
