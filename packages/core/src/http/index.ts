// What the framework adapters share. An adapter describes its framework, and a `Gate` does the rest.
export { ipKey } from './client/ip';
export { type Session, userInSession } from './client/user-places';
export * from './decorators/decorators';
export { isExpressCall, isKoaCall } from './decorators/handler-call';
export { FetchRequest, hidesItsEnd } from './fetch/request';
export type { ClientReader, Framework, Refusal, UserPlace } from './framework';
export { Gate, type Refuse } from './gate';
export { expressHost } from './hosts/express';
export { ExpressNodeRequest } from './hosts/express-request';
export { fastifyHost } from './hosts/fastify';
export { FastifyNodeRequest } from './hosts/fastify-request';
export type { Callback } from './maybe-promise';
export { NodeRequest } from './node/request';
export { wasReset } from './node/reset';
export type { HttpOptions, Identifier, Message } from './options';
export { beforeErrorResponse, keepLimitHeaders } from './error-response';
export { errorFor } from './rejection';
export { LIMIT_HEADERS } from './response/headers';
export { CLIENT_CLOSED_REQUEST } from './runtime';
export type { HandlerSigns, ResponseEnd, RuntimeRequest, RuntimeResponse, WorkOverListener } from './runtime';

// For an adapter that has options of its own, or no `Gate`.
export { invalid } from '../errors';
export { parseStore } from '../model/store';
export { checkCallback, checkOptions, parseChoice } from '../values/options';
export { compileClientAddress } from './client/ip';
export { parseTrustProxy } from './client/proxies';
export { MAX_COUNT } from '../values/count';
export { MAX_DURATION_MS } from '../values/duration';
export { compileConsume } from './client/attributes';
export { attachNormalizer } from './client/normalizer';
