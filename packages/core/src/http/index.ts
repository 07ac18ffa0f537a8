// What the framework adapters share. An adapter describes its framework, and a `Gate` does the rest.
export { ipKey } from './client/ip';
export { MAX_PROXY_HOPS } from './client/proxies';
export { type Session, userInSession } from './client/user';
export * from './decorators/decorators';
export type { ClientReader, Framework, Refusal, UserPlace } from './framework';
export { Gate, type Refuse } from './gate';
export type { Callback } from './maybe-promise';
export { NodeRequest } from './node/request';
export type { HttpOptions, Identifier, Message } from './options';
export { beforeErrorResponse } from './error-response';
export type { HandlerSigns, ResponseEnd, RuntimeRequest, RuntimeResponse } from './runtime';

// For an adapter that has options of its own, and no `Gate`.
export { invalid } from '../errors';
export { parseStore } from '../model/store';
export { checkCallback, parseChoice } from '../values/options';
export { compileClientAddress } from './client/ip';
