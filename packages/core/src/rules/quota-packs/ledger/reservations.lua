-- The units that calls under way hold. See reservations.ts. `state.reserved[leaseEnd][resetsAt][id]` is an amount.
local reservations = {}

function reservations.reserve(state, rule, parts)
  local step = math.ceil(rule.lease / LEASE_STEPS)
  local leaseEnd = now + rule.lease - (now + rule.lease) % step
  local periods = state.reserved[leaseEnd] or {}
  for at = 1, #parts do
    local part = parts[at]
    local amounts = periods[part[3]] or {}
    amounts[part[1]], periods[part[3]] = (amounts[part[1]] or 0) + part[2], amounts
  end
  state.reserved[leaseEnd], state.changed = periods, state.changed or 'reserved'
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
  state.reserved[leaseEnd], state.changed = next(periods) and periods, state.changed or 'reserved'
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

return reservations
