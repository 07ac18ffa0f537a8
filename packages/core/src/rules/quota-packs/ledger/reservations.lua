-- The units that calls under way hold. See reservations.ts. `state.reserved[leaseEnd][resetsAt][id]` is an amount.
-- A lease's end with nothing under it is closed to new reservations.
local reservations = {}

function reservations.reserve(state, rule, parts)
  local step = math.ceil(rule.lease / LEASE_STEPS)
  local leaseEnd = now + rule.lease - (now + rule.lease) % step
  local periods = state.reserved[leaseEnd]
  while periods and not next(periods) do
    leaseEnd = leaseEnd + 1
    periods = state.reserved[leaseEnd]
  end
  periods = periods or {}
  for at = 1, #parts do
    local part = parts[at]
    local amounts = periods[part[3]] or {}
    amounts[part[1]], periods[part[3]] = (amounts[part[1]] or 0) + part[2], amounts
  end
  -- An account with a TTL is saved whole if that has to be moved past the lease's end.
  state.reserved[leaseEnd], state.changed = periods, not state.permanent and leaseEnd > parts[1][3] or state.changed or 'reserved'
  return leaseEnd
end

-- Returns whether the account still had every part.
function reservations.release(state, leaseEnd, parts)
  local periods, foundAll = state.reserved[leaseEnd] or {}, true
  for at = 1, #parts do
    local part = parts[at]
    local id, amount, resetsAt = part[1], part[2], part[3]
    local amounts = periods[resetsAt]
    local left = (amounts and amounts[id] or 0) - amount
    if left < 0 then
      part[1], part[3], foundAll = FREE_PACK_ID, 0, false
    else
      amounts[id] = left > 0 and left or nil
      periods[resetsAt] = next(amounts) and amounts
    end
  end
  if foundAll and not next(periods) then
    state.reserved[leaseEnd] = nil
  end
  state.changed = state.changed or 'reserved'
  return foundAll
end

function reservations.partsUntil(state, time)
  local parts = {}
  for leaseEnd, periods in pairs(state.reserved) do
    for resetsAt, amounts in pairs(leaseEnd <= time and periods or {}) do
      for id, amount in pairs(amounts) do
        parts[#parts + 1] = { id, amount, resetsAt }
      end
    end
  end
  return parts
end

local function isDebt(state, part)
  return require('pack-ids').followReplacements(state, {}, part[1], part[3]) == DEBT_ID
end

function reservations.heldParts(state, repayments)
  local parts, paid = reservations.partsUntil(state, END_OF_TIME), -state.owed
  for _, part in ipairs(parts) do
    paid = paid + (isDebt(state, part) and part[2] or 0)
  end
  repayments = repayments or paid > 0 and require('ledger').repayments(state)
  while paid > 0 and repayments[1] do
    local last = table.remove(repayments)
    if not isDebt(state, last) then
      local id, amount, resetsAt = unpack(last)
      parts[#parts + 1] = resetsAt > 0 and { id, math.min(paid, amount), resetsAt } or nil
      repayments[#repayments + 1] = amount > paid and { id, amount - paid, resetsAt } or nil
      paid = paid - amount
    end
  end
  return parts
end

function reservations.sumsById(state, packs, parts)
  local ids, sums, lateSums = require('pack-ids'), {}, {}
  local byId = ids.packsById(packs)
  for _, part in ipairs(parts or reservations.partsUntil(state, END_OF_TIME)) do
    local id, resetsAt = ids.followReplacements(state, byId, part[1], part[3])
    local into = (not byId[id] or byId[id].resetsAt == resetsAt) and sums or lateSums
    into[id] = (into[id] or 0) + part[2]
  end
  return sums, lateSums
end

return reservations
