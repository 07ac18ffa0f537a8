import { END_OF_TIME } from '../../constants';
import { State } from '../../model/algorithm';
import type { Dynamic } from '../../model/rule-options';
import { MAX_COUNT, parseLimit, parsePositiveCount } from '../../values/count';
import { type Duration, parseDuration } from '../../values/duration';
import type { RateSettings } from '../rate/meter';
import { mulDiv } from '../rate/mul-div';
import { checkRateOptions, type RateRule, type RateRuleOptions, rateType } from '../rate/rate-rule';
import lua from './token-bucket.generated';

/** `limit` is the capacity, and the bucket gains `refill` tokens per `window`. */
interface BucketSettings extends RateSettings {
  readonly refill: number;
  /** 1 if the refill is a function, so that calls with different ones may share a bucket. */
  readonly refillVaries?: number;
  readonly own?: BucketSettings;
}

/** The tokens missing from a full bucket, and the progress towards the next one in 1/window of a token. */
type Level = { used: number; progress: number };

/** The bucket as of `fillTime` ms before `expiresAt`. */
class Bucket extends State {
  used = 0;
  progress = 0;
  fillTime = 0;
  /** Its level for calls with a slower refill than that of the level above. The next charge of any other drops it. */
  slowed: Level | undefined = undefined;
  /** Where the refill varies, the fastest that has been charged since the bucket was full. */
  fastest = 0;
}

/** The settings by which others see the bucket, if this call's refill is slower by an override or by a function. */
function othersOf({ fastest }: Bucket, rule: BucketSettings): BucketSettings | undefined {
  const isOutpaced = rule.refillVaries && fastest > (rule.own ?? rule).refill;
  return isOutpaced ? { ...rule, refill: fastest } : rule.own;
}

/** The level that a call with these settings sees, and the time that it holds for. */
function refilled(state: Bucket, rule: BucketSettings, now: number): Level & { at: number } {
  return refilledFrom((othersOf(state, rule) && state.slowed) ?? state, state, rule, now);
}

function refilledFrom(
  { used, progress }: Level,
  state: Bucket,
  rule: BucketSettings,
  now: number,
): Level & { at: number } {
  const updatedAt = state.expiresAt - state.fillTime;
  if (now <= updatedAt) return { used, progress, at: updatedAt };
  if (used === 0) return { used, progress: 0, at: now };
  const { quotient, remainder } = mulDiv(now - updatedAt, rule.refill, rule.window);
  const carry = progress + remainder >= rule.window ? 1 : 0;
  const gained = quotient + carry;
  if (gained >= used) return { used: 0, progress: 0, at: now };
  return { used: used - gained, progress: progress + remainder - carry * rule.window, at: now };
}

function timeToGain({ refill, window }: BucketSettings, tokens: number, progress: number): number {
  const { quotient, remainder } = mulDiv(tokens - 1, window, refill);
  return quotient + Math.ceil((remainder + window - progress) / refill);
}

function add(state: Bucket, rule: BucketSettings, now: number, amount: number): number {
  const { used: before, progress, at } = refilled(state, rule, now);
  const used = before + amount;
  if (used <= 0) {
    state.expiresAt = 0;
    return at;
  }
  const others = othersOf(state, rule);
  const own = others && refilledFrom(state, state, others, now);
  state.fastest = rule.refillVaries ? (others ?? rule).refill : 0;
  state.slowed = own && { used, progress };
  state.used = own ? Math.max(0, own.used + amount) : used;
  state.progress = state.used === 0 ? 0 : (own?.progress ?? progress);
  state.fillTime = Math.min(timeToGain(rule, used, progress), END_OF_TIME - at);
  state.expiresAt = at + state.fillTime;
  return at;
}

export const tokenBucketType = rateType<Bucket, BucketSettings>({
  lua,
  resetIgnoresCost: true,
  windowMs: ({ limit, refill, window }) => Math.ceil((limit * window) / refill),
  withLimit: withCapacity,
  blank: () => new Bucket(),
  used: (state, rule, now) => refilled(state, rule, now).used,
  waitUntil(state, rule, now, keep): number {
    const { used, progress, at } = refilled(state, rule, now);
    const wait = at - now + timeToGain(rule, used - keep, progress);
    // After a change to a slower refill, the bucket is still full when it was going to be.
    return state.expiresAt < END_OF_TIME ? Math.min(wait, state.expiresAt - now) : wait;
  },
  charge: add,
  refund: (state, rule, now, _chargedAt, amount) => add(state, rule, now, -amount),
});

/** The refill changes in proportion, or a larger bucket would allow one larger burst and nothing more. */
function withCapacity(settings: BucketSettings, limit: number): BucketSettings {
  const refill = Math.round(settings.refill * (settings.limit > 0 ? limit / settings.limit : 1));
  return { ...settings, limit, refill: Math.min(MAX_COUNT, Math.max(1, refill)) };
}

/** The options of {@link tokenBucket}. */
export interface TokenBucketOptions<Unit extends string = string> extends RateRuleOptions<Unit> {
  /** The tokens in a full bucket, which is the largest burst. `Infinity` skips the rule. */
  capacity: Dynamic<number>;
  /**
   * The tokens gained per `per`; at least 1. A higher number applies from the bucket's last charge, since the store
   * first sees it with the next call. That gains a subject one full bucket at most, and spares a customer who has
   * upgraded a wait at the old pace. If a function gives the callers of one bucket different refills, the slower ones
   * are held to theirs, and do not slow the fastest.
   */
  refill: Dynamic<number>;
  /** The time in which `refill` tokens are gained. */
  per: Dynamic<Duration>;
}

/** A bucket that starts full and gains `refill` tokens per `per`, smoothly. No fraction is ever lost. */
export function tokenBucket<Unit extends string = never>(
  options: TokenBucketOptions<Unit>,
): RateRule<NoInfer<Unit>> {
  checkRateOptions('tokenBucket()', options, ['capacity', 'refill', 'per']);
  return tokenBucketType.define(options, {
    limit: ['capacity', options.capacity, parseLimit],
    refill: ['refill', options.refill, parsePositiveCount],
    window: ['per', options.per, parseDuration],
    ...(typeof options.refill === 'function' && { refillVaries: ['refill', 1, parsePositiveCount] }),
  });
}
