-- What a call does to an account. See quota-packs.ts.
local ledger, standing = require('ledger'), require('standing')

local function receiptFor(state, rule, parts, isReserved, wasReserved)
  local receipt = { 0, parts }
  if isReserved and parts[1] then
    receipt[1] = require('reservations').reserve(state, rule, parts)
  end
  local crossings = rule.thresholds and not isReserved and require('thresholds').takeCrossings(state, rule, wasReserved and parts)
  if state.staleZone or (crossings and crossings[1]) then
    receipt[3], receipt[4], state.staleZone = crossings or {}, state.staleZone, nil
  end
  if #state.packs > SHORT_LIST then
    require('pack-ids').archiveSpent(state, rule)
  end
  return receipt
end

local function revise(state, rule, _, leaseEnd, parts, cost, isReserved)
  if leaseEnd > 0 and leaseEnd <= now then
    parts = {}
  end
  for at = 1, #parts do
    local part = parts[at]
    cost = cost - part[2]
  end
  local onlyConfirms = cost == 0 and not isReserved and not rule.thresholds and state.owed == 0
  if not onlyConfirms then
    standing.catchUp(state, rule)
  end
  local foundAll = leaseEnd > now and require('reservations').release(state, leaseEnd, parts)
  if onlyConfirms then
    return { 0, not foundAll and parts or nil }
  end
  if cost < 0 then
    local refunds = require('refunds')
    refunds.refund(state, rule, refunds.takeLast(parts, -cost))
    standing.catchUp(state, rule)
  elseif cost > 0 then
    local spending = require('spending')
    local owed = math.min(spending.spend(state, rule, cost, parts), MAX_OWED - state.owed)
    if owed > 0 then
      spending.addPart(parts, DEBT_ID, owed, 0)
      state.owed, state.permanent, state.changed = state.owed + owed, true, true
    end
  end
  return receiptFor(state, rule, parts, isReserved, leaseEnd > now)
end

return {
  load = ledger.load,
  save = ledger.save,
  check = standing.check,
  status = standing.status,
  commit = function(state, rule, _, cost)
    local parts = {}
    require('spending').spend(state, rule, cost, parts)
    return receiptFor(state, rule, parts, rule.lease > 0)
  end,
  -- The commands that no request sends are built only when one is needed.
  commands = setmetatable({ revise = revise }, {
    __index = function(_, name)
      return require('account-commands')[name] or require('backup-commands')[name]
    end,
  }),
}
