// Rules that are rebuilt from what a limiter has published, and that read and change the same state as its own.
import { PEEK } from '../constants';
import { invalid } from '../errors';
import { ClientNormalizer } from '../http/client/normalizer';
import { BoundRule } from '../limiter/bound-rule';
import { decideLeniently } from '../limiter/overrides/advisory';
import type { LimiterDescription, RuleDescription, RuleSettings } from '../limiter/traffic/types';
import type { Answer } from '../model/answer';
import type { Check } from '../model/check';
import { type Command, resultOf } from '../model/command';
import type { Rule } from '../model/decision';
import { backendFor } from '../model/intermediary';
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

/** Only a breaker has commands of its own for `reset` and `block`. */
export function isBreaker({ definition }: BoundRule): boolean {
  return definition.behaviour.controls !== undefined;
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
    this.reader = clients && new ClientNormalizer(rules, clients.ipv6Subnet, clients.hasOwnKeys);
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

  rebuildAll(): BoundRule[] {
    return this.limiter.rules.flatMap((rule) => this.rebuild(rule) ?? []);
  }

  /** The answer to one check, which changes nothing. Undefined if there is no check. Throws in an outage. */
  async peek(check: Check | undefined): Promise<Answer | undefined> {
    const backend = backendFor(check?.rule.definition, this.store.backend);
    const [answer] = await decideLeniently(backend, check ? [check] : [], PEEK);
    if (answer && answer.source.by !== 'store') throw answer.source.error;
    return answer;
  }

  send(check: Check, command: Command): Promise<unknown> {
    return resultOf(this.store.backend.send(check, command));
  }
}
