-- Stored, as of `fillTime` ms before expiresAt: the tokens missing from a full bucket, the progress towards the
-- next one in 1/window of a token, and how many of the missing tokens were overdrawn.
-- rule.limit is the capacity, and the bucket gains rule.refill tokens per rule.window.
local pack, unpack = struct.pack, struct.unpack
local mulDiv = require('mul-div')

local END_OF_TIME = 2 ^ 48 - 1
local SHORT, SHORT_SIZE, SHORT_RANGE = '<I4I4I4', 12, 2 ^ 32
local LONG = '<I6I6I6I6'

-- The missing tokens and the progress now, and the time that they hold for.
local function refilled(state, rule, now)
  local used, progress, updatedAt = state.used, state.progress, state.expiresAt - state.fillTime
  if used == 0 then
    return 0, 0, now
  elseif used > rule.limit + state.overdrawn then
    used, progress = rule.limit + state.overdrawn, 0
  end
  if now <= updatedAt then
    return used, progress, updatedAt
  end
  local gained, remainder = mulDiv(now - updatedAt, rule.refill, rule.window)
  progress = progress + remainder
  if progress >= rule.window then
    gained, progress = gained + 1, progress - rule.window
  end
  if gained >= used then
    return 0, 0, now
  end
  return used - gained, progress, now
end

local function timeToGain(rule, tokens, progress)
  local refill = rule.refill
  local time, remainder = mulDiv(tokens - 1, rule.window, refill)
  remainder = remainder + rule.window - progress + refill - 1
  return time + (remainder - remainder % refill) / refill
end

local function add(state, rule, now, amount)
  local used, progress, at = refilled(state, rule, now)
  used = used + amount
  if used <= 0 then
    state.expiresAt = 0
    return at
  end
  local expiresAt = at + timeToGain(rule, used, progress)
  if expiresAt > END_OF_TIME then
    expiresAt = END_OF_TIME
  end
  state.used, state.progress, state.overdrawn = used, progress, used > rule.limit and used - rule.limit or 0
  state.fillTime, state.expiresAt = expiresAt - at, expiresAt
  return at
end

return require('meter')({
  blank = function(state)
    state.used, state.progress, state.fillTime, state.overdrawn = 0, 0, 0, 0
  end,
  decode = function(state, bytes, at, size)
    if size == SHORT_SIZE then
      state.overdrawn, state.used, state.progress, state.fillTime = 0, unpack(SHORT, bytes, at)
    else
      state.used, state.progress, state.fillTime, state.overdrawn = unpack(LONG, bytes, at)
    end
  end,
  encode = function(state)
    local used, progress, fillTime = state.used, state.progress, state.fillTime
    if state.overdrawn == 0 and used < SHORT_RANGE and progress < SHORT_RANGE and fillTime < SHORT_RANGE then
      return pack(SHORT, used, progress, fillTime)
    end
    return pack(LONG, used, progress, fillTime, state.overdrawn)
  end,

  used = refilled,
  waitUntil = function(state, rule, now, keep)
    local used, progress, at = refilled(state, rule, now)
    local wait = at - now + timeToGain(rule, used - keep, progress)
    -- After a change to a slower refill, the bucket is still full when it was going to be.
    if state.expiresAt < END_OF_TIME and wait > state.expiresAt - now then
      return state.expiresAt - now
    end
    return wait
  end,
  charge = add,
  refund = function(state, rule, now, _, amount)
    add(state, rule, now, -amount)
  end,
})
