// The headers in express-rate-limit's formats, which its users' clients parse.
import { createHash } from 'node:crypto';
import type { Response } from 'express';
import { subjectOf } from './subject';
import type { DraftHeadersVersion, RateLimitInfo } from './types';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** It has no space before a parameter, where express-rate-limit's draft 8 has one. */
const MAIN_API_ITEM = /";r=\d/;

export type LimitInfo = RateLimitInfo & { resetTime: Date };

export function secondsUntil(time: Date): number {
  return Math.max(0, Math.ceil((time.getTime() - Date.now()) / SECOND));
}

export function writeLegacyHeaders(res: Response, { limit, remaining, resetTime }: LimitInfo): void {
  res.setHeader('X-RateLimit-Limit', `${limit}`);
  res.setHeader('X-RateLimit-Remaining', `${remaining}`);
  // The reset is a time on this server's clock, so clients are told what that clock shows.
  res.setHeader('Date', new Date(Date.now()).toUTCString());
  res.setHeader('X-RateLimit-Reset', `${Math.ceil(resetTime.getTime() / SECOND)}`);
}

/** Drafts 6 and 7 replace an earlier limiter's headers. Draft 8 adds to them, under the policy's `name`. */
export function writeStandardHeaders(
  res: Response,
  draft: DraftHeadersVersion,
  { limit, remaining, resetTime, key }: LimitInfo,
  windowMs: number,
  name: string | undefined,
): void {
  const window = Math.ceil(windowMs / SECOND);
  const reset = secondsUntil(resetTime);
  if (draft === 'draft-8') {
    res.append('RateLimit', `"${name}"; r=${remaining}; t=${reset}`);
    res.append('RateLimit-Policy', `"${name}"; q=${limit}; w=${window}; pk=:${partitionKey(key)}:`);
    return;
  }
  res.setHeader('RateLimit-Policy', `${limit};w=${window}`);
  if (draft === 'draft-7') {
    res.setHeader('RateLimit', `limit=${limit}, remaining=${remaining}, reset=${reset}`);
    return;
  }
  // The main API's items mean nothing without the policies that have just been replaced.
  if (MAIN_API_ITEM.test(String(res.getHeader('RateLimit')))) res.removeHeader('RateLimit');
  res.setHeader('RateLimit-Limit', `${limit}`);
  res.setHeader('RateLimit-Remaining', `${remaining}`);
  res.setHeader('RateLimit-Reset', `${reset}`);
}

/** The default name of a policy, such as `100-in-15min` or `5-in-2hrs`. */
export function policyName(limit: number, windowMs: number): string {
  if (windowMs < MINUTE) return `${limit}-in-${windowMs / SECOND}sec`;
  if (windowMs < HOUR) return `${limit}-in-${windowMs / MINUTE}min`;
  const [unitMs, unit] = windowMs < DAY ? [HOUR, 'hr'] : [DAY, 'day'];
  return `${limit}-in-${windowMs / unitMs}${unit}${windowMs > unitMs ? 's' : ''}`;
}

/** The first 12 hexadecimal digits of the key's SHA-256, as text in Base64. */
function partitionKey(key: string): string {
  const text = typeof key === 'string' ? key : subjectOf(key);
  return btoa(createHash('sha256').update(text).digest('hex').slice(0, 12));
}
