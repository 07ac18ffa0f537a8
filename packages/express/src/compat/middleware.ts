import { ConfigError } from '@headgate/core';
import { errorFor, type NodeRequest, type ResponseEnd } from '@headgate/core/http';
import { compileConsume } from '@headgate/core/internal';
import type { NextFunction, Request, Response } from 'express';
import { express, requestOf } from '../framework';
import { secondsUntil, type LimitInfo, writeLegacyHeaders, writeStandardHeaders } from './headers';
import type { Hit } from './hit-counter';
import { compileAddressKey, ipKeyGenerator, isRequestAddress } from './address-keys';
import { parseLimit, parseOptions } from './options';
import type {
  AugmentedRequest,
  DraftHeadersVersion,
  PassedOptions,
  RateLimitRequestHandler,
  Settings,
  ValueDeterminingMiddleware,
} from './types';

/** express-rate-limit's `rateLimit`, on Headgate's engine. Throws a `ConfigError` for what it cannot honour. */
export function rateLimit(options?: PassedOptions): RateLimitRequestHandler {
  const settings = parseOptions(options ?? {});
  const { store, ipv6Subnet } = settings;
  const hasOwnKey = options?.keyGenerator !== undefined;
  // As in the main API, an `ip` callback says that the app has seen to its proxies itself.
  const checkProxies = hasOwnKey && !settings.ip ? compileAddressKey({ ipv6Subnet: false }) : undefined;
  const consume = compileConsume(express, {
    ip: settings.ip,
    ipv6Subnet: store.keyFormat.ipv6Subnet,
  });
  // A handler that changes its copy does not change the limiter.
  const settingsForHandler = { ...settings };

  async function limitRequest(request: NodeRequest<[Request, Response]>, next: NextFunction): Promise<void> {
    const [req, res] = request.args;
    if (await settings.skip(req, res)) return next();
    const key = await settings.keyGenerator(req, res);
    if (checkProxies && isRequestAddress(key, req)) await checkProxies(req, res);
    const limit = parseLimit('result of limit', await valueOf(settings.limit, req, res));
    const hit = store.hitOf(await consume(store.limiter, request, store.subjectFor(key, limit)), limit);
    if (!hit) return next();

    const info = infoOf(hit, key);
    (req as AugmentedRequest)[settings.requestPropertyName] = info;
    await writeHeaders(req, res, settings, info);
    if (settings.skipFailedRequests || settings.skipSuccessfulRequests)
      request.onResponseOver((end) => refundIfSkipped(req, res, settings, hit, end));
    if (hit.isAllowed) return next();

    if (res.headersSent) request.ignoreLateWrites();
    if (settings.legacyHeaders || settings.standardHeaders) {
      const seconds = (await valueOf(settings.retryAfter, req, res)) ?? secondsUntil(hit.resetTime);
      if (!res.headersSent) res.setHeader('Retry-After', `${seconds}`);
    }
    return settings.handler(req, res, next, settingsForHandler);
  }

  function headgate(req: Request, res: Response, next: NextFunction): Promise<void> {
    const request = requestOf(req, res, next);
    return limitRequest(request, next).catch((error) => {
      // After a hang-up the socket forgets its address, which is not the app's fault.
      if (error instanceof ConfigError && request.hasHungUp()) return;
      next(errorFor(error));
    });
  }

  /** Apps written for version 7 pass `req.ip`, which was the default key then. */
  const normalize = (key: string): string =>
    hasOwnKey ? key : ipKeyGenerator(key, typeof ipv6Subnet !== 'function' && ipv6Subnet);

  const methods = {
    resetKey: (key: string) => store.resetKey(normalize(key)),
    getKey: (key: string) => store.get(normalize(key)),
  };
  // A `MemoryStore` makes a new limiter when it is cleared.
  const limiter = { get: () => store.limiter, enumerable: true };
  return Object.defineProperty(
    Object.assign(headgate, methods),
    'limiter',
    limiter,
  ) as RateLimitRequestHandler;
}

function valueOf<T>(option: T | ValueDeterminingMiddleware<T>, req: Request, res: Response): T | Promise<T> {
  return typeof option === 'function' ? (option as ValueDeterminingMiddleware<T>)(req, res) : option;
}

function infoOf({ limit, used, remaining, resetTime }: Hit, key: string): LimitInfo {
  const info = { limit, used, remaining, resetTime, key };
  // `current` is the older name of `used`. It stays out of JSON.
  return Object.defineProperty(info, 'current', { value: used });
}

async function writeHeaders(req: Request, res: Response, settings: Settings, info: LimitInfo): Promise<void> {
  if (res.headersSent) return;
  if (settings.legacyHeaders) writeLegacyHeaders(res, info);
  const draft = settings.standardHeaders as DraftHeadersVersion | false;
  const name = draft === 'draft-8' ? await valueOf(settings.identifier, req, res) : undefined;
  if (draft && !res.headersSent) writeStandardHeaders(res, draft, info, settings.windowMs, name);
}

/** The response is over by now, so an error can only be logged. */
async function refundIfSkipped(
  req: Request,
  res: Response,
  settings: Settings,
  hit: Hit,
  end: ResponseEnd,
): Promise<void> {
  try {
    const isAnswered = end === 'sent' || res.writableEnded;
    const isSuccess = isAnswered && (await settings.requestWasSuccessful(req, res));
    if (isSuccess ? settings.skipSuccessfulRequests : settings.skipFailedRequests) await hit.refund();
  } catch (error) {
    settings.logger.error(error, 'Headgate: requestWasSuccessful failed, so the request stays counted.');
  }
}
