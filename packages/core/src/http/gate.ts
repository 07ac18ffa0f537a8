import { invalid } from '../errors';
import type { Call } from '../limiter/call';
import { checkCost } from '../limiter/cost';
import type { Limiter } from '../limiter/limiter';
import type { Decision } from '../model/decision';
import { parseDuration } from '../values/duration';
import { compileAttributes, type SubjectSource } from './client/attributes';
import type { Framework } from './framework';
import { checkHttpOptions, limiterFrom, type HttpOptions, type RequestOptions } from './options';
import { compileHeaders, policyName } from './response/headers';
import { compileRefusal, markAsRefusal, saveRefusalHeaders } from './response/refusal';
import { saveLimitHeaders } from './response/saved-headers';
import type { RuntimeRequest } from './runtime';
import type { Admission } from './scope/admission';
import { ChargingRules } from './scope/charging-rules';
import { RequestScope } from './scope/request-scope';

/** Answers a refused request in place of the usual status and body, or lets it in after all with `letIn`. */
export type Refuse = (decision: Decision, letIn: (next: () => unknown) => unknown) => unknown;

/** A limiter in front of HTTP handlers: all of a middleware that does not depend on the framework. */
export class Gate<Args extends unknown[]> {
  /** The limiter that decides. */
  readonly limiter: Limiter;
  /** @internal */
  readonly charging: ChargingRules<Args>;
  /** @internal */
  readonly policyNames: readonly string[];
  private readonly skip: RequestOptions<Args>['skip'];
  private readonly cost: RequestOptions<Args>['cost'];
  private readonly chargeId: RequestOptions<Args>['chargeId'];
  private readonly waitMs: number;
  private readonly subjects: SubjectSource<Args>;
  private readonly writeHeaders: ReturnType<typeof compileHeaders>;
  private readonly sendRefusal: ReturnType<typeof compileRefusal<Args>>;

  /** Throws a `ConfigError` for any option that is unknown or invalid. `ownNames` are the adapter's own options. */
  constructor(
    private readonly framework: Framework<Args>,
    options: HttpOptions<Args>,
    ownNames: readonly string[] = [],
  ) {
    checkHttpOptions(options, ownNames);
    const limiter = (this.limiter = limiterFrom(options));
    if (typeof options.cost !== 'function')
      checkCost(options.cost === undefined ? 1 : options.cost, limiter.ruleInfo, 'consume');
    if (options.chargeId && !limiter.ruleInfo.some(({ isPaid }) => isPaid))
      throw invalid(
        'chargeId',
        options.chargeId,
        'It names a charge to quotaPacks(), and this limiter has none.',
      );
    this.chargeId = options.chargeId;
    this.skip = options.skip;
    this.cost = options.cost;
    this.waitMs = options.wait === undefined ? 0 : parseDuration('wait', options.wait, 0);
    this.subjects = compileAttributes(framework, options, limiter);
    this.writeHeaders = compileHeaders(options, limiter);
    this.sendRefusal = compileRefusal(framework, options, limiter);
    this.charging = new ChargingRules(options, limiter);
    this.policyNames = limiter.ruleInfo.map(({ name }) => policyName(limiter, name));
  }

  /** The attributes that each rule counts by, whether any setting is a function, and whether it is a local rule. */
  get rules(): { by: readonly string[]; dynamic: boolean; isLocal: boolean }[] {
    return this.limiter.ruleInfo.map(({ by, dynamic, local }) => ({
      by,
      dynamic,
      isLocal: local !== undefined,
    }));
  }

  /**
   * Decides a request, then calls `next`, answers the refusal or, if the client has left, does neither.
   * A request that passes the same gate twice is charged once. Gates that are given the same `handler` stand or
   * fall together. Rejects with whatever the framework should handle as an error.
   */
  async handle(
    request: RuntimeRequest<Args>,
    next: () => unknown,
    refuse?: Refuse,
    handler?: object,
  ): Promise<unknown> {
    const scope = RequestScope.of(this.framework, request);
    if (this.skip && !scope.admissionOf(this) && (await this.skip(...request.args))) {
      scope.exempt(this);
      return next();
    }

    const admission = scope.admissionOf(this) ?? scope.add(this, handler);
    let call: Call;
    try {
      call = await (admission.deciding ??= this.decide(request, scope));
    } catch (error) {
      // A hang-up cancels a wait, and the socket forgets its address. Neither error is the app's fault.
      if (request.hasHungUp()) return scope.abandon();
      throw error;
    }
    const isFirstPass = admission.call === undefined;
    if (isFirstPass) scope.own(admission, call);
    if (request.hasHungUp()) return scope.abandon();
    if (!call.allowed) return this.refuse(request, scope, admission, isFirstPass, refuse);
    if (isFirstPass) {
      if (handler) admission.restoreHeaders = saveLimitHeaders(request.response);
      this.writeHeaders(request.response, call, admission.nameSuffix);
    }
    const { guardStage } = this.limiter;
    return guardStage ? guardStage.within(scope, () => scope.proceed(next)) : scope.proceed(next);
  }

  /** This gate's decision on the request whose `locals` are given. Undefined if it has made none. */
  decisionOn(locals: object): Decision | undefined {
    return RequestScope.on<Args>(locals)?.admissionOf(this)?.call;
  }

  private async decide(request: RuntimeRequest<Args>, scope: RequestScope<Args>): Promise<Call> {
    const { limiter, waitMs } = this;
    const subject = await this.subjects.read(request);
    const complete = (): unknown => this.subjects.complete(request, subject);
    const cost = typeof this.cost === 'function' ? checkGiven(await this.cost(...request.args)) : this.cost;
    const given = this.chargeId && (await this.chargeId(...request.args));
    // Some frameworks give a missing header as empty text.
    const chargeId = given === '' || given === null ? undefined : given;
    if (waitMs === 0) return limiter.admit(subject, { cost, chargeId }, scope, complete);
    const waiting = limiter.admit(
      subject,
      { cost, chargeId, wait: waitMs, signal: scope.watch.hangUpSignal },
      scope,
      complete,
    );
    for (const { call } of scope.admissions) call?.excuse(waiting);
    return waiting;
  }

  private async refuse(
    request: RuntimeRequest<Args>,
    scope: RequestScope<Args>,
    admission: Admission<Args>,
    isFirstPass: boolean,
    refuse: Refuse | undefined,
  ): Promise<unknown> {
    const { response } = request;
    const { nameSuffix } = admission;
    const call = admission.call!;
    request.ignoreLateWrites?.();
    // A `handler` may yet let the request in, so with one the other decorators keep their charges until the end.
    const withdrawal = scope.refuse(admission, refuse ? 'at-end' : 'now');
    if (isFirstPass) this.writeHeaders(response, call, nameSuffix);
    if (!refuse) {
      markAsRefusal(response, call);
      await withdrawal;
      return this.sendRefusal(request, call, nameSuffix);
    }
    const unmark = saveRefusalHeaders(response);
    markAsRefusal(response, call);
    return refuse(call, (next) => {
      if (request.hasHungUp()) return scope.abandon();
      unmark();
      scope.reinstate(admission);
      return scope.proceed(next);
    });
  }
}

function checkGiven<T>(cost: T | undefined): T {
  if (cost === undefined) throw invalid('result of cost', cost, 'Return a cost for every request.');
  return cost;
}
