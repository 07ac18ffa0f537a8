import { invalid } from '../../errors';
import type { Call } from '../../limiter/call';
import type { Limiter } from '../../limiter/limiter';
import { parseBetween } from '../../values/count';
import type { Framework, Refusal } from '../framework';
import type { RequestOptions } from '../options';
import type { RuntimeRequest, RuntimeResponse } from '../runtime';
import { explain } from './explanation';
import { policyName, RETRY_AFTER, SHOULD_RETRY, toSeconds } from './headers';
import { saveHeaders } from './saved-headers';

const PROBLEM_TYPES = 'https://iana.org/assignments/http-problem-types';
const OVER_QUOTA = { type: `${PROBLEM_TYPES}#quota-exceeded`, title: 'Too many requests' };
const UNAVAILABLE = { type: `${PROBLEM_TYPES}#temporary-reduced-capacity`, title: 'Temporarily unavailable' };
const CONFLICT = { type: 'about:blank', title: 'Conflict' };

/** The SDKs that obey `X-Should-Retry` honour no longer `Retry-After` than this. They would try again too soon. */
const LONGEST_SDK_WAIT_MS = 60_000;

/** What earlier middleware may have set for the content that a refusal replaces. */
const CACHE_HEADERS = ['CDN-Cache-Control', 'Surrogate-Control', 'Expires', 'ETag', 'Last-Modified'];
const CONTENT_HEADERS = [...CACHE_HEADERS, 'Content-Disposition', 'Content-Encoding'];
const REFUSAL_HEADERS = [...CONTENT_HEADERS, 'Cache-Control', RETRY_AFTER, SHOULD_RETRY];

type Content = Pick<Refusal, 'contentType' | 'body'>;

/** `saveHeaders` for those that `markAsRefusal` changes. */
export function saveRefusalHeaders(res: RuntimeResponse): () => void {
  return saveHeaders(res, REFUSAL_HEADERS);
}

/** Sets the headers that every refusal has, whoever writes its body. */
export function markAsRefusal(res: RuntimeResponse, { retryAfterMs }: Call): void {
  if (res.headersSent) return;
  for (const name of CONTENT_HEADERS) res.removeHeader(name);
  res.setHeader('Cache-Control', 'no-store');
  if (retryAfterMs !== Infinity) res.setHeader(RETRY_AFTER, String(Math.max(1, toSeconds(retryAfterMs))));
  if (retryAfterMs > LONGEST_SDK_WAIT_MS) res.setHeader(SHOULD_RETRY, 'false');
}

/** Makes the function that answers a refused request. */
export function compileRefusal<Args extends unknown[]>(
  framework: Framework<Args>,
  { message, statusCode = 429 }: RequestOptions<Args>,
  limiter: Limiter,
): (request: RuntimeRequest<Args>, call: Call, nameSuffix: string) => unknown {
  parseBetween('statusCode', statusCode, 400, 599, 'For other answers, pass a "handler".');
  const names = new Map(limiter.ruleInfo.map(({ name }) => [name, policyName(limiter, name)]));
  const fixed = typeof message === 'function' ? undefined : toContent(message);

  return async (
    { args, response },
    { isUnavailable: unavailable, deniedBy, reason, retryAfterMs },
    nameSuffix,
  ) => {
    const [status, { type, title }] =
      reason === 'duplicate' ? [409, CONFLICT] : unavailable ? [503, UNAVAILABLE] : [statusCode, OVER_QUOTA];
    const isShed = reason === 'overload';
    const content = typeof message === 'function' ? toContent(await message(...args)) : fixed;
    if (response.headersSent) return void response.end();
    if (content) return framework.send(args, { status, ...content, isShed });
    const policies = deniedBy.map((rule) => names.get(rule) + nameSuffix);
    const error = explain(reason!, retryAfterMs);
    // `detail` is where the standard puts the sentence, and `error` is where SDKs look for it.
    const body = JSON.stringify({
      type,
      title,
      status,
      detail: error.message,
      'violated-policies': policies,
      error,
    });
    return framework.send(args, { status, contentType: 'application/problem+json', body, isShed });
  };
}

function toContent(message: unknown): Content | undefined {
  if (message === undefined) return undefined;
  if (typeof message === 'string') return { contentType: 'text/plain; charset=utf-8', body: message };
  try {
    const body = typeof message === 'object' && message !== null && JSON.stringify(message);
    if (body) return { contentType: 'application/json; charset=utf-8', body };
  } catch {
    // A cycle or a bigint gets the same error as any other message that JSON cannot hold.
  }
  throw invalid('message', message, 'Use text, or an object that JSON can hold.');
}
