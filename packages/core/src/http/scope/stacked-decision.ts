import { inspect } from 'node:util';
import { ConfigError, show } from '../../errors';
import type { Call } from '../../limiter/call';
import { checkCost, costNamesOf } from '../../limiter/cost';
import type { Limiter } from '../../limiter/limiter';
import type { Decision, FinalCost, Outcome, Reason, RuleStatus } from '../../model/decision';

/** A limiter that a request has met. It has no call if the request was exempt. */
interface Part {
  readonly limiter: Limiter;
  readonly call: Call | undefined;
}

/** What a handler behind several limiters sees: one call's numbers, and `adjust` and `settle` for them all. */
export class StackedDecision implements Decision {
  declare readonly allowed: boolean;
  declare readonly reason: Reason | undefined;
  declare readonly deniedBy: string[];
  declare readonly retryAfterMs: number;
  declare readonly limit: number;
  declare readonly remaining: number;
  declare readonly resetMs: number;
  declare readonly degraded: boolean;
  declare readonly override?: string;
  readonly #shown: Call;
  readonly #parts: readonly Part[];

  constructor(shown: Call, parts: readonly Part[]) {
    Object.assign(this, shown);
    this.#shown = shown;
    this.#parts = parts;
  }

  get rules(): Record<string, RuleStatus> {
    return this.#shown.rules;
  }

  get signal(): AbortSignal {
    return this.#shown.signal;
  }

  async adjust(cost: FinalCost): Promise<void> {
    checkCost(
      cost,
      this.#parts.flatMap(({ limiter }) => limiter.ruleInfo),
      'adjust',
    );
    if (typeof cost === 'number') {
      this.#refuseIfPacksAreMissed(cost);
      return this.#shown.adjust(cost);
    }
    // Nobody chose the name `default`, so it says nothing about what two such rules have in common.
    const hasDefault = this.#parts.filter(({ limiter }) => namesIn(limiter).includes('default'));
    const ownerOfDefault = hasDefault.find(({ call }) => call === this.#shown) ?? hasDefault.at(-1);
    const adjustments = this.#parts.map((part) => {
      const names = namesIn(part.limiter).filter((name) => name !== 'default' || part === ownerOfDefault);
      return part.call?.adjust(
        Object.fromEntries(Object.entries(cost).filter(([name]) => names.includes(name))),
      );
    });
    await Promise.all(adjustments);
  }

  async settle(outcome?: Outcome): Promise<void> {
    await Promise.all(this.#parts.map(({ call }) => call?.settle(outcome)));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.settle('ignored');
  }

  toJSON(): object {
    return this.#shown.toJSON();
  }

  [inspect.custom](): object {
    return this.toJSON();
  }

  #refuseIfPacksAreMissed(cost: number): void {
    const missed = this.#parts
      .filter(({ limiter, call }) => call?.allowed && call !== this.#shown && !limiter.shadow)
      .flatMap(({ limiter }) => limiter.ruleInfo)
      .find(({ isPaid }) => isPaid);
    if (!missed) return;
    throw new ConfigError(
      `adjust(${cost}) would go to the request's last limiter, and miss the packs of an earlier one. ` +
        `Name the rule, as in adjust(${show({ [missed.name]: cost })}), or use that middleware's decision().`,
    );
  }
}

function namesIn({ ruleInfo }: Limiter): string[] {
  return costNamesOf(ruleInfo, 'adjust');
}
