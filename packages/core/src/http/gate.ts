import type { ServerResponse } from 'node:http';
import type { Call } from '../limiter/call';
import { checkCost } from '../limiter/cost';
import type { Cost, Decision } from '../limiter/decision';
import type { Limiter } from '../limiter/limiter';
import type { Attributes } from '../limiter/subject';
import { parseDuration } from '../values/duration';
import { compileAttributes } from './attributes';
import { hasHungUp } from './connection';
import { andThen, isPending, type Eventually } from './eventually';
import { Exchange } from './exchange';
import type { Answer, Framework, Visit } from './framework';
import { compileHeaders } from './headers';
import { abortOnHangUp, Lifecycle } from './lifecycle';
import { checkHttpOptions, limiterFrom, type HttpOptions, type RequestOptions } from './options';
import { compileRefusal } from './refusal';
import { Settlement } from './settlement';

/** A limiter in front of HTTP handlers: all of a middleware that does not depend on the framework. */
export class Gate<Args extends unknown[]> {
  /** The limiter that decides. */
  readonly limiter: Limiter;
  private readonly skip: RequestOptions<Args>['skip'];
  private readonly cost: RequestOptions<Args>['cost'];
  private readonly waitMs: number;
  private readonly readSubject: (visit: Visit<Args>) => Eventually<Attributes>;
  private readonly writeHeaders: (res: ServerResponse, call: Call) => void;
  private readonly wordRefusal: (args: Args, decision: Decision) => Eventually<Answer>;
  private readonly settlement: Settlement<Args>;

  /** Throws a `ConfigError` for any option that is unknown or invalid. */
  constructor(
    private readonly framework: Framework<Args>,
    options: HttpOptions<Args>,
  ) {
    checkHttpOptions(options);
    this.limiter = limiterFrom(options);
    if (typeof options.cost !== 'function')
      checkCost(options.cost === undefined ? 1 : options.cost, this.limiter.ruleInfo, 'consume');
    this.skip = options.skip;
    this.cost = options.cost;
    this.waitMs = options.wait === undefined ? 0 : parseDuration('wait', options.wait, 0);
    this.readSubject = compileAttributes(framework, options, this.limiter);
    this.writeHeaders = compileHeaders(options, this.limiter);
    this.wordRefusal = compileRefusal(options, this.limiter);
    this.settlement = new Settlement(options, this.limiter);
  }

  /**
   * Decides a request, then calls `next`, answers the refusal or, if the client has left, does neither.
   * `refuse` replaces the usual answer. Rejects with whatever the framework should handle as an error.
   */
  async handle(
    visit: Visit<Args>,
    next: () => unknown,
    refuse?: (decision: Decision) => unknown,
  ): Promise<unknown> {
    const exchange = Exchange.of(this.framework.locals(visit.args));
    if (this.skip && exchange.callOf(this) === undefined) {
      const skipped = this.skip(...visit.args);
      if (isPending(skipped) ? await skipped : skipped) return next();
    }

    const earlier = exchange.callOf(this);
    let call: Call;
    try {
      call = await (earlier ?? this.charge(visit, exchange));
    } catch (error) {
      // A hang-up cancels a wait and takes the address with it. Neither is the app's fault.
      if (hasHungUp(visit)) return this.abandon(visit, exchange);
      throw error;
    }
    if (hasHungUp(visit)) {
      if (earlier === undefined) this.settlement.cancel(call);
      return this.abandon(visit, exchange);
    }

    if (earlier === undefined) this.announce(visit, exchange, call);
    if (!call.allowed) {
      exchange.turnedAway = true;
      return refuse ? refuse(call) : this.answer(visit, call);
    }
    if (earlier !== undefined) return next();
    if (call.needsSettling || this.settlement.refunds) {
      return new Lifecycle(this.framework, this.settlement, exchange, visit, call).run(next);
    }
    call.onSignalRead = (): void => abortOnHangUp(visit, call);
    return next();
  }

  private charge(visit: Visit<Args>, exchange: Exchange): Promise<Call> {
    const { cost } = this;
    const call = andThen(this.readSubject(visit), (subject) =>
      typeof cost === 'function'
        ? andThen(cost(...visit.args), (amount) => this.consume(visit, subject, amount))
        : this.consume(visit, subject, cost),
    ) as Promise<Call>;
    exchange.record(this, call);
    return call;
  }

  private consume(visit: Visit<Args>, subject: Attributes, cost: Cost | undefined): Promise<Decision> {
    if (this.waitMs === 0) return this.limiter.consume(subject, cost === undefined ? undefined : { cost });
    const waiting = new AbortController();
    abortOnHangUp(visit, waiting);
    return this.limiter.consume(subject, { cost, wait: this.waitMs, signal: waiting.signal });
  }

  private announce({ res, args }: Visit<Args>, exchange: Exchange, call: Call): void {
    // Trying out a shadow limiter must not take the enforcing one's decision away from the handler.
    const enforces = !this.limiter.shadow;
    if (enforces || !exchange.hasEnforced) this.framework.expose(args, call);
    exchange.hasEnforced ||= enforces;
    this.writeHeaders(res, call);
  }

  private answer({ res, args }: Visit<Args>, call: Call): Eventually<void> {
    return andThen(this.wordRefusal(args, call), (answer) => {
      if (res.headersSent) res.end();
      else this.framework.send(args, answer);
    });
  }

  private abandon({ args }: Visit<Args>, exchange: Exchange): void {
    exchange.turnedAway = true;
    // Limiters further out would wait for a response that nobody is going to end.
    if (!this.framework.awaitsHandler(args)) exchange.release();
  }
}
