-- What a call does to an account. See quota-packs.ts.
local ledger, standing = require('ledger'), require('standing')

local function receiptFor(state, rule, parts, isReserved, wasReserved)
  local receipt = { 0, parts }
  if isReserved and parts[1] then
    receipt[1] = require('reservations').reserve(state, rule, parts)
  end
  local crossings = rule.thresholds and not isReserved and require('thresholds').takeCrossings(state, rule, wasReserved and parts)
  if state.staleZone or (crossings and crossings[1]) then
    receipt[3], receipt[4], receipt[5], receipt[6], state.staleZone = NO_DAY, 0, crossings or {}, state.staleZone, nil
  end
  if #state.packs > SHORT_LIST then
    require('pack-ids').archiveSpent(state, rule)
  end
  return receipt, parts
end

local function take(state, rule, _, parts, cost, isReserved)
  require('spending').spend(state, rule, cost, parts)
  return receiptFor(state, rule, parts, isReserved)
end

-- Returns the receipt, and the parts whether or not that has them.
local function setCost(state, rule, leaseEnd, parts, cost, isReserved)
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
    for _, pack in ipairs(state.packs) do
      if pack.resetsAt <= now and pack.used > 0 then
        require('statements').close(state, rule, pack)
      end
    end
  end
  local foundAll = leaseEnd > now and require('reservations').release(state, leaseEnd, parts)
  if onlyConfirms then
    return { 0, not foundAll and parts or nil }, parts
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
      if not state.permanent then
        ledger.saveFirstOwedAt(state, now)
      end
      state.owed, state.permanent, state.changed = state.owed + owed, true, true
    end
  end
  return receiptFor(state, rule, parts, isReserved, leaseEnd > now)
end

local function charge(change, state, rule, leaseEnd, parts, cost, isReserved, tag)
  if (tag and tag[1] ~= '') or (not isReserved and (tag or rule.history)) then
    return require('charges').charge(change, state, rule, leaseEnd, parts, cost, isReserved, tag)
  end
  return (change(state, rule, leaseEnd, parts, cost, isReserved))
end

local commands = {}

function commands.revise(state, rule, _, ...)
  return charge(setCost, state, rule, ...)
end

return {
  load = ledger.load,
  save = ledger.save,
  status = standing.status,
  check = function(state, rule, _, cost)
    local waitMs, tag = standing.check(state, rule, now, cost), rule.details
    return tag and tag[1] ~= '' and require('charges').isDuplicate(state, rule, tag) and DUPLICATE or waitMs
  end,
  commit = function(state, rule, _, cost)
    return charge(take, state, rule, 0, {}, cost, rule.lease > 0, rule.details)
  end,
  -- The commands that no request sends are built only when one is needed.
  commands = setmetatable(commands, {
    __index = function(_, name)
      if name == 'adjust' then
        return function(state, rule, _, id, cost)
          return require('charges').adjust(setCost, state, rule, id, cost)
        end
      end
      return require('account-commands')[name] or require('backup-commands')[name] or require('book-commands')[name]
    end,
  }),
}
