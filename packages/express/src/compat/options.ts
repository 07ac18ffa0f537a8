import { ConfigError } from '@headgate/core';
import { checkCallback, invalid, MAX_DURATION_MS, parseChoice } from '@headgate/core/internal';
import type { Request } from 'express';
import { policyName } from './headers';
import { compileAddressKey, ipKeyGenerator } from './address-keys';
import { DEFAULT_IPV6_SUBNET } from './key-format';
import { consoleLogger } from './logger';
import { openCounter } from './store';
import type { AugmentedRequest, Options, PassedOptions, Settings } from './types';

const DRAFTS = [false, true, 'draft-6', 'draft-7', 'draft-8'] as const;
const CALLBACK_NAMES = ['handler', 'keyGenerator', 'skip', 'requestWasSuccessful', 'ip'] as const;
const NAMES_WITHOUT_DEFAULT = ['max', 'headers', 'store', 'name', 'ip', 'secret'];

/** Options of the main API. Whoever passes one expects an effect, so to ignore it would be wrong. */
const MAIN_API_NAMES = ['rules', 'limiter', 'by', 'cost', 'wait', 'shadow', 'user', 'attributes', 'routes'];
const REPLACEMENTS = new Map([
  ['window', 'Use "windowMs" instead.'],
  ['onStoreError', 'Use "passOnStoreError" instead.'],
  ...MAIN_API_NAMES.map(
    (name) => [name, "For that, import { rateLimit } from '@headgate/express'."] as const,
  ),
]);

/** Checks the options and fills in express-rate-limit's defaults. */
export function parseOptions(passed: PassedOptions): Settings {
  if (typeof passed !== 'object') throw invalid('options', passed, 'Pass an object such as { limit: 100 }.');
  if ('method' in passed && 'headers' in passed) {
    throw new ConfigError('rateLimit was mounted without being called. Write app.use(rateLimit({ limit })).');
  }
  const given: PassedOptions = Object.fromEntries(
    Object.entries(passed).filter(([, value]) => value !== undefined),
  );
  for (const name of CALLBACK_NAMES) checkCallback(name, given[name]);
  const defaults = defaultsFor(given, () => settings);
  const { limit, windowMs, statusCode, standardHeaders, ipv6Subnet } = { ...defaults, ...given };
  if (typeof ipv6Subnet !== 'function') ipKeyGenerator('::1', ipv6Subnet);
  const draft = parseChoice('standardHeaders', standardHeaders || false, DRAFTS);
  const checked = {
    limit: typeof limit === 'function' ? limit : parseLimit('limit' in given ? 'limit' : 'max', limit),
    windowMs: parseNumber('windowMs', windowMs, 1, MAX_DURATION_MS),
    statusCode: parseNumber('statusCode', statusCode, 100, 999),
    standardHeaders: draft === true ? 'draft-6' : draft,
  };
  checkNames(given, [...Object.keys(defaults), ...NAMES_WITHOUT_DEFAULT]);
  const settings = {
    ...defaults,
    ...given,
    ...checked,
    store: openCounter(given, checked),
  } as Settings;
  return settings;
}

/** A limit in text stays text, since that is what callbacks find in express-rate-limit. It compares as a number. */
export function parseLimit(option: string, value: unknown): number {
  if (!Number.isNaN(toNumber(value))) return (typeof value === 'string' ? value.trim() : value) as number;
  throw invalid(
    option,
    value,
    'Give a number of requests. If it is from the environment, check that it is set.',
  );
}

function parseNumber(option: string, value: unknown, min: number, max: number): number {
  const number = toNumber(value);
  if (number >= min && number <= max) return number;
  throw invalid(option, value, `Give a number from ${min} to ${max}, with no unit or arithmetic in text.`);
}

function toNumber(value: unknown): number {
  return typeof value === 'number' || (typeof value === 'string' && value.trim() !== '')
    ? Number(value)
    : NaN;
}

function defaultsFor(given: PassedOptions, settings: () => Settings): Omit<Options, 'store'> {
  const ipv6Subnet = given.ipv6Subnet === undefined ? DEFAULT_IPV6_SUBNET : given.ipv6Subnet;
  const limitOf = (req: Request): number => (req as AugmentedRequest)[settings().requestPropertyName].limit;
  return {
    windowMs: 60_000,
    limit: (given.max ?? 5) as Options['limit'],
    message: 'Too many requests, please try again later.',
    statusCode: 429,
    async handler(req, res) {
      const { statusCode, message } = settings();
      res.status(statusCode);
      const body = typeof message === 'function' ? await message(req, res) : message;
      if (!res.writableEnded) res.send(body);
    },
    legacyHeaders: given.headers ?? true,
    standardHeaders: false,
    identifier: (req) => policyName(limitOf(req), settings().windowMs),
    retryAfter: undefined,
    requestPropertyName: 'rateLimit',
    keyGenerator: compileAddressKey({ ip: given.ip, ipv6Subnet }),
    ipv6Subnet,
    skip: () => false,
    skipFailedRequests: false,
    skipSuccessfulRequests: false,
    requestWasSuccessful: (_req, res) => res.statusCode < 400,
    passOnStoreError: false,
    validate: true,
    logger: consoleLogger,
  };
}

/** Other unknown options do nothing in express-rate-limit either, and a `handler` may read them. */
function checkNames(given: PassedOptions, known: string[]): void {
  const { validate = true, logger = consoleLogger } = given;
  const unknown = Object.keys(given).filter((name) => !known.includes(name));
  for (const name of unknown) {
    const fix = REPLACEMENTS.get(name);
    if (fix) throw new ConfigError(`Option "${name}" is not one of express-rate-limit's. ${fix}`);
  }
  const warns =
    typeof validate === 'object' ? (validate?.knownOptions ?? validate?.default ?? true) : validate;
  if (warns && unknown.length > 0)
    logger.warn(new ConfigError(`These options of rateLimit have no effect: ${unknown.join(', ')}.`));
}
