import { inspect } from 'node:util';
import { invalid } from '../../errors';
import type { Call } from '../../limiter/call';
import type { Limiter } from '../../limiter/limiter';
import type { Cost, Outcome } from '../../model/decision';
import type { Ending } from '../../model/hold';
import { warn } from '../../warn';
import type { RequestOptions } from '../options';
import type { ResponseEnd, RuntimeRequest } from '../runtime';

/** What became of a request. */
export interface RequestEnd {
  readonly response: ResponseEnd;
  /**
   * `interrupted` if it is over, but may have stopped because its response was lost. `timed-out` if it has shown no
   * end for a lease since then.
   */
  readonly handler: 'not-run' | 'finished' | 'interrupted' | 'timed-out';
  /** The status that was sent, or that would have been if the client had stayed. */
  readonly status: number;
  /** The status that goes with the error, if the handler was seen to throw. */
  readonly errorStatus: number | undefined;
}

/** What a response is to the skip options. */
type ResponseClass = 'successful' | 'failed' | 'neither';

/** Turns the end of a request into the ending of one limiter's call, by that middleware's options. */
export class ChargingRules<Args extends unknown[]> {
  /** Whether the skip options refund some responses. */
  readonly refunds: boolean;
  private readonly refundFor: Partial<Record<ResponseClass, Cost>>;
  /** Whether packs stay charged for a request that failed. */
  private readonly chargesFailures: boolean;
  private readonly requestWasSuccessful: RequestOptions<Args>['requestWasSuccessful'];
  private readonly isFailure: RequestOptions<Args>['isFailure'];

  constructor(options: RequestOptions<Args>, limiter: Limiter) {
    const { ruleInfo } = limiter;
    const refundable = ruleInfo.filter(({ cost }) => cost === 'units');
    const all = refundable.map(({ name }) => name);
    // Refunding paid units on success would give away exactly what they sell.
    const unpaid = refundable.filter(({ isPaid }) => !isPaid).map(({ name }) => name);
    const successful = parseRefund('skipSuccessfulRequests', options.skipSuccessfulRequests, unpaid, all);
    const failed = parseRefund('skipFailedRequests', options.skipFailedRequests, all, all);
    this.refundFor = { successful, failed };
    this.refunds = successful !== undefined || failed !== undefined;
    this.chargesFailures = options.skipFailedRequests === false;
    this.requestWasSuccessful = options.requestWasSuccessful;
    this.isFailure = options.isFailure;
  }

  /** Ends the call, and makes the refund that the skip options ask for. It never rejects. */
  async end(call: Call, request: RuntimeRequest<Args>, end: RequestEnd): Promise<unknown> {
    if (!call.allowed || !(call.needsEnding || this.refunds))
      return call.end({ outcome: 'ignored', served: true });
    const [responseClass, outcome] = await Promise.all([
      this.classify(request, end),
      this.outcomeOf(request, end),
    ]);
    const refund = this.refundFor[responseClass];
    const ending: Ending = { outcome, served: this.wasServed(end, responseClass) };
    return Promise.all([refund !== undefined && call.adjust(refund), call.end(ending)]);
  }

  private async classify({ args }: RuntimeRequest<Args>, end: RequestEnd): Promise<ResponseClass> {
    if (end.response === 'broken') return 'failed';
    if (end.response !== 'sent') return 'neither';
    if (this.requestWasSuccessful) {
      try {
        return (await this.requestWasSuccessful(...args)) ? 'successful' : 'failed';
      } catch (error) {
        warnOfCallback(error);
        return 'neither';
      }
    }
    if (end.status >= 400) return 'failed';
    // A redirect earns neither refund, because a rejected login is often answered with one.
    return end.status >= 200 && end.status < 300 ? 'successful' : 'neither';
  }

  private async outcomeOf({ response, args }: RuntimeRequest<Args>, end: RequestEnd): Promise<Outcome> {
    if (end.handler === 'not-run') return 'ignored';
    if (end.response === 'broken') return 'failure';
    if (end.handler === 'timed-out') return 'ignored';
    // The callback would judge a status that the lost response never got.
    if (this.isFailure && end.response !== 'sent' && end.status !== response.statusCode) return 'ignored';
    const status = trueStatusOf(end);
    try {
      const failed = this.isFailure ? await this.isFailure(...args) : status >= 500;
      // Clients must not be able to open a circuit by leaving, and work that was cut short proves nothing either way.
      if (end.handler === 'interrupted' && (failed || status >= 400 || end.errorStatus)) return 'ignored';
      return failed ? 'failure' : 'success';
    } catch (error) {
      warnOfCallback(error);
      return 'ignored';
    }
  }

  private wasServed(end: RequestEnd, responseClass: ResponseClass): boolean {
    if (end.handler === 'not-run' || end.response === 'cut') return false;
    if (end.response === 'left') return true;
    const status = trueStatusOf(end);
    // A body parser answers half an upload with a 400, and the handler behind it never runs.
    if (end.response === 'left-early') return status !== 400;
    if (this.chargesFailures) return true;
    return responseClass === 'successful' && this.requestWasSuccessful
      ? true
      : responseClass !== 'failed' && status < 400;
  }
}

/** The status that tells how a request went. An error that was answered with a page or a redirect keeps its own. */
function trueStatusOf({ response, status, errorStatus }: RequestEnd): number {
  return response === 'sent' && status < 400 ? (errorStatus ?? status) : status;
}

function parseRefund(option: string, value: unknown, ifTrue: string[], allowed: string[]): Cost | undefined {
  if (value === undefined || value === false) return undefined;
  if (value === true) return refundOf(ifTrue);
  if (!Array.isArray(value)) throw invalid(option, value, 'Use true, false or a list of rule names.');
  const fix = `Name a rate rule or packs: ${allowed.join(', ') || 'this limiter has none'}.`;
  for (const name of value) if (!allowed.includes(name)) throw invalid(`rule in ${option}`, name, fix);
  return refundOf(value);
}

/** The adjustment that sets the cost of these rules to nothing. */
function refundOf(rules: string[]): Cost | undefined {
  return rules.length === 0 ? undefined : Object.fromEntries(rules.map((rule) => [rule, 0]));
}

/** Once the response is over the framework takes no more errors, so they become process warnings. */
function warnOfCallback(error: unknown): void {
  const details = { code: 'HEADGATE_CALLBACK_FAILED', detail: inspect(error) };
  warn('A rateLimit callback failed after the response.', details);
}
