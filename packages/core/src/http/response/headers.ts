import type { Call } from '../../limiter/call';
import type { RuleStatus } from '../../model/decision';
import type { Limiter } from '../../limiter/limiter';
import { parseChoice } from '../../values/options';
import type { RequestOptions } from '../options';
import type { RuntimeResponse } from '../runtime';

const POLICY = 'RateLimit-Policy';
const STATUS = 'RateLimit';
const LEGACY_LIMIT = 'X-RateLimit-Limit';
const LEGACY_REMAINING = 'X-RateLimit-Remaining';
const LEGACY_RESET = 'X-RateLimit-Reset';
const DRAFT_6_LIMIT = 'RateLimit-Limit';
const DRAFT_6_REMAINING = 'RateLimit-Remaining';
const DRAFT_6_RESET = 'RateLimit-Reset';
export const LIMIT_HEADERS = [
  ...[POLICY, STATUS],
  ...[LEGACY_LIMIT, LEGACY_REMAINING, LEGACY_RESET],
  ...[DRAFT_6_LIMIT, DRAFT_6_REMAINING, DRAFT_6_RESET],
];
export const RETRY_AFTER = 'Retry-After';
export const SHOULD_RETRY = 'X-Should-Retry';

/** The largest integer that a Structured Field can hold. */
const MAX_INTEGER = 999_999_999_999_999;

/** A rule's name in headers and refusals. Characters that no header can carry are percent-encoded as UTF-8. */
export function policyName({ name: limiter }: Limiter, rule: string): string {
  let name = rule;
  if (limiter !== undefined) name = rule === 'default' ? limiter : `${limiter}.${rule}`;
  return name.replace(/[^ -~]+/g, (text) =>
    Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&'),
  );
}

/** Writes one rule's item in the `RateLimit-Policy` field and in the `RateLimit` field. */
class RuleItem {
  readonly rule: string;
  private readonly label: string;
  private readonly unit: string;
  private limit = NaN;
  private windowMs: number | undefined;
  private policyText = '';

  constructor(limiter: Limiter, { name, cost }: Limiter['ruleInfo'][number], suffix: string) {
    this.rule = name;
    this.label = `"${policyName(limiter, name).replace(/["\\]/g, '\\$&')}${suffix}"`;
    this.unit = cost === 'places' ? ';qu="concurrent-requests"' : '';
  }

  /** The text is cached, since it changes only when the limit or the window does. */
  policy(limit: number, windowMs: number | undefined): string {
    if (limit !== this.limit || windowMs !== this.windowMs) {
      this.limit = limit;
      this.windowMs = windowMs;
      this.policyText = `${this.label};q=${Math.min(limit, MAX_INTEGER)}${this.unit}${secondsParameter(';w=', windowMs)}`;
    }
    return this.policyText;
  }

  status({ remaining, resetMs }: RuleStatus): string {
    return `${this.label};r=${Math.min(remaining, MAX_INTEGER)}${secondsParameter(';t=', resetMs)}`;
  }
}

/** Makes the function that describes a decision in response headers. Its `nameSuffix` follows each rule's name. */
export function compileHeaders<Args extends unknown[]>(
  { standardHeaders = true, legacyHeaders = false }: RequestOptions<Args>,
  limiter: Limiter,
): (res: RuntimeResponse, call: Call, nameSuffix: string) => void {
  const standard = parseChoice('standardHeaders', standardHeaders, [true, false]);
  const legacy = parseChoice('legacyHeaders', legacyHeaders, [true, false]);
  // A count shared by everybody would reveal the service's total traffic.
  const shown = limiter.ruleInfo.filter(({ cost, by }) => cost !== 'none' && by.length > 0);
  const itemsWith = (suffix: string): RuleItem[] => shown.map((rule) => new RuleItem(limiter, rule, suffix));
  const usualItems = itemsWith('');

  return (res, call, nameSuffix) => {
    if (limiter.shadow || res.headersSent) return;
    const items = nameSuffix ? itemsWith(nameSuffix) : usualItems;
    if (standard) (hasEarlyDraft(res) ? writeEarlyDraft : writeStandard)(res, call, items);
    if (legacy) writeLegacy(res, call, items);
  };
}

