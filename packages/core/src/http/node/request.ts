import type { IncomingMessage, ServerResponse } from 'node:http';
import type { HandlerSigns, ResponseEnd, RuntimeRequest, RuntimeResponse } from '../runtime';
import { Connection } from './connection';
import { ResponseHead } from './head';
import { wasReset } from './reset';
import { hasHungUp, onResponseOver } from './response-end';
import { WorkEnd } from './work-end';

const ignore = (): void => {};

/** A request on Node's HTTP/1 or HTTP/2 server, or on a host that imitates one. */
export class NodeRequest<Args extends unknown[]> implements RuntimeRequest<Args> {
  readonly args: Args;
  response: RuntimeResponse;
  private watchedHead: ResponseHead | undefined;
  private workEnd: WorkEnd | undefined;

  constructor(
    private readonly req: IncomingMessage,
    private readonly res: ServerResponse,
    readonly outsideRoutes: boolean,
    ...args: Args // A rest parameter is no array literal: see `RuntimeRequest`.
  ) {
    this.args = args;
    this.response = res;
  }

  get method(): string {
    return this.req.method as string;
  }

  header(name: string): string | string[] | undefined {
    return this.req.headers[name];
  }

  peerAddress(): string | undefined {
    const { socket } = this.req;
    // Destroying the socket makes the reset a hang-up.
    if (wasReset(socket)) socket.destroy();
    return socket.remoteAddress;
  }

  hasHungUp(): boolean {
    return hasHungUp(this.req, this.res);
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
    const workEnd = (this.workEnd = new WorkEnd(this.req, this.res));
    onResponseOver(this.req, this.res, this.head, (end) => {
      if (end !== 'sent') workEnd.responseLost();
      return listener(end);
    });
    workEnd.handlerStarts();
  }

  onWorkOver(handler: HandlerSigns, listener: () => void): void {
    this.workEnd!.onOver(handler, listener);
  }

  private get head(): ResponseHead {
    return (this.watchedHead ??= new ResponseHead(this.res));
  }
}
