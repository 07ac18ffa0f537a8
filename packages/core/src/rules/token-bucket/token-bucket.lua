-- rule.limit is the capacity, and the bucket gains rule.refill tokens per rule.window.
-- The payload describes the bucket as of `fillTime` ms before expiresAt. It holds the tokens missing from a full
-- bucket, the progress towards the next one in 1/window of a token, and fillTime. The long form adds how many of
-- the missing tokens were overdrawn, which only releases up to 0.2.0 read.
-- A call whose refill an override has slowed keeps those numbers by the rule's own refill, for others who share the
-- bucket. It adds the missing tokens and the progress by its slower one, which the next ordinary charge drops.
-- Where the refill is a function, the payload has all that and then the fastest refill that has been charged since the
-- bucket was full. A call with a slower one is treated as slowed.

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
local limit, refill, window, ownRefill = rule.limit, rule.refill, rule.window, rule.own
ownRefill = ownRefill and ownRefill.refill
-- The missing tokens and the progress, the time that they hold for, and the same two by the refill that others have.
local used, progress, time, ownUsed, ownProgress = 0, 0, now, 0, 0
if expiresAt > 0 then
  local fillTime
  used, progress, fillTime = unpackStruct(size == SHORT_BUCKET_SIZE and '<I4I4I4' or '<I6I6I6', bytes, at)
  time = expiresAt - fillTime
  if size == VARYING_BUCKET_SIZE and rule.refillVaries then
    local fastest = unpackStruct('<I6', bytes, at + SLOWED_BUCKET_SIZE)
    ownRefill = fastest > (ownRefill or refill) and fastest or ownRefill
  end
  if ownRefill then
    do
      local used, progress, refill = used, progress, ownRefill
      $REFILL
      ownUsed, ownProgress = used, progress
    end
    if size >= SLOWED_BUCKET_SIZE then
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
if ownRefill or rule.refillVaries then
  local ownTokens = math.max(0, (ownRefill and ownUsed or used) + amount)
  local keptProgress = ownTokens == 0 and 0 or ownRefill and ownProgress or progress
  segment = pack(HEADER .. 'I6I6I6I6I6I6', rule.id, generation, endsAt, rule.refillVaries and VARYING_BUCKET_SIZE or SLOWED_BUCKET_SIZE, ownTokens, keptProgress, fillTime, math.max(0, ownTokens - limit), tokens, progress)
  if rule.refillVaries then
    segment = segment .. pack('<I6', ownRefill or refill)
  end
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
