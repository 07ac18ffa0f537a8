-- Payload: the usage of the window that ends at expiresAt.
local SEGMENT, SIZE = HEADER .. 'I6', 6

return {
  used = function(_, _, expiresAt, bytes, at)
    return expiresAt > 0 and unpackStruct('<I6', bytes, at) or 0
  end,
  waitUntil = function(_, now, _, expiresAt)
    return expiresAt - now
  end,
  charge = function(rule, now, amount, final, generation, expiresAt, bytes, at)
    local used, window = amount, rule.window
    if expiresAt > 0 then
      used = used + unpackStruct('<I6', bytes, at)
    else
      expiresAt = (rule.aligned == 1 and now - now % window or now) + window
    end
    if final or used <= rule.limit then
      local segment, start = pack(SEGMENT, rule.stateId, generation, expiresAt, SIZE, used), expiresAt - window
      return segment, expiresAt, start > now and start or now, used, expiresAt - now
    end
  end,
  refund = function(rule, _, chargedAt, amount, generation, expiresAt, bytes, at)
    if chargedAt >= expiresAt - rule.window then
      local used = math.max(0, unpackStruct('<I6', bytes, at) - amount)
      return pack(SEGMENT, rule.stateId, generation, expiresAt, SIZE, used), expiresAt
    end
  end,
}
