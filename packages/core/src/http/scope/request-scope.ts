import type { Call, CallOwner } from '../../limiter/call';
import type { Passed, Task } from '../../limiter/guard-stage';
import type { Framework } from '../framework';
import type { RuntimeRequest } from '../runtime';
import { Admission, type ScopeMember } from './admission';
import { RequestWatch, type WatchedScope } from './request-watch';
import { StackedDecision } from './stacked-decision';

const SCOPE = Symbol('headgate.scope');

/**
 * Owns the calls that all the middleware and decorators make for one request, and has them ended with it.
 * It starts to watch the response only when a call needs that, which one under rate rules alone does not.
 */
export class RequestScope<Args extends unknown[]> implements CallOwner, Task, WatchedScope<Args> {
  keptFromHandler = false;
  signalWasRead = false;
  showsItsEnd = false;
  passed: Passed | undefined = undefined;
  /** Oldest first. */
  readonly admissions: Admission<Args>[] = [];
  private watching: RequestWatch<Args> | undefined = undefined;

  private constructor(
    readonly framework: Framework<Args>,
    readonly request: RuntimeRequest<Args>,
  ) {}

  static of<Args extends unknown[]>(
    framework: Framework<Args>,
    request: RuntimeRequest<Args>,
  ): RequestScope<Args> {
    const locals: { [SCOPE]?: RequestScope<Args> } = framework.locals(request.args);
    return (locals[SCOPE] ??= new RequestScope(framework, request));
  }

  /** The scope that is kept on a request's `locals`, if a gate has seen the request. */
  static on<Args extends unknown[]>(locals: {
    [SCOPE]?: RequestScope<Args>;
  }): RequestScope<Args> | undefined {
    return locals[SCOPE];
  }

  get watch(): RequestWatch<Args> {
    if (!this.watching) (this.watching = new RequestWatch(this)).start();
    return this.watching;
  }

  get countsAsServed(): boolean {
    return this.watching?.clientHasLeft === true && !this.keptFromHandler;
  }

  get isInterrupted(): boolean {
    return this.watching?.isInterrupted ?? false;
  }

  isUploading(): boolean {
    return this.request.isUploading?.() ?? false;
  }

  hasLeft(): boolean {
    return this.request.hasHungUp();
  }

  /** The admission under which `gate` decides this request, if there is one. */
  admissionOf(gate: ScopeMember<Args>): Admission<Args> | undefined {
    return this.admissions.find((each) => each.gate === gate && each.deciding && each.state !== 'withdrawn');
  }

  add(gate: ScopeMember<Args>, handler: object | undefined): Admission<Args> {
    const admission = new Admission(gate, handler);
    this.admissions.push(admission);
    return admission;
  }

  /** Takes over a call that has been decided, and shows it to the handler. */
  own(admission: Admission<Args>, call: Call): void {
    admission.call = call;
    call.owner = this;
    // This comes first, so that the call ends even if showing it throws.
    const needsEnd = call.needsEnding || (call.allowed && admission.gate.charging.refunds);
    if (needsEnd || this.watching) this.watch.cover(call);
    if (this.admissions.length === 1) {
      this.framework.expose(this.request.args, call);
    } else {
      admission.nameSuffix = this.nameSuffixOf(admission);
      this.exposeStack();
    }
  }

  /** Notes that a request is exempt from a gate, so that the handler may still name its rules in `adjust`. */
  exempt(gate: ScopeMember<Args>): void {
    this.add(gate, undefined);
    this.exposeStack();
  }

  /** Runs what follows an admission. If the request is being watched, so is that. */
  proceed(next: () => unknown): unknown {
    this.keptFromHandler = false;
    return this.watching ? this.watching.runHandler(next) : next();
  }

  /** Notes a refusal, and takes back all that the other decorators on the same handler have charged. */
  refuse(refused: Admission<Args>, when: 'now' | 'at-end'): Promise<unknown> | undefined {
    this.keptFromHandler = this.request.responseStage() === 'pending';
    const others = this.besides(refused);
    if (others.length === 0) return undefined;
    others[0].restoreHeaders?.();
    for (const other of others) other.state = 'withdrawn';
    if (when === 'now') return Promise.all(others.map(({ call }) => call!.cancel()));
    for (const { call } of others) this.watch.cover(call!);
    return undefined;
  }

  /** Undoes a refusal that was to take effect at the end. */
  reinstate(refused: Admission<Args>): void {
    for (const other of this.besides(refused)) if (other.state === 'withdrawn') other.state = 'open';
  }

  /** Ends the calls of a request whose client left before its handler started. Nobody will end its response. */
  abandon(): void {
    this.keptFromHandler = this.request.responseStage() === 'pending';
    void this.watching?.endCalls();
  }

  /** Notes an error that the framework has caught outside every gate, such as that of a streamed body. */
  threw(error: unknown): void {
    // A framework also reports the errors of a lost connection, which say nothing about the handler.
    if (!this.request.hasHungUp()) this.watching?.threw(error);
  }

  answered(): void {
    this.watching?.answered();
  }

  /** Counts work that goes on behind the response as part of the handler. */
  async awaitBodyWork(work: Promise<unknown>): Promise<unknown> {
    this.showsItsEnd = true;
    return this.watching ? this.watching.runHandler(() => work) : work;
  }

  signalRead(): void {
    this.signalWasRead = true;
    for (const { call } of this.admissions) if (call) this.watch.cover(call);
  }

  /** Aborts the signal of every call, since they are all for the same work. */
  abort(reason: unknown): void {
    for (const { call } of this.admissions) call?.abortSignal(reason);
  }

  /** The other decorators on the same handler that have let the request through. */
  private besides({ handler }: Admission<Args>): Admission<Args>[] {
    return handler ? this.admissions.filter((each) => each.handler === handler && each.call?.allowed) : [];
  }

  private exposeStack(): void {
    const { admissions } = this;
    const decided = admissions.filter(({ call }) => call);
    // Trying out a shadow limiter must not take the enforcing one's decision away from the handler.
    const shown = decided.filter(({ gate }) => !gate.limiter.shadow).at(-1) ?? decided.at(-1);
    if (!shown) return;
    const parts = admissions.map(({ gate, call }) => ({ limiter: gate.limiter, call }));
    this.framework.expose(this.request.args, new StackedDecision(shown.call!, parts));
  }

  private nameSuffixOf(admission: Admission<Args>): string {
    const shown = this.admissions.filter(({ gate, call }) => call && !gate.limiter.shadow);
    const { policyNames } = admission.gate;
    const clashes = shown.some(
      (other) => other !== admission && other.gate.policyNames.some((name) => policyNames.includes(name)),
    );
    return clashes ? `-${shown.length}` : '';
  }
}
