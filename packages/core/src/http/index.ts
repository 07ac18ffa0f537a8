// The entry `@headgate/core/http`: what an adapter is written on. It describes its framework, and a `Gate` does the rest.
export { ipKey } from './client/ip';
export { type Session, userInSession } from './client/user-places';
export * from './decorators/decorators';
export { FetchRequest, hidesItsEnd } from './fetch/request';
export type { ClientReader, Framework, Refusal, UserPlace } from './framework';
export { Gate, type Refuse } from './gate';
export { NodeRequest } from './node/request';
export type { Callback, HttpOptions, Identifier, Message } from './options';
export { beforeErrorResponse, handlerHasAnswered, keepLimitHeaders } from './host-reports';
export { errorFor } from './rejection';
export { CLIENT_CLOSED_REQUEST } from './runtime';
export type { HandlerSigns, ResponseEnd, RuntimeRequest, RuntimeResponse, WorkOverListener } from './runtime';
