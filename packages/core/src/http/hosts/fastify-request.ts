import type { ServerResponse } from 'node:http';
import { beforeErrorResponse } from '../host-reports';
import { callBefore } from '../node/wrap';
import { NodeRequest } from '../node/request';
import type { RuntimeResponse } from '../runtime';
import type { FastifyRequest } from './fastify';

/** What is used of Fastify's `reply`. */
export interface FastifyReply {
  readonly raw: ServerResponse;
  getHeader(name: string): string | number | string[] | undefined;
  removeHeader(name: string): unknown;
  send(payload?: never): unknown;
}

/** A request under Fastify, whose `reply` stands between the app and Node's response. */
export class FastifyNodeRequest<Args extends [FastifyRequest, FastifyReply]> extends NodeRequest<Args> {
  constructor(...args: Args) {
    super(args[0].raw, args[1].raw, false, ...args);
    this.response = new ReplyResponse(args[1]);
  }

  /**
   * A hook cannot add an `onSend` or `onError` hook to a running app. But all that a handler returns or throws goes to
   * `reply.send`, and after an error so does the error handler's answer.
   */
  protected override watchAnswer(answered: () => void): void {
    const [request, reply] = this.args;
    callBefore(reply, 'send', (payload) =>
      payload instanceof Error ? beforeErrorResponse(request, payload) : answered(),
    );
  }
}

/** A reply has headers of its own, which win over Node's. Ours are set on Node's, so a hijacked reply has them too. */
class ReplyResponse implements RuntimeResponse {
  constructor(private readonly reply: FastifyReply) {}

  get statusCode(): number {
    return this.reply.raw.statusCode;
  }

  get headersSent(): boolean {
    return this.reply.raw.headersSent;
  }

  getHeader(name: string): string | number | string[] | undefined {
    return this.reply.getHeader(name);
  }

  setHeader(name: string, value: string | number | string[]): void {
    if (this.getHeader(name) !== undefined) this.reply.removeHeader(name);
    this.reply.raw.setHeader(name, value);
  }

  removeHeader(name: string): void {
    this.reply.removeHeader(name);
    this.reply.raw.removeHeader(name);
  }

  end(): void {
    this.reply.raw.end();
  }
}