function writeStandard(res: RuntimeResponse, call: Call, items: readonly RuleItem[]): void {
  let policies: string | undefined;
  let statuses = '';
  for (const item of items) {
    const status = call.statusOf(item.rule);
    if (!isLimited(status)) continue;
    policies = join(policies, item.policy(status.limit, call.windowMs(item.rule)));
    statuses = join(statuses, item.status(status));
  }
  if (policies === undefined) return;
  const earlier = res.getHeader(STATUS);
  res.setHeader(POLICY, join(earlier && res.getHeader(POLICY), policies));
  res.setHeader(STATUS, join(earlier, statuses));
}

/**
 * Whether an earlier limiter has written draft 6 or 7, as express-rate-limit may. Their policy is a number, not a name.
 * Their fields have the names of today's, and no parser reads a mix.
 */
function hasEarlyDraft(res: RuntimeResponse): boolean {
  const policy = res.getHeader(POLICY);
  return policy !== undefined && /^\d/.test(String(policy));
}

/** Keeps to the draft of an earlier limiter, whose clients parse it. It has room for one rule, like the legacy fields. */
function writeEarlyDraft(res: RuntimeResponse, call: Call, items: readonly RuleItem[]): void {
  const rule = tightestRule(call, items);
  if (rule === undefined) return;
  const { limit, remaining, resetMs } = call.statusOf(rule)!;
  const draft7 = /\bremaining=(\d+)/.exec(String(res.getHeader(STATUS)));
  if (call.allowed && Number(draft7?.[1] ?? res.getHeader(DRAFT_6_REMAINING)) < remaining) return;

  const [quota, left, reset] = [limit, remaining, toSeconds(resetMs)].map(
    (n) => `${Math.min(n, MAX_INTEGER)}`,
  );
  const resets = resetMs !== Infinity;
  res.setHeader(POLICY, quota + secondsParameter(';w=', call.windowMs(rule)));
  if (draft7) res.setHeader(STATUS, `limit=${quota}, remaining=${left}${resets ? `, reset=${reset}` : ''}`);
  if (res.getHeader(DRAFT_6_LIMIT) === undefined) return;
  res.setHeader(DRAFT_6_LIMIT, quota);
  res.setHeader(DRAFT_6_REMAINING, left);
  if (resets) res.setHeader(DRAFT_6_RESET, reset);
  else res.removeHeader(DRAFT_6_RESET);
}

/** These fields have room for one rule: the one that refused or has least left, in any limiter so far. */
function writeLegacy(res: RuntimeResponse, call: Call, items: readonly RuleItem[]): void {
  const rule = tightestRule(call, items);
  if (rule === undefined) return;
  const { limit, remaining, resetMs } = call.statusOf(rule)!;
  if (call.allowed && Number(res.getHeader(LEGACY_REMAINING)) < remaining) return;
  res.setHeader(LEGACY_LIMIT, String(limit));
  res.setHeader(LEGACY_REMAINING, String(remaining));
  if (resetMs === Infinity) res.removeHeader(LEGACY_RESET);
  else res.setHeader(LEGACY_RESET, String(toSeconds(Date.now() + resetMs)));
}

/** The rule whose numbers the decision shows or, if headers leave that one out, the one with least left. */
function tightestRule(call: Call, items: readonly RuleItem[]): string | undefined {
  let tightest: string | undefined;
  let least = Infinity;
  for (const { rule } of items) {
    const status = call.statusOf(rule);
    if (!isLimited(status)) continue;
    const { limit, remaining, resetMs } = status;
    if (limit === call.limit && remaining === call.remaining && resetMs === call.resetMs) return rule;
    if (tightest === undefined || remaining < least) [tightest, least] = [rule, remaining];
  }
  return tightest;
}

/** Headers leave out packs without a ceiling, as they do a rule that a limit of `Infinity` skips. */
function isLimited(status: RuleStatus | undefined): status is RuleStatus {
  return status !== undefined && status.limit !== Infinity;
}

function join(list: number | string | string[] | undefined, item: string): string {
  return list ? `${list}, ${item}` : item;
}

/** A parameter in whole seconds, left out when the time is unknown or beyond the field's range. */
function secondsParameter(parameter: string, ms = 0): string {
  const seconds = toSeconds(ms);
  return seconds > 0 && seconds <= MAX_INTEGER ? `${parameter}${seconds}` : '';
}

export function toSeconds(ms: number): number {
  return Math.ceil(ms / 1000);
}
