-- The algorithm of every rate rule, built on the rule's meter (rule.algorithm). See meter.ts.
--
-- A meter in Lua works on its segment's bytes and keeps no state. Each function ends with the same arguments:
-- expiresAt (0 for a blank state), bytes, the payload's place and size, and the number of the rule's own key.
--   used(rule, now, ...)                                 the usage that counts now
--   waitUntil(rule, now, keep, ...)                      milliseconds until usage has fallen to `keep`
--   charge(rule, now, amount, final, generation, ...)    the new segment, its expiresAt, the time charged to, the
--       usage, and the wait until that falls by one. Unless `final`, it writes nothing and returns nil past the limit.
--   refund(rule, now, chargedAt, amount, generation, ...)  the new segment and its expiresAt ('' for no state),
--       or nil if nothing changes
local records = require('records')

local MAX_USAGE = 2 ^ 47

-- A state is those five closing arguments, then these.
local RECORD, GENERATION, USED, RESET_MS = 6, 7, 8, 9

local function charge(state, rule, now, amount, moves)
  local generation = state[GENERATION]
  local segment, expiresAt, chargedAt, used, resetMs =
    rule.algorithm.charge(rule, now, amount, true, generation, unpack(state, 1, 5))
  records.write(state[RECORD], rule.stateId, segment, expiresAt, moves)
  state[USED], state[RESET_MS] = used, resetMs
  return generation + GENERATIONS * (chargedAt - now)
end

return {
  open = function(rule, record, own)
    local generation, expiresAt, bytes, at, size = records.read(record, rule.stateId)
    return { expiresAt, bytes, at, size, own, record, generation, false, false }
  end,
  check = function(state, rule, now, cost)
    local keep = rule.limit - cost
    if keep < 0 then
      return math.huge
    elseif cost == 0 or rule.algorithm.used(rule, now, unpack(state, 1, 5)) <= keep then
      return 0
    end
    return rule.algorithm.waitUntil(rule, now, keep, unpack(state, 1, 5))
  end,
  commit = function(state, rule, now, cost)
    return charge(state, rule, now, cost, true)
  end,
  status = function(state, rule, now)
    if state[USED] then
      return rule.limit - state[USED], state[RESET_MS]
    end
    local used = math.min(rule.algorithm.used(rule, now, unpack(state, 1, 5)), rule.limit)
    return rule.limit - used, used > 0 and rule.algorithm.waitUntil(rule, now, used - 1, unpack(state, 1, 5)) or 0
  end,
  commands = {
    charge = function(state, rule, now, amount)
      local used = rule.algorithm.used(rule, now, unpack(state, 1, 5))
      return { charge(state, rule, now, math.min(amount, MAX_USAGE - used), false), now }
    end,
    refund = function(state, rule, now, receipt, decidedAt, from, to)
      local generation, chargedAt = receipt % GENERATIONS, decidedAt + math.floor(receipt / GENERATIONS)
      if state[1] > 0 and generation == state[GENERATION] then
        local segment, expiresAt = rule.algorithm.refund(rule, now, chargedAt, from - to, generation, unpack(state, 1, 5))
        if segment == '' then
          records.clear(state[RECORD], rule.stateId, generation, state[1])
        elseif segment then
          records.write(state[RECORD], rule.stateId, segment, expiresAt)
        end
      end
    end,
  },
}
