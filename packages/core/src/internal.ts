// What Headgate's own packages need from the core beyond its API. It can change in any release.
export { invalid } from './errors';
export { compileConsume } from './http/client/attributes';
export { compileClientAddress } from './http/client/ip';
export { attachNormalizer } from './http/client/normalizer';
export { parseTrustProxy } from './http/client/proxies';
export { isExpressCall, isKoaCall } from './http/decorators/handler-call';
export { expressHost } from './http/hosts/express';
export { ExpressNodeRequest } from './http/hosts/express-request';
export { fastifyHost } from './http/hosts/fastify';
export { FastifyNodeRequest } from './http/hosts/fastify-request';
export { wasReset } from './http/node/reset';
export { LIMIT_HEADERS } from './http/response/headers';
export { parseStore } from './model/store';
export { type AttemptRule, attemptWindow } from './rules/attempt-window';
export { MAX_COUNT } from './values/count';
export { MAX_DURATION_MS } from './values/duration';
export { checkCallback, checkOptions, parseChoice } from './values/options';
