-- Stored: the usage of the window that ends at expiresAt.
local pack, unpack = struct.pack, struct.unpack

return require('meter')({
  blank = function(state)
    state.used = 0
  end,
  decode = function(state, bytes, at)
    state.used = unpack('<I6', bytes, at)
  end,
  encode = function(state)
    return pack('<I6', state.used)
  end,

  used = function(state)
    return state.used
  end,
  waitUntil = function(state, _, now)
    return state.expiresAt - now
  end,
  charge = function(state, rule, now, amount)
    local window = rule.window
    if state.expiresAt == 0 then
      state.expiresAt = (rule.aligned == 1 and now - now % window or now) + window
    end
    state.used = state.used + amount
    local start = state.expiresAt - window
    return start > now and start or now
  end,
  refund = function(state, rule, _, chargedAt, amount)
    if chargedAt >= state.expiresAt - rule.window then
      state.used = math.max(0, state.used - amount)
    end
  end,
})
