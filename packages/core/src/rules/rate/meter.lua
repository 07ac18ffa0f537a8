-- Turns a meter, which only knows how usage rises and falls, into a rate algorithm. See meter.ts.
local GENERATIONS = 65536
local MAX_USAGE = 2 ^ 47

return function(meter)
  local usedAt, waitUntil, charge = meter.used, meter.waitUntil, meter.charge

  function meter.check(state, rule, now, cost)
    local keep = rule.limit - cost
    if keep < 0 then
      return math.huge
    elseif cost == 0 or usedAt(state, rule, now) <= keep then
      return 0
    end
    return waitUntil(state, rule, now, keep)
  end

  local function commit(state, rule, now, cost)
    return state.generation + GENERATIONS * (charge(state, rule, now, cost) - now)
  end
  meter.commit = commit

  function meter.status(state, rule, now)
    local used, limit = usedAt(state, rule, now), rule.limit
    if used > limit then
      used = limit
    end
    if used == 0 then
      return limit, 0
    end
    return limit - used, waitUntil(state, rule, now, used - 1)
  end

  meter.commands = {
    charge = function(state, rule, now, amount)
      local cost = math.min(amount, MAX_USAGE - usedAt(state, rule, now))
      return { commit(state, rule, now, cost), now }
    end,
    refund = function(state, rule, now, receipt, decidedAt, from, to)
      if state.expiresAt > now and receipt % GENERATIONS == state.generation then
        meter.refund(state, rule, now, decidedAt + math.floor(receipt / GENERATIONS), from - to)
      end
    end,
  }

  return meter
end
