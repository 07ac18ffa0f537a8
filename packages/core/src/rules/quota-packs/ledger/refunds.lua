-- Gives units back to where they came from. See refunds.ts.
local ledger = require('ledger')

local refunds = {}

function refunds.takeLast(parts, amount)
  local taken = {}
  while amount > 0 and parts[1] do
    local part = parts[#parts]
    local back = math.min(amount, part[2])
    taken[#taken + 1], part[2], amount = { part[1], back, part[3] }, part[2] - back, amount - back
    if part[2] == 0 then
      parts[#parts] = nil
    end
  end
  return taken
end

function refunds.refund(state, rule, parts)
  local debt, reclaimed, byId = 0, 0, {}
  for _, part in ipairs(parts) do
    debt = debt + (part[1] == DEBT_ID and part[2] or 0)
  end
  local repayments = debt > state.owed and ledger.repayments(state)
  if repayments and repayments[1] then
    for _, part in ipairs(refunds.takeLast(repayments, debt - state.owed)) do
      parts[#parts + 1] = part
    end
    call('HSET', state.key, 'repaid', cmsgpack.pack(repayments))
  end
  state.owed, state.changed = math.max(0, state.owed - debt), true
  for _, pack in ipairs(ledger.packsWithFree(state, rule)) do
    byId[pack.id] = pack
  end
  for _, part in ipairs(parts) do
    local id, amount, resetsAt = unpack(part)
    if resetsAt > 0 and not byId[id] then
      local ids = require('pack-ids')
      id, resetsAt = ids.followReplacements(state, byId, id, resetsAt)
      reclaimed = reclaimed + (id == DEBT_ID and amount or 0)
      byId[id] = byId[id] or ids.unarchive(state, id)
    end
    local pack = resetsAt > 0 and byId[id]
    local isOwnPeriod = pack and pack.resetsAt == resetsAt
    if isOwnPeriod then
      pack.used = math.max(0, pack.used - amount)
    elseif resetsAt > 0 then
      if pack and pack.rollover and resetsAt < pack.resetsAt then
        require('allowance').carryLate(pack, amount)
      end
      if rule.thresholds then
        require('closed-periods').refund(state, id, amount, resetsAt)
      end
    end
    if resetsAt > 0 and (resetsAt <= now or not isOwnPeriod) then
      require('statements').refund(state, rule, id, resetsAt, amount)
    end
  end
  if reclaimed > 0 then
    refunds.refund(state, rule, { { DEBT_ID, reclaimed, 0 } })
  end
end

return refunds
