import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type { Readable } from 'node:stream';
import type { Decision } from '@headgate/core';

/** What a test's handler can see and do. */
export interface Io {
  req: IncomingMessage;
  res: ServerResponse;
  decision: Decision;
  query: Record<string, string>;
  /** The client's address as the framework gives it to an app. */
  ip: string | undefined;
  reply(status: number, body?: string | Readable): unknown;
  signIn(user: unknown): void;
  next(): unknown;
}

export interface Routes {
  use(...middleware: any[]): void;
  route(method: 'get' | 'post' | 'all', path: string, ...middleware: any[]): void;
  /** Mounts a router of its own under `prefix`. */
  nest(prefix: string, define: (routes: Routes) => void): void;
}

export interface App extends Routes {
  /** Runs ahead of the router. */
  use(...middleware: any[]): void;
  /** Runs behind the routes declared so far. */
  useAfterRoutes?(middleware: any): void;
  trust(hops: number | 'all'): void;
  listener(): RequestListener;
  /** What reached the framework's error handling. */
  errors: any[];
  native: any;
}

/** What some frameworks do not have, so that tests of it do not apply to them. */
export type Feature =
  /** A request that one route leaves unanswered goes on to the next, and middleware may stand between them. */
  | 'fall-through'
  /** The framework knows the templates of its routes. */
  | 'routes'
  /** The adapter sees Node's request: its peer's address, a reset, and how much of its body has arrived. */
  | 'connection'
  /** Headers can be set before there is a response, and so reach one that the framework makes of an error. */
  | 'early headers'
  /** Middleware runs before the route is chosen. */
  | 'late routing'
  /** Limits apply to a request that no route serves. */
  | 'limits on 404s'
  /** The adapter writes a refusal itself, rather than throwing it. */
  | 'own refusals'
  /** The adapter sees the connection, and handlers write to Node's response. */
  | 'sockets'
  /** The app, not the adapter, has the setting for proxies. */
  | 'proxy setting'
  | 'decorators';

export interface Kit {
  name: string;
  lacks: Feature[];
  adapter: Record<string, any>;
  /** The setting that says how many proxies to trust. */
  proxySetting: string;
  createApp(): App;
  /** The view of a native handler's arguments. */
  io(...args: any[]): Io;
  /** Makes a native handler. */
  handler(handle: (io: Io) => unknown): (...args: any[]) => unknown;
  /** Puts a handler under a class's decorator and a method's, for a route. */
  decorated?(handler: any, onClass?: any, onMethod?: any): unknown;
  /** The decision among the arguments of a refusal's `handler`. */
  decisionArgument: number;
}

/** A handler that is a method of a class, with a decorator on each. */
export function decoratedMethod(
  handler: (...args: any[]) => unknown,
  onClass: any = () => {},
  onMethod: any = () => {},
) {
  @onClass
  class Controller {
    @onMethod
    serve(...args: unknown[]) {
      return handler(...args);
    }
  }
  const controller = new Controller();
  return controller.serve.bind(controller);
}
