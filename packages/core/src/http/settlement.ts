import { inspect } from 'node:util';
import { invalid } from '../errors';
import type { Call } from '../limiter/call';
import type { Cost, Outcome } from '../limiter/decision';
import type { Limiter } from '../limiter/limiter';
import { warn } from '../warn';
import type { Visit } from './framework';
import type { RequestOptions } from './options';

/** What a response means for its call: a refund or none, and an outcome for breakers. */
export class Settlement<Args extends unknown[]> {
  /** Whether some responses earn a refund. */
  readonly refunds: boolean;
  private readonly onSuccess: Cost | undefined;
  private readonly onFailure: Cost | undefined;
  private readonly onUnserved: Cost | undefined;
  private readonly requestWasSuccessful: RequestOptions<Args>['requestWasSuccessful'];
  private readonly isFailure: RequestOptions<Args>['isFailure'];

  constructor(options: RequestOptions<Args>, { ruleInfo }: Limiter) {
    const namesOf = (kind: string): string[] =>
      ruleInfo.filter((rule) => rule.kind === kind).map(({ name }) => name);
    const rates = namesOf('rate');
    const packs = namesOf('packs');
    const all = [...rates, ...packs];
    // Refunding packs on success would give away exactly what they sell.
    this.onSuccess = parseRefund('skipSuccessfulRequests', options.skipSuccessfulRequests, rates, all);
    this.onFailure = parseRefund('skipFailedRequests', options.skipFailedRequests, all, all);
    this.onUnserved = refundOf(packs);
    this.refunds = this.onSuccess !== undefined || this.onFailure !== undefined;
    this.requestWasSuccessful = options.requestWasSuccessful;
    this.isFailure = options.isFailure;
  }

  /** Makes the refund that a complete response has earned, if any. */
  async refund(call: Call, { res, args }: Visit<Args>): Promise<void> {
    if (!this.refunds) return;
    try {
      const refund = this.requestWasSuccessful
        ? this.refundByVerdict(await this.requestWasSuccessful(...args))
        : this.refundByStatus(res.statusCode);
      if (refund !== undefined) await call.adjust(refund);
    } catch (error) {
      warnOfCallback(error);
    }
  }

  /** Settles by the response. If `isFailure` throws, the permits are freed all the same. */
  async settle(call: Call, { res, args }: Visit<Args>): Promise<void> {
    let outcome: Outcome = 'ignored';
    try {
      const failed = this.isFailure ? await this.isFailure(...args) : res.statusCode >= 500;
      outcome = failed ? 'failure' : 'success';
    } catch (error) {
      warnOfCallback(error);
    }
    await call.settle(outcome);
  }

  /** Ends a call whose handler never started. Rate rules keep their charge; packs, being paid for, do not. */
  cancel(call: Call): void {
    if (this.onUnserved !== undefined) void call.adjust(this.onUnserved);
    void call.settle('ignored');
  }

  private refundByVerdict(successful: boolean): Cost | undefined {
    return successful ? this.onSuccess : this.onFailure;
  }

  /** A redirect earns neither refund: a rejected login often is one. */
  private refundByStatus(status: number): Cost | undefined {
    if (status >= 400) return this.onFailure;
    return status >= 200 && status < 300 ? this.onSuccess : undefined;
  }
}

function parseRefund(
  option: string,
  value: unknown,
  ifTrue: string[],
  refundable: string[],
): Cost | undefined {
  if (value === undefined || value === false) return undefined;
  if (value === true) return refundOf(ifTrue);
  if (!Array.isArray(value)) throw invalid(option, value, 'Use true, false or a list of rule names.');
  for (const name of value) {
    if (refundable.includes(name)) continue;
    const choices = refundable.join(', ') || 'this limiter has none';
    throw invalid(`rule in ${option}`, name, `Name a rate rule or packs: ${choices}.`);
  }
  return refundOf(value);
}

function refundOf(rules: string[]): Cost | undefined {
  return rules.length === 0 ? undefined : Object.fromEntries(rules.map((rule) => [rule, 0]));
}

/** Once the response is over the framework takes no more errors, so they become process warnings. */
function warnOfCallback(error: unknown): void {
  warn('A rateLimit callback failed after the response.', {
    code: 'HEADGATE_CALLBACK_FAILED',
    detail: inspect(error),
  });
}
