-- Payload: the usage of the window that starts two windows before expiresAt, and of the one before it.
local SEGMENT, SIZE = HEADER .. 'I6I6', 12
local mulDiv = require('mul-div')

-- The usage that counts now, then the start of the present window, its usage and that of the one before.
local function view(window, now, expiresAt, bytes, at)
  if expiresAt == 0 then
    return 0, now - now % window, 0, 0
  end
  local start, current, previous = expiresAt - 2 * window, unpackStruct('<I6I6', bytes, at)
  if now >= start + window then
    start, current, previous = start + window, 0, current
  end
  if previous == 0 or now <= start then
    return current + previous, start, current, previous
  end
  local share, remainder = mulDiv(previous, start + window - now, window)
  return current + share + (remainder > 0 and 1 or 0), start, current, previous
end

local function timeOfFall(window, keep, start, current, previous)
  if current <= keep then
    return start + window - mulDiv(keep - current, window, previous)
  end
  return start + 2 * window - mulDiv(keep, window, current)
end

return {
  used = function(rule, now, ...)
    return (view(rule.window, now, ...))
  end,
  waitUntil = function(rule, now, keep, ...)
    return timeOfFall(rule.window, keep, select(2, view(rule.window, now, ...))) - now
  end,
  charge = function(rule, now, amount, final, generation, expiresAt, bytes, at)
    local window = rule.window
    local used, start, current, previous = view(window, now, expiresAt, bytes, at)
    used, current, expiresAt = used + amount, current + amount, start + 2 * window
    if final or used <= rule.limit then
      local segment = pack(SEGMENT, rule.stateId, generation, expiresAt, SIZE, current, previous)
      local resetMs = timeOfFall(window, used - 1, start, current, previous) - now
      return segment, expiresAt, start > now and start or now, used, resetMs
    end
  end,
  refund = function(rule, _, chargedAt, amount, generation, expiresAt, bytes, at)
    local start, current, previous = expiresAt - 2 * rule.window, unpackStruct('<I6I6', bytes, at)
    if chargedAt >= start then
      current = math.max(0, current - amount)
    elseif chargedAt >= start - rule.window then
      previous = math.max(0, previous - amount)
    end
    return pack(SEGMENT, rule.stateId, generation, expiresAt, SIZE, current, previous), expiresAt
  end,
}
