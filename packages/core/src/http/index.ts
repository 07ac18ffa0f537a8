// The entry `@headgate/core/http`: what an adapter is written on. It describes its framework, and a `Gate` does the rest.
//
// 1. Implement `Framework`: where the client's address, the user and the route are kept, and how to send a refusal.
// 2. Make one `Gate` for each middleware, from the `Framework` and the user's options.
// 3. Pass each request to `gate.handle(request, next)`. On Node's server `request` is a `NodeRequest`. Where handlers
//    return a fetch `Response`, extend `FetchRequest`. On any other, implement `RuntimeRequest`.
// 4. If the framework catches errors that `next` does not reject with, pass them to `beforeErrorResponse`. If it drops
//    the answer to a client that has left without touching the response, call `handlerHasAnswered`.
export { ipKey } from './client/ip';
export { type Session, userInSession } from './client/user-places';
export * from './decorators/decorators';
export { PendingResponse } from './fetch/pending-response';
export { FetchRequest, hidesItsEnd } from './fetch/request';
export type { ClientReader, Framework, Refusal, UserPlace } from './framework';
export { Gate, type Refuse } from './gate';
export { NodeRequest } from './node/request';
export type { Callback, HttpOptions, Identifier, LimiterSource, Message, RequestOptions } from './options';
export { beforeErrorResponse, followBodyWork, handlerHasAnswered, keepLimitHeaders } from './host-reports';
export { errorFor } from './rejection';
export { CLIENT_CLOSED_REQUEST } from './runtime';
export type { HandlerSigns, ResponseEnd, RuntimeRequest, RuntimeResponse, WorkOverListener } from './runtime';
