import type { Decision } from '../model/decision';

/** A place where authentication libraries leave the signed-in user. */
export interface UserPlace<Args extends unknown[] = unknown[]> {
  /** The place as a program writes it, for error messages. */
  readonly name: string;
  /** The user's record, token or id, if there is one. */
  read(args: Args): unknown;
}

/** The part of a `Framework` that tells who sent a request, and to which route. */
export interface ClientReader<Args extends unknown[] = unknown[]> {
  /** How to trust the right number of proxies, as a phrase for error messages. */
  readonly proxySetting: string;
  /** Why a request may have no address, and what to do, if the cause is not just a Unix socket. For error messages. */
  readonly noAddress?: string;
  /** The application that serves the request. */
  app(args: Args): object;
  /**
   * How many hops the app takes for proxies whatever their address: 0 if it trusts none, or only known addresses.
   * Throws a `ConfigError` for a setting that does not mean what it seems to.
   */
  trustedHops(args: Args): number;
  /** How many forwarded addresses the framework has accepted for this request. */
  forwardedHops(args: Args): number;
  /** The client's address as the framework sees it. */
  address(args: Args): string | undefined;
  /** Where to look for the signed-in user, in order. */
  readonly userPlaces: readonly UserPlace<Args>[];
  /** The full path that is being routed, without the query. */
  path(args: Args): string;
  /** The full template of the current route, if the framework can tell it. Null if it knows that there is none. */
  template(args: Args): string | null | undefined;
}

/** The response to a refused request, ready to send. */
export interface Refusal {
  readonly status: number;
  readonly contentType: string;
  readonly body: string;
  /** Whether the process is overloaded, so that all the time spent on this answer is lost to useful work. */
  readonly isShed: boolean;
}

/** How to read a request and write a response in one framework. `Args` is what its handlers receive. */
export interface Framework<Args extends unknown[]> extends ClientReader<Args> {
  /** An object that lasts as long as the request. The request's scope is kept on it, under a symbol. */
  locals(args: Args): object;
  /** Puts the decision where handlers look for it. */
  expose(args: Args, decision: Decision): void;
  /** Answers a refused request. `Gate.handle` resolves to the result. */
  send(args: Args, refusal: Refusal): unknown;
  /** Whether the handler is over once what `next` returned has settled. Otherwise the response has to tell. */
  awaitsHandler(args: Args): boolean;
}
