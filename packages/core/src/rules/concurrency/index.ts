import type { LimitStatus, Rule } from '../../model/decision';
import { type Charge, DEFAULT_LEASE_MS, type Hold, type Holder, Interruption } from '../../model/hold';
import { parseLimit } from '../../values/count';
import { type Duration, parseDuration } from '../../values/duration';
import { DefinedRule, type RuleType, type StoredRule } from '../../model/rule';
import { type Dynamic, parseRuleOptions, type RuleOptions } from '../../model/rule-options';
import { type KeptLease, type Leased, LeaseKeeper } from '../leases';
import { checkRuleOptions, limitedSettings, limitStatus } from '../settings';
import { concurrencyAlgorithm, type Permit, type PermitSettings, release, renew } from './concurrency';

/** The permits of one call. They renew themselves until they are released. */
class PermitHold implements Hold, Leased {
  readonly leaseMs: number;
  readonly #kept: KeptLease;

  constructor(
    private readonly charge: Charge<PermitSettings, Permit>,
    private readonly holder: Holder | undefined,
  ) {
    this.leaseMs = charge.settings.lease;
    this.#kept = LeaseKeeper.of(charge.lifetime).keep(this, charge.sentAt);
  }

  end(): Promise<unknown> {
    return this.cancel();
  }

  cancel(): Promise<unknown> {
    this.#kept.remove();
    return this.charge.send(release(this.charge.receipt));
  }

  async renew(): Promise<boolean | undefined> {
    const sent = await this.charge.send(renew(this.charge.receipt));
    return sent.status === 'done' ? sent.result === 1 : undefined;
  }

  lose(why: string): void {
    this.holder?.abort(new Interruption(`The permit of "${this.charge.ruleName}" is lost: ${why}`));
  }
}

export const concurrencyType: RuleType = {
  name: 'concurrency',
  rebuild: ({ settings: { limit, lease } }) => concurrency({ limit, lease }),
};

/** The options of {@link concurrency}. */
export interface ConcurrencyOptions extends RuleOptions {
  /** The permits that may be held at once, across all processes. `Infinity` skips the rule. */
  limit: Dynamic<number>;
  /** How long a permit outlives a holder that has died. Default: 30 seconds. */
  lease?: Dynamic<Duration>;
}

/**
 * A semaphore shared by all processes. A permit renews itself until its call is settled. Settling twice, or after
 * the permit was lost, never frees another holder's. A freed permit reaches a waiter in another process within 100
 * ms, unless hundreds of subjects wait there. When more than 1,000 permits of one subject lapse at once, each call
 * to Redis frees the next 1,000.
 */
export function concurrency(options: ConcurrencyOptions): Rule<{ status: LimitStatus; cost: 'places' }> {
  checkRuleOptions('concurrency()', options, ['limit', 'lease']);
  const definition: StoredRule<PermitSettings, Permit> = {
    ...parseRuleOptions(options),
    ...limitedSettings<PermitSettings>({
      limit: ['limit', options.limit, parseLimit],
      lease: ['lease', options.lease ?? DEFAULT_LEASE_MS, parseDuration],
    }),
    type: concurrencyType.name,
    reason: 'concurrency',
    cost: 'places',
    status: limitStatus,
    algorithm: concurrencyAlgorithm,
    hold: (charge, holder) => new PermitHold(charge, holder),
  };
  return new DefinedRule('permits', definition);
}
