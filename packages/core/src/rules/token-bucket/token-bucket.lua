-- rule.limit is the capacity, and the bucket gains rule.refill tokens per rule.window.
-- The payload describes the bucket as of `fillTime` ms before expiresAt. It holds the tokens missing from a full
-- bucket, the progress towards the next one in 1/window of a token, and fillTime. The long form adds how many of
-- the missing tokens were overdrawn, which only releases up to 0.2.0 read.
-- A call whose refill an override has slowed keeps those numbers by the rule's own refill, for others who share the
-- bucket. It adds the missing tokens and the progress by its slower one, which the next ordinary charge drops.

-- Brings `used` and `progress` from `time` to now.
#block REFILL
if now > time then
  local gained, earned = 0, (now - time) * refill
  if earned >= EXACT_PRODUCT then
    gained, earned = require('mul-div')(now - time, refill, window)
  end
  earned = earned + progress
  progress = earned % window
  used = used - gained - (earned - progress) / window
  if used <= 0 then
    used, progress = 0, 0
  end
end

#block USED
local limit, refill, window, own = rule.limit, rule.refill, rule.window, rule.own
-- The missing tokens and the progress, the time that they hold for, and the same two by the rule's own refill.
local used, progress, time, ownUsed, ownProgress = 0, 0, now, 0, 0
if expiresAt > 0 then
  local fillTime
  used, progress, fillTime = unpackStruct(size == SHORT_BUCKET_SIZE and '<I4I4I4' or '<I6I6I6', bytes, at)
  time = expiresAt - fillTime
  if own then
    do
      local used, progress, refill = used, progress, own.refill
      $REFILL
      ownUsed, ownProgress = used, progress
    end
    if size == SLOWED_BUCKET_SIZE then
      used, progress = unpackStruct('<I6I6', bytes, at + LONG_BUCKET_SIZE)
    end
  end
  $REFILL
  time = now > time and now or time
end

-- Declares `gainMs`, the time in which the bucket gains `tokens`.
#block TIME_TO_GAIN
local gainMs, missing = 0, tokens * window
if missing >= EXACT_PRODUCT then
  gainMs, missing = require('mul-div')(tokens - 1, window, refill)
  missing = missing + window
end
gainMs = gainMs + (missing - progress + (progress - missing) % refill) / refill

#block WAIT_UNTIL
local tokens = used - keep
$TIME_TO_GAIN
-- After a change to a slower refill, the bucket is still full when it was going to be.
waitMs = math.min(time - now + gainMs, expiresAt < END_OF_TIME and expiresAt - now or math.huge)

#block CHARGE
local tokens = used + amount
$TIME_TO_GAIN
local fillTime = gainMs < END_OF_TIME - time and gainMs or END_OF_TIME - time
endsAt, chargedAt, resetMs = time + fillTime, time, time - now + (window - progress + (progress - window) % refill) / refill
if own then
  local ownTokens = math.max(0, ownUsed + amount)
  local overdrawn = math.max(0, ownTokens - limit)
  segment = pack(HEADER .. 'I6I6I6I6I6I6', rule.id, generation, endsAt, SLOWED_BUCKET_SIZE, ownTokens, ownTokens > 0 and ownProgress or 0, fillTime, overdrawn, tokens, progress)
elseif tokens <= limit and tokens < SHORT_BUCKET_RANGE and progress < SHORT_BUCKET_RANGE and fillTime < SHORT_BUCKET_RANGE then
  segment = pack(HEADER .. 'I4I4I4', rule.id, generation, endsAt, SHORT_BUCKET_SIZE, tokens, progress, fillTime)
else
  segment = pack(HEADER .. 'I6I6I6I6', rule.id, generation, endsAt, LONG_BUCKET_SIZE, tokens, progress, fillTime, math.max(0, tokens - limit))
end

#block REFUND
segment, amount = '', -amount
if used + amount > 0 then
  local endsAt, resetMs
  $CHARGE
end
