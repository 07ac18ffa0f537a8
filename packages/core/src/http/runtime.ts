/** The status that proxies log for a request whose client left. */
export const CLIENT_CLOSED_REQUEST = 499;

/** A response's status and headers. Node's `ServerResponse` fits as it is. */
export interface RuntimeResponse {
  readonly statusCode: number;
  /** Whether it is too late to change the status and headers. */
  readonly headersSent: boolean;
  getHeader(name: string): string | number | string[] | undefined;
  setHeader(name: string, value: string | number | string[]): unknown;
  removeHeader(name: string): void;
  /** Ends a response whose headers are already sent. */
  end(): unknown;
}

/**
 * How a response came to be over.
 *
 * - `sent`: it is complete.
 * - `broken`: the app gave it up, as when a handler throws after the headers.
 * - `cut`: the server closed the connection under the handler, by a timeout or at shutdown.
 * - `left`: the client hung up, or an upgraded connection closed.
 * - `left-early`: the client hung up before it had sent its whole request, or been sent anything.
 */
export type ResponseEnd = 'sent' | 'broken' | 'cut' | 'left' | 'left-early';

/** What is known about a handler whose response will never be complete. */
export interface HandlerSigns {
  /** Whether it has returned or thrown for good. */
  readonly isOver: boolean;
  /** Whether it has read the decision's `signal`, and so hears of a hang-up. */
  readonly hasSignal: boolean;
  /** Whether the work that writes its body has been awaited too. */
  readonly showsItsEnd: boolean;
}

/** `wasPiping` says that a stream fed the lost response. Its handler may have failed for that reason alone. */
export type WorkOverListener = (wasPiping?: boolean) => void;

/** A request at one middleware or decorator: all that the shared code needs from the server that carries it. */
export interface RuntimeRequest<Args extends unknown[] = unknown[]> {
  /** What the user's callbacks receive, such as `[req, res]` or `[ctx]`. */
  readonly args: Args;
  /** True if the middleware is known to stand outside every route, so that a route on the request is stale. */
  readonly outsideRoutes: boolean;
  readonly method: string;
  readonly response: RuntimeResponse;
  /** The status with which the response began, where `response.statusCode` can still change after that. */
  readonly sentStatus?: number;
  /** Reads a request header by its name in lower case. */
  header(name: string): string | string[] | undefined;
  /** The address at the other end of the connection, if it has one. */
  peerAddress(): string | undefined;
  /** Whether the connection was lost before the whole response was sent. */
  hasHungUp(): boolean;
  /** Whether the client has yet to send part of the request's body. */
  isUploading?(): boolean;
  /** Whether part of the body has arrived and is unread. In Node a hang-up loses that, and a parser then fails or hangs. */
  hasUnreadBody?(): boolean;
  /**
   * Calls `listener` if the app begins to read a body that has not all arrived, and so depends on the client's pace.
   * `received` resolves when the body has been read. It may never do so if the client gives up.
   */
  onBodyWait?(listener: (received: Promise<unknown>) => void): void;
  /** How far the app has got with its response. An upgraded connection counts as one that has begun. */
  responseStage(): 'pending' | 'begun' | 'ended';
  /**
   * A refusal ends the response under whatever has begun to write it, and in Node a write after the end is an error
   * that ends the process. This makes such a write do nothing.
   */
  ignoreLateWrites?(): void;
  /** Calls `listener` just before the response begins, or now if it has. */
  onResponseStart(listener: () => void): void;
  /**
   * Calls `listener` once, when the response is over, or now if that is past. A host that may freeze the process
   * when a response ends is kept from delivering that end until the listener's promise has resolved.
   */
  onResponseOver(listener: (end: ResponseEnd) => Promise<unknown> | undefined): void;
  /** After any end but `sent`, calls `listener` once, when the handler and whatever feeds the body have stopped. */
  onWorkOver(handler: HandlerSigns, listener: WorkOverListener): void;
}
