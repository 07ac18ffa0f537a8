-- Payload, as of `fillTime` ms before expiresAt: the tokens missing from a full bucket, the progress towards the
-- next one in 1/window of a token, fillTime and, in the long form, how many of the missing tokens were overdrawn.
-- rule.limit is the capacity, and the bucket gains rule.refill tokens per rule.window.
local SHORT_SEGMENT, SHORT_SIZE, SHORT_RANGE = HEADER .. 'I4I4I4', 12, 2 ^ 32
local LONG_SIZE = 24
local EXACT = 2 ^ 52 -- below this, plain arithmetic is exact and spares a call to mulDiv

-- The missing tokens and the progress now, and the time that they hold for.
local function refilled(rule, now, expiresAt, bytes, at, size)
  if expiresAt == 0 then
    return 0, 0, now
  end
  local used, progress, fillTime, overdrawn = unpackStruct(size == SHORT_SIZE and '<I4I4I4' or '<I6I6I6I6', bytes, at)
  local most, updatedAt, window = size == SHORT_SIZE and rule.limit or rule.limit + overdrawn, expiresAt - fillTime, rule.window
  if used > most then
    used, progress = most, 0
  end
  if now <= updatedAt then
    return used, progress, updatedAt
  end
  local gained, earned = 0, (now - updatedAt) * rule.refill
  if earned >= EXACT then
    gained, earned = require('mul-div')(now - updatedAt, rule.refill, window)
  end
  earned = earned + progress
  progress = earned % window
  gained = gained + (earned - progress) / window
  if gained >= used then
    return 0, 0, now
  end
  return used - gained, progress, now
end

local function timeToGain(rule, tokens, progress)
  local refill, time, missing = rule.refill, 0, tokens * rule.window
  if missing >= EXACT then
    time, missing = require('mul-div')(tokens - 1, rule.window, refill)
    missing = missing + rule.window
  end
  missing = missing - progress
  return time + (missing + -missing % refill) / refill
end

local function charge(rule, now, amount, final, generation, expiresAt, bytes, at, size)
  local used, progress, time = refilled(rule, now, expiresAt, bytes, at, size)
  used = used + amount
  local overdrawn = used - rule.limit
  if used <= 0 then
    return ''
  elseif overdrawn > 0 and not final then
    return nil
  end
  local fillTime, segment = timeToGain(rule, used, progress), nil
  if fillTime > END_OF_TIME - time then
    fillTime = END_OF_TIME - time
  end
  expiresAt = time + fillTime
  if overdrawn <= 0 and used < SHORT_RANGE and progress < SHORT_RANGE and fillTime < SHORT_RANGE then
    segment = pack(SHORT_SEGMENT, rule.stateId, generation, expiresAt, SHORT_SIZE, used, progress, fillTime)
  else
    segment = pack(HEADER .. 'I6I6I6I6', rule.stateId, generation, expiresAt, LONG_SIZE, used, progress, fillTime, math.max(0, overdrawn))
  end
  return segment, expiresAt, time, used, time - now + timeToGain(rule, 1, progress)
end

return {
  used = refilled,
  waitUntil = function(rule, now, keep, expiresAt, ...)
    local used, progress, time = refilled(rule, now, expiresAt, ...)
    local wait = time - now + timeToGain(rule, used - keep, progress)
    -- After a change to a slower refill, the bucket is still full when it was going to be.
    return expiresAt < END_OF_TIME and math.min(wait, expiresAt - now) or wait
  end,
  charge = charge,
  refund = function(rule, now, _, amount, ...)
    return charge(rule, now, -amount, true, ...)
  end,
}
