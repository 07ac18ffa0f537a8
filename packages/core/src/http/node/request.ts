import type { IncomingMessage, ServerResponse } from 'node:http';
import type {
  HandlerSigns,
  ResponseEnd,
  RuntimeRequest,
  RuntimeResponse,
  WorkOverListener,
} from '../runtime';
import { Connection } from './connection';
import { ResponseHead } from './head';
import { keepRepeatedHeaders } from './repeated-headers';
import { wasReset } from './reset';
import { hasHungUp, onResponseOver } from './response-end';
import { isUploading, onBodyWait } from './upload';
import { WorkEnd } from './work-end';

const ignore = (): void => {};

/** A request on Node's HTTP/1 or HTTP/2 server, or on a host that imitates one. */
export class NodeRequest<Args extends unknown[]> implements RuntimeRequest<Args> {
  readonly args: Args;
  response: RuntimeResponse;
  /** Set once a response that is being followed is over. */
  protected end: ResponseEnd | undefined;
  private watchedHead: ResponseHead | undefined;
  private workEnd: WorkEnd | undefined;

  constructor(
    private readonly req: IncomingMessage,
    private readonly res: ServerResponse,
    readonly outsideRoutes: boolean,
    ...args: Args
  ) {
    this.args = args;
    this.response = res;
    keepRepeatedHeaders(req, res);
  }

  get method(): string {
    return this.req.method as string;
  }

  get sentStatus(): number | undefined {
    return this.watchedHead?.status;
  }

  header(name: string): string | string[] | undefined {
    return this.req.headers[name];
  }

  peerAddress(): string | undefined {
    this.closeIfReset();
    return this.req.socket.remoteAddress;
  }

  hasHungUp(): boolean {
    return hasHungUp(this.req, this.res);
  }

  isUploading(): boolean {
    return isUploading(this.req);
  }

  hasUnreadBody(): boolean {
    return this.req.readableLength > 0;
  }

  onBodyWait(listener: (received: Promise<unknown>) => void): void {
    onBodyWait(this.req, listener);
  }

  responseStage(): 'pending' | 'begun' | 'ended' {
    if (this.res.writableEnded) return 'ended';
    return this.res.headersSent || Connection.of(this.req)?.isUpgraded ? 'begun' : 'pending';
  }

  ignoreLateWrites(): void {
    this.res.on('error', ignore);
  }

  onResponseStart(listener: () => void): void {
    if (this.responseStage() !== 'pending') return listener();
    this.head.onStart.push(listener);
    const onUpgrade = this.req.headers.upgrade === undefined ? undefined : Connection.of(this.req)?.onUpgrade;
    if (!onUpgrade) return;
    onUpgrade.add(listener);
    this.res.once('close', () => onUpgrade.delete(listener));
  }

  onResponseOver(listener: (end: ResponseEnd) => Promise<unknown> | undefined): void {
    const { req, res, head } = this;
    const workEnd = (this.workEnd = new WorkEnd(req, res, head));
    this.watchAnswer?.(workEnd.answered);
    onResponseOver(req, res, head, (end) => {
      this.end = end;
      if (end !== 'sent') workEnd.responseLost();
      return listener(end);
    });
  }

  onWorkOver(handler: HandlerSigns, listener: WorkOverListener): void {
    this.workEnd!.onOver(handler, listener);
  }

  /** Calls `answered` when the handler gives its answer to the framework, which may never get to end a lost response. */
  protected watchAnswer?(answered: () => void): void;

  /** Makes a reset that Node has yet to notice a hang-up. Otherwise the missing address would be an error. */
  protected closeIfReset(): void {
    if (wasReset(this.req.socket)) this.req.socket.destroy();
  }

  private get head(): ResponseHead {
    return (this.watchedHead ??= new ResponseHead(this.res));
  }
}
