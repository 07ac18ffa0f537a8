import { isEventStream, isSubscription } from '../event-stream';
import { isOnFreezingPlatform } from '../freezing';
import type { HandlerSigns, ResponseEnd, RuntimeRequest, RuntimeResponse } from '../runtime';
import { type BodyOwner, FollowedBody, hasWholeBody } from './body';
import { isFetched } from './pending-response';
import { isUploading, onBodyWait } from './upload';

/** Whether these are the headers of Hono's `streamText`. A response from `fetch` can be chunked too, and stops when it is cancelled. */
function isStreamedText(headers: Headers): boolean {
  return (
    headers.has('transfer-encoding') &&
    headers.get('x-content-type-options') === 'nosniff' &&
    headers.get('content-type')?.startsWith('text/plain') === true
  );
}

/** Whether work may go on, with no end to be seen, behind a body that has been cancelled. */
export function hidesItsEnd(
  method: string,
  headers: Headers,
  { hasSignal, showsItsEnd }: HandlerSigns,
): boolean {
  if (hasSignal || showsItsEnd) return false;
  const type = headers.get('content-type');
  return isEventStream(type) ? !isSubscription(method, type) : isStreamedText(headers);
}

function looksComplete(headers: Headers): boolean {
  const type = headers.get('content-type') ?? '';
  return (
    /^(application\/(problem\+)?json|text\/(plain|html))\b/.test(type) && !headers.has('transfer-encoding')
  );
}

/**
 * A request on a server that speaks fetch: the app gets a `Request` and returns a `Response`. All the middleware on a
 * request share one of these, and the outermost passes the app's response through `respond`, or calls `endUnseen`.
 */
export abstract class FetchRequest<Args extends unknown[]> implements RuntimeRequest<Args>, BodyOwner {
  args: Args;
  readonly outsideRoutes = false;
  abstract readonly response: RuntimeResponse & { statusCode: number };
  /** Whether the response must wait until its calls have ended in the store. */
  protected holdsResponse = isOnFreezingPlatform;
  protected hasResponded = false;
  private end: ResponseEnd | undefined;
  /** The response's headers, unless its body comes from `fetch`. */
  private ownHeaders: Headers | undefined;
  private body: FollowedBody | undefined;
  private onStart: (() => void)[] | undefined;
  private onOver: ((end: ResponseEnd) => Promise<unknown> | undefined) | undefined;
  private onStopped: (() => void) | undefined;

  constructor(
    private readonly request: Request,
    ...args: Args
  ) {
    this.args = args;
  }

  abstract peerAddress(): string | undefined;

  get method(): string {
    return this.request.method;
  }

  header(name: string): string | undefined {
    return this.request.headers.get(name) ?? undefined;
  }

  hasHungUp(): boolean {
    return this.end ? this.end === 'left' || this.end === 'left-early' : this.isDisconnected();
  }

  isUploading(): boolean {
    return isUploading(this.request);
  }

  onBodyWait(listener: (received: Promise<unknown>) => void): void {
    onBodyWait(this.request, () => !this.hasResponded, listener);
  }

  responseStage(): 'pending' | 'begun' | 'ended' {
    if (!this.hasResponded) return 'pending';
    return this.end === 'sent' ? 'ended' : 'begun';
  }

  onResponseStart(listener: () => void): void {
    if (this.hasResponded) listener();
    else (this.onStart ??= []).push(listener);
  }

  onResponseOver(listener: (end: ResponseEnd) => Promise<unknown> | undefined): void {
    this.onOver = listener;
    if (this.end) return void listener(this.end);
    // Nothing shows whether an upload was complete, so one that is still unanswered is taken for cut short.
    const leave = (): unknown =>
      this.responseOver(this.hasResponded || !this.request.body ? 'left' : 'left-early');
    if (this.isDisconnected()) leave();
    else this.request.signal.addEventListener('abort', leave);
  }

  onWorkOver(handler: HandlerSigns, listener: () => void): void {
    // The work has thrown, and what it has written is still on its way to the client.
    if (!this.end) return listener();
    this.onStopped = () => {
      if (this.end === 'broken' || !this.ownHeaders || !hidesItsEnd(this.method, this.ownHeaders, handler))
        listener();
    };
    if (this.hasResponded) this.stopWork();
  }

  responseOver(end: ResponseEnd): Promise<unknown> | undefined {
    if (this.end) return undefined;
    this.end = end;
    const ended = this.onOver?.(end);
    if (end !== 'sent') void this.body?.stop();
    return this.holdsResponse ? ended : undefined;
  }

  /** Gives the response to send in place of the app's. It is the same one unless its end has to be seen. */
  async respond(response: Response): Promise<Response> {
    this.start(response.status);
    // To touch the body costs time, and rate rules alone do not need its end. But a stream may yet read `signal`.
    if (!this.onOver && looksComplete(response.headers)) {
      this.end = 'sent';
      return response;
    }
    // A server answers with an error in place of `Response.error()`, or of a body that the app has read.
    if (response.status === 0 || response.bodyUsed) this.response.statusCode = 500;
    const headers = new Headers(response.headers);
    if (this.hasHungUp()) void this.responseOver('left');
    // An error's response is over at once. It may be that of outer middleware, such as a timeout, and on its way.
    const hasBody = response.status < 400 && this.method !== 'HEAD' && response.body?.locked === false;
    if (!hasBody || !isFetched(response)) this.ownHeaders = headers;
    // Bun works out the type of a text only as it sends it, so a response that is made of its bytes would lose that.
    const isKept =
      hasBody && process.versions.bun && !headers.has('content-type') && (await hasWholeBody(response));
    if (hasBody && !isKept) this.body = new FollowedBody(response.body!, this);
    if (this.end) this.stopWork();
    if (this.body)
      return this.body.open({ status: response.status, statusText: response.statusText, headers });
    await this.responseOver('sent');
    return response;
  }

  /** For a response that is made out of the limiters' sight, as when an error is thrown past them all. */
  async endUnseen(status: number): Promise<void> {
    this.start(status);
    if (this.end) this.stopWork();
    await this.responseOver('sent');
  }

  protected isDisconnected(): boolean {
    return this.request.signal.aborted;
  }

  private start(status: number): void {
    this.response.statusCode = status;
    this.hasResponded = true;
    this.onStart?.forEach((listener) => listener());
  }

  private stopWork(): void {
    void Promise.resolve(this.body?.stop()).then(() => this.onStopped?.());
  }
}
