-- rule.limit is the capacity, and the bucket gains rule.refill tokens per rule.window.
-- The payload describes the bucket as of `fillTime` ms before expiresAt. It holds the tokens missing from a full
-- bucket, the progress towards the next one in 1/window of a token, and fillTime. The long form adds how many of
-- the missing tokens were overdrawn.
#block USED
local limit, refill, window = rule.limit, rule.refill, rule.window
-- The missing tokens and the progress, and the time that they hold for.
local used, progress, time = 0, 0, now
if expiresAt > 0 then
  local fillTime, overdrawn
  used, progress, fillTime, overdrawn = unpackStruct(size == SHORT_BUCKET_SIZE and '<I4I4I4' or '<I6I6I6I6', bytes, at)
  local most = size == SHORT_BUCKET_SIZE and limit or limit + overdrawn
  if used > most then
    used, progress = most, 0
  end
  time = expiresAt - fillTime
  if now > time then
    local gained, earned = 0, (now - time) * refill
    if earned >= EXACT_PRODUCT then
      gained, earned = require('mul-div')(now - time, refill, window)
    end
    earned = earned + progress
    progress, time = earned % window, now
    used = used - gained - (earned - progress) / window
    if used <= 0 then
      used, progress = 0, 0
    end
  end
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
if tokens <= limit and tokens < SHORT_BUCKET_RANGE and progress < SHORT_BUCKET_RANGE and fillTime < SHORT_BUCKET_RANGE then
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
