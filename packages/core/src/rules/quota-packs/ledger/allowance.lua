-- What a pack gives in each period. See allowance.ts.
local allowance = {}

function allowance.setCarried(pack, carried)
  pack.limit, pack.carried = pack.limit - (pack.carried or 0) + carried, carried
end

function allowance.carryLate(pack, units)
  if pack.rollover and pack.carried < pack.rollover then
    allowance.setCarried(pack, math.min(pack.rollover, pack.carried + units))
  end
end

function allowance.fullest(pack, left)
  return pack.limit > pack.carried and pack.limit - pack.carried + pack.rollover or math.min(pack.rollover, left)
end

function allowance.expired(state, rule, pack, time)
  if pack.startsAt > time or pack.resetsAt == 0 or math.min(pack.resetsAt, pack.expiresAt) > time then
    return 0
  end
  local carried = pack.carried or 0
  local units = pack.resetsAt > pack.startsAt and math.max(0, pack.limit - pack.used) or carried
  local from = math.max(pack.resetsAt, pack.startsAt)
  if from < pack.expiresAt then
    local nextRenewal = require('periods').nextRenewal
    local _, first = nextRenewal(state, rule, pack, math.max(from, pack.resetsAt + SHORTEST_PERIOD_MS))
    local _, last = nextRenewal(state, rule, pack, math.min(time, pack.expiresAt - 1))
    units = units + (pack.limit - carried) * math.max(0, last - first + (pack.expiresAt <= time and 1 or 0))
  end
  return units
end

return allowance
