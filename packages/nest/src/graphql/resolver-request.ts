import { OutgoingMessage } from 'node:http';
import type { HandlerSigns, ResponseEnd, RuntimeRequest, WorkOverListener } from '@headgate/core/http';
import { type ExecutionContext, HttpException, HttpStatus } from '@nestjs/common';
import type { Args } from '../framework';
import type { ResolverCall } from './resolver-call';

type EndListener = (end: ResponseEnd) => Promise<unknown> | undefined;

/** The usual codes of GraphQL errors that are the client's doing, which a breaker must not count. */
const CLIENT_ERROR_CODES = ['BAD_REQUEST', 'BAD_USER_INPUT', 'UNAUTHENTICATED', 'FORBIDDEN', 'NOT_FOUND'];

/** GraphQL makes an `info` for each call, and it is all that guards, interceptors and parameters have in common. */
const requestsByInfo = new WeakMap<object, ResolverRequest>();

/** The HTTP request that carries resolver calls. It is watched once, however many of them listen. */
export class Carrier {
  private listeners: Set<EndListener> | undefined;
  private end: ResponseEnd | undefined;

  constructor(readonly http: RuntimeRequest<Args>) {}

  onOver(listener: EndListener): void {
    if (this.end) return void listener(this.end);
    if (this.listeners) return void this.listeners.add(listener);
    const listeners = (this.listeners = new Set([listener]));
    this.http.onResponseOver((end) => {
      this.end = end;
      return Promise.all([...listeners].map((each) => each(end)));
    });
  }

  forget(listener: EndListener): void {
    this.listeners?.delete(listener);
  }
}

/** A resolver call as a request of its own. Its client is the carrier's, and it is answered when the resolver ends. */
export class ResolverRequest implements RuntimeRequest<Args> {
  readonly args: Args;
  readonly outsideRoutes = false;
  /** The same for GET and POST, which would otherwise be two routes. */
  readonly method = 'GRAPHQL';
  /** It is never sent, since the headers of one HTTP response cannot describe each of its fields. */
  readonly response = Object.assign(new OutgoingMessage(), { statusCode: HttpStatus.FORBIDDEN });
  private stage: 'admitting' | 'resolving' | 'over' = 'admitting';
  private readonly onStart: (() => void)[] = [];
  private onOver: EndListener | undefined;
  private onWorkEnd: WorkOverListener | undefined;

  constructor(
    private readonly carrier: Carrier,
    readonly call: ResolverCall,
  ) {
    const [req, res] = carrier.http.args;
    this.args = [req, res, call];
    requestsByInfo.set(call.info, this);
  }

  /** The request of a resolver call that a limit has met. */
  static of(context: ExecutionContext): ResolverRequest | undefined {
    return requestsByInfo.get(context.getArgByIndex(3));
  }

  get isAdmitting(): boolean {
    return this.stage === 'admitting';
  }

  /** Notes that the limits have let the call through. */
  begin(): void {
    this.stage = 'resolving';
  }

  /** Ends the call, and resolves once its limits have been told. To GraphQL, an error that is returned is a failure. */
  async returned(result: unknown): Promise<void> {
    if (result instanceof Error) return this.threw(result);
    this.call.result = result;
    await this.finish(HttpStatus.OK);
  }

  async threw(error: unknown): Promise<void> {
    this.call.error = error;
    await this.finish(statusOf(error));
  }

  header(name: string): string | string[] | undefined {
    return this.carrier.http.header(name);
  }

  peerAddress(): string | undefined {
    return this.carrier.http.peerAddress();
  }

  /** Nobody waits for this field either if the response has gone without it, as after an error in a non-null one. */
  hasHungUp(): boolean {
    const { http } = this.carrier;
    return this.stage !== 'over' && (http.hasHungUp() || http.responseStage() === 'ended');
  }

  responseStage(): 'pending' | 'ended' {
    return this.stage === 'over' ? 'ended' : 'pending';
  }

  onResponseStart(listener: () => void): void {
    if (this.stage === 'over') listener();
    else this.onStart.push(listener);
  }

  onResponseOver(listener: EndListener): void {
    if (this.stage === 'over') return void listener('sent');
    this.onOver = listener;
    this.carrier.onOver(this.carrierOver);
  }

  onWorkOver(_handler: HandlerSigns, listener: WorkOverListener): void {
    if (this.stage === 'resolving') this.onWorkEnd = listener;
    else listener();
  }

  private readonly carrierOver: EndListener = (end) => {
    // Nest does not tell when another guard turns a call away. Such a call ends here, as the 403 that it began as.
    if (this.stage === 'admitting') return this.report(end === 'sent' ? 'sent' : 'cut');
    return end === 'sent' ? undefined : this.report(end);
  };

  private finish(status: number): Promise<unknown> | undefined {
    this.response.statusCode = status;
    this.stage = 'over';
    this.carrier.forget(this.carrierOver);
    for (const listener of this.onStart) listener();
    this.onWorkEnd?.();
    return this.report('sent');
  }

  private report(end: ResponseEnd): Promise<unknown> | undefined {
    const listener = this.onOver;
    this.onOver = undefined;
    return listener?.(end);
  }
}

/** The status that a route would have answered this error with. */
function statusOf(error: unknown): number {
  if (error instanceof HttpException) return Math.max(error.getStatus(), HttpStatus.BAD_REQUEST);
  return CLIENT_ERROR_CODES.includes(Object(error).extensions?.code)
    ? HttpStatus.BAD_REQUEST
    : HttpStatus.INTERNAL_SERVER_ERROR;
}
