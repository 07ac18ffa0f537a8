// Rules that are rebuilt from what a limiter has published, and that read and change the same state as its own.
import { invalid } from '../errors';
import { ClientSpelling } from '../http/client/spelling';
import { BoundRule } from '../limiter/bound-rule';
import type { LimiterDescription, RuleDescription, RuleSettings } from '../limiter/traffic/types';
import type { Rule } from '../model/decision';
import type { DefinedRule } from '../model/rule';
import type { StoreHandle } from '../model/store';
import type { SubjectReader } from '../model/subject';
import { attemptWindow } from '../rules/attempt-window';
import { circuitBreaker } from '../rules/circuit-breaker';
import { concurrency } from '../rules/concurrency';
import { fixedWindow } from '../rules/fixed-window';
import { quotaPacks, type QuotaPacks } from '../rules/quota-packs';
import { slidingCounter } from '../rules/sliding-counter';
import { slidingWindow } from '../rules/sliding-window';
import { tokenBucket } from '../rules/token-bucket';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- each rule function checks the values that it is given
type Maker = (settings: Record<string, any>, description: RuleDescription, store: StoreHandle) => Rule;

/** The rule function for each published `type`. */
const MAKERS = new Map<string, Maker>([
  [
    'fixed-window',
    ({ limit, window, aligned }) => fixedWindow({ limit, window, align: aligned ? 'clock' : undefined }),
  ],
  // JSON has turned a limit of `Infinity` into null.
  ['attempt-window', ({ limit, window }) => attemptWindow({ limit: limit ?? Infinity, window })],
  ['sliding-window', ({ limit, window }) => slidingWindow({ limit, window })],
  ['sliding-counter', ({ limit, window }) => slidingCounter({ limit, window })],
  ['token-bucket', ({ limit, refill, window }) => tokenBucket({ capacity: limit, refill, per: window })],
  ['concurrency', ({ limit, lease }) => concurrency({ limit, lease })],
  ['circuit-breaker', (settings) => circuitBreaker(settings)],
  ['quota-packs', (_settings, description, store) => ledgerOf(description, store)],
]);

/** For a rule whose settings are not known. Its blocks can still be read, and its counts reset. */
const NO_LIMIT = { limit: Infinity, window: 1, refill: 1 };

/** It has no thresholds, so that they are announced by the app, whose listeners want them. */
export function ledgerOf({ ledger, by, settings }: RuleDescription, store: StoreHandle): QuotaPacks {
  const { timeZone, free } = settings[0] as Pick<Parameters<typeof quotaPacks>[0], 'timeZone' | 'free'>;
  return quotaPacks({ name: ledger, store, by: by[0], timeZone, free });
}

/** A published limiter, as far as it can be rebuilt without the app's functions. */
export class StandIn {
  /** Spells clients as the limiter's middleware does. */
  readonly reader: SubjectReader | undefined;

  constructor(
    readonly store: StoreHandle,
    readonly limiter: LimiterDescription,
  ) {
    const { rules, clients } = limiter;
    this.reader = clients && new ClientSpelling(rules, clients.ipv6Subnet, clients.hasOwnKeys);
  }

  describe(name: unknown): RuleDescription {
    const { rules } = this.limiter;
    const rule = rules.find((one) => one.name === name);
    if (rule) return rule;
    throw invalid('rule', name, `Use any of: ${rules.map((one) => one.name).join(', ')}.`);
  }

  /** Undefined for a rule that keeps nothing in the store, or whose type is newer than this code. */
  rebuild(
    description: RuleDescription,
    settings: RuleSettings = description.settings[0] ?? NO_LIMIT,
  ): BoundRule | undefined {
    const { store, limiter } = this;
    const { name, type, by } = description;
    const rule = MAKERS.get(type)?.(settings, description, store) as DefinedRule | undefined;
    const owner = {
      namespace: limiter.id,
      store: store.backend,
      lifetime: store.lifetime,
      by,
      shadow: limiter.shadow,
    };
    return rule && new BoundRule(name, rule.definition, owner);
  }
}
