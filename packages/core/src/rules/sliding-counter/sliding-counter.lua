-- Stored: the usage of the window that starts two windows before expiresAt, and of the one before it.
local pack, unpack = struct.pack, struct.unpack
local mulDiv = require('mul-div')

-- The start of the present window, its usage and that of the one before.
local function view(state, window, now)
  if state.expiresAt == 0 then
    return now - now % window, 0, 0
  end
  local start = state.expiresAt - 2 * window
  if now < start + window then
    return start, state.used, state.previous
  end
  return start + window, 0, state.used
end

return require('meter')({
  blank = function(state)
    state.used, state.previous = 0, 0
  end,
  decode = function(state, bytes, at)
    state.used, state.previous = unpack('<I6I6', bytes, at)
  end,
  encode = function(state)
    return pack('<I6I6', state.used, state.previous)
  end,

  used = function(state, rule, now)
    local window = rule.window
    local start, used, previous = view(state, window, now)
    if previous == 0 or now <= start then
      return used + previous
    end
    local share, remainder = mulDiv(previous, start + window - now, window)
    return used + share + (remainder > 0 and 1 or 0)
  end,
  waitUntil = function(state, rule, now, keep)
    local window = rule.window
    local start, used, previous = view(state, window, now)
    if used <= keep then
      return start + window - mulDiv(keep - used, window, previous) - now
    end
    return start + 2 * window - mulDiv(keep, window, used) - now
  end,
  charge = function(state, rule, now, amount)
    local start, used, previous = view(state, rule.window, now)
    state.used, state.previous, state.expiresAt = used + amount, previous, start + 2 * rule.window
    return start > now and start or now
  end,
  refund = function(state, rule, _, chargedAt, amount)
    local start = state.expiresAt - 2 * rule.window
    if chargedAt >= start then
      state.used = math.max(0, state.used - amount)
    elseif chargedAt >= start - rule.window then
      state.previous = math.max(0, state.previous - amount)
    end
  end,
})
