import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Decision } from '../limiter/decision';

/**
 * One request's arrival at one middleware or decorator. Like all that is held while Redis is asked, it is made
 * without object or array literals: V8 would move those to the old generation, and whole requests with them.
 */
export class Visit<Args extends unknown[]> {
  /** What the user's callbacks receive: `[req, res]` or `[ctx]`. */
  readonly args: Args;

  constructor(
    /** Node's own request. */
    readonly req: IncomingMessage,
    /** Node's own response. */
    readonly res: ServerResponse,
    /** False when the middleware is known to stand outside any route, where a route on the request is stale. */
    readonly routed: boolean,
    ...args: Args
  ) {
    this.args = args;
  }
}

/** Which proxies an app believes about the client's address. */
export type ProxyTrust = 'none' | 'some' | 'all';

/** The response to a refused request. */
export interface Answer {
  /** The status code. */
  readonly status: number;
  /** The whole `Content-Type` field. */
  readonly contentType: string;
  /** The body, ready to send. */
  readonly body: string;
}

/** How to read a request and write a response in one framework. */
export interface Framework<Args extends unknown[]> {
  /** How to trust the right number of proxies, as a phrase for error messages. */
  readonly proxySetting: string;
  /** The application that serves the request. */
  app(args: Args): object;
  /** An object that lasts as long as the request, to keep a symbol on. */
  locals(args: Args): object;
  /** Which proxies the app believes. */
  proxyTrust(args: Args): ProxyTrust;
  /** The client's address as the framework sees it. */
  address(args: Args): string | undefined;
  /** The signed-in user, by the framework's convention. */
  user(args: Args): { id?: unknown } | undefined;
  /** The full path that is being routed, without the query. */
  path(args: Args): string;
  /** The full template of the current route, if the framework can tell it. */
  template(args: Args): string | undefined;
  /** Puts the decision where handlers look for it. */
  expose(args: Args, decision: Decision): void;
  /** Answers a refused request. */
  send(args: Args, answer: Answer): void;
  /** Whether the handler is over once what `next` returned has settled. Otherwise the response has to tell. */
  awaitsHandler(args: Args): boolean;
}
