import { circuitBreaker, concurrency, ConfigError, createLimiter, fixedWindow } from '@headgate/core';
import * as forExpress from '@headgate/express';
import * as forFastify from '@headgate/fastify';
import * as forFetch from '@headgate/fetch';
import * as forHono from '@headgate/hono';
import * as forKoa from '@headgate/koa';

const BASE = { limit: 5, window: '1m' };
const rules = { calls: fixedWindow(BASE), slots: concurrency({ limit: 1 }), db: circuitBreaker({}) };
const limiter = createLimiter(BASE);

describe.each<[string, (options: any) => unknown]>([
  ['Express rateLimit', forExpress.rateLimit],
  ['Express @RateLimit', forExpress.RateLimit],
  ['Koa rateLimit', forKoa.rateLimit],
  ['Koa @RateLimit', forKoa.RateLimit],
  ['Fastify rateLimit', forFastify.rateLimit],
  ['fetch rateLimit', forFetch.rateLimit],
  ['Hono rateLimit', forHono.rateLimit],
])('%s', (_, create) => {
  test.each<[unknown, RegExp]>([
    [undefined, /options for rateLimit: undefined/],
    [{ limit: 5, windowMs: 60_000 }, /"windowMs".*Use "window"/],
    [{ max: 5, window: '1m' }, /"max".*Use "limit"/],
    [{ ...BASE, keygenerator: () => 1 }, /Use "keyGenerator"/],
    [{ limit: 5, window: '60' }, /window: '60'/],
    [{ ...BASE, by: 'tenant' }, /by: 'tenant'.*"attributes"/],
    [{ ...BASE, skip: true }, /skip: true.*function/],
    [{ ...BASE, handler: 'no' }, /handler: 'no'.*function/],
    [{ ...BASE, statusCode: 200 }, /statusCode: 200.*400 to 599/],
    [{ ...BASE, statusCode: '429' }, /statusCode: '429'/],
    [{ ...BASE, message: 429 }, /message: 429/],
    [{ ...BASE, message: { id: 1n } }, /message: .*JSON/],
    [{ ...BASE, ipv6Subnet: 129 }, /ipv6Subnet: 129.*1 to 128/],
    [{ ...BASE, ipv6Subnet: false }, /ipv6Subnet: false.*With 128/],
    [{ ...BASE, standardHeaders: 'draft-8' }, /standardHeaders: 'draft-8'.*true, false/],
    [{ ...BASE, legacyHeaders: 1 }, /legacyHeaders: 1/],
    [{ ...BASE, routes: 'GET /' }, /routes: 'GET \/'.*list/],
    [{ ...BASE, routes: ['/users/:id'] }, /routes: '\/users\/:id'.*method/],
    [{ ...BASE, routes: ['FETCH /users'] }, /routes: 'FETCH \/users'/],
    [{ ...BASE, routes: ['GET /files/*'] }, /routes: 'GET \/files\/\*'.*\*rest/],
    [{ ...BASE, wait: '5' }, /wait: '5'/],
    [{ ...BASE, cost: -1 }, /cost: -1/],
    [{ rules, cost: { call: 2 } }, /cost: 'call'.*calls, slots/],
    [{ rules, cost: { calls: 0.5 } }, /cost.calls: 0.5/],
    [{ rules, skipFailedRequests: ['call'] }, /skipFailedRequests: 'call'.*calls/],
    [{ rules, skipSuccessfulRequests: ['slots'] }, /skipSuccessfulRequests: 'slots'.*rate rule or packs/],
    [{ rules, skipFailedRequests: 'calls' }, /skipFailedRequests: 'calls'.*list/],
    [{ limiter, limit: 5 }, /"limit".*createLimiter/],
    [{ limiter: BASE }, /limiter: .*createLimiter/],
  ])('refuses %p', (options, message) => {
    expect(() => create(options)).toThrow(ConfigError);
    expect(() => create(options)).toThrow(message);
  });

  test('takes an option that is undefined as not given', () => {
    expect(create({ limiter, name: undefined, skip: undefined, statusCode: undefined })).toHaveProperty(
      'limiter',
      limiter,
    );
  });
});
