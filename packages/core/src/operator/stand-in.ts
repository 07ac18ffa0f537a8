// Rules that are rebuilt from what a limiter has published, and that read and change the same state as its own.
import { PEEK } from '../constants';
import { invalid, StoreError } from '../errors';
import { ClientNormalizer } from '../http/client/normalizer';
import { ask } from '../limiter/ask';
import { BoundRule } from '../limiter/bound-rule';
import type { LimiterDescription, RuleDescription, RuleSettings } from '../limiter/traffic/types';
import type { Answer } from '../model/answer';
import type { Target } from '../model/applied-rule';
import { Check } from '../model/check';
import { type Command, resultOf } from '../model/command';
import type { DefinedRule, PublishedRule } from '../model/rule';
import type { StoreHandle } from '../model/store';
import type { SubjectReader } from '../model/subject';
import { quotaPacksType } from '../rules/quota-packs';
import type { QuotaPacks } from '../rules/quota-packs/types';
import { RULE_TYPES } from '../rules/types';
import { Secrets } from '../values/secrets';

/** For a rule whose settings are not known. Its blocks can still be read, and its counts reset. */
const NO_LIMIT = { limit: Infinity, window: 1, refill: 1 };

export function isBreaker({ definition }: BoundRule): boolean {
  return definition.circuit !== undefined;
}

/** Undefined if the read meets an outage, as it does for some subjects while one node of a Cluster is down. */
export function unlessOutage<Result>(reading: Promise<Result>): Promise<Result | undefined> {
  return reading.catch((error) => (error instanceof StoreError ? undefined : Promise.reject(error)));
}

/** A published limiter, as far as it can be rebuilt without the app's functions. */
export class StandIn {
  /** Spells clients as the limiter's middleware does. */
  readonly reader: SubjectReader | undefined;
  readonly secrets: Secrets;

  constructor(
    readonly store: StoreHandle,
    readonly limiter: LimiterDescription,
  ) {
    const { rules, clients, secrets } = limiter;
    this.secrets = secrets ? new Secrets(secrets) : Secrets.NONE;
    this.reader = clients && new ClientNormalizer(rules, clients.ipv6Subnet, clients.hasOwnKeys);
  }

  describe(name: unknown): RuleDescription {
    const { rules } = this.limiter;
    const rule = rules.find((one) => one.name === name);
    if (rule) return rule;
    throw invalid('rule', name, `Use any of: ${rules.map((one) => one.name).join(', ')}.`);
  }

  /** Undefined for a rule that keeps nothing in the store, or whose type is newer than this code. */
  rebuild(description: RuleDescription, settings?: RuleSettings): BoundRule | undefined {
    const { store, limiter } = this;
    const { name, type, by } = description;
    const rule = RULE_TYPES.find((known) => known.name === type)?.rebuild(
      this.#published(description, settings),
    );
    const owner = {
      namespace: limiter.id,
      store: store.backend,
      lifetime: store.lifetime,
      secrets: this.secrets,
      by,
      shadow: limiter.shadow,
    };
    return rule && new BoundRule(name, (rule as DefinedRule).definition, owner);
  }

  ledgerOf(description: RuleDescription): QuotaPacks {
    return quotaPacksType.rebuild(this.#published(description));
  }

  rebuildAll(): BoundRule[] {
    return this.limiter.rules.flatMap((rule) => this.rebuild(rule) ?? []);
  }

  /**
   * The answer to one check, which changes nothing. Undefined if there is no check. Throws in an outage. `key` is the
   * subject's, if a list has told it.
   */
  async peek(check: Check | undefined, key?: string): Promise<Answer | undefined> {
    const checks = check ? [new Check(check.rule, key ?? check.subjectKey, check.cost)] : [];
    const [answer] = await ask(this.store.backend, checks, PEEK);
    if (answer?.outage) throw answer.outage;
    return answer;
  }

  send<Result>(target: Target, command: Command<Result>): Promise<Result> {
    return resultOf(this.store.backend.send(target, command));
  }

  #published(
    { by, ledger, settings: [first] }: RuleDescription,
    settings: RuleSettings = first ?? NO_LIMIT,
  ): PublishedRule {
    return { settings, by, ledger, store: this.store, secrets: this.secrets };
  }
}
