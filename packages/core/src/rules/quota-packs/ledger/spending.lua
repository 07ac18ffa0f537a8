-- How a cost is spread over an account's packs. See spending.ts.
local ledger = require('ledger')

local spending = {}

function spending.addPart(parts, id, amount, resetsAt)
  local last = parts[#parts]
  if last and last[1] == id and last[3] == resetsAt then
    last[2] = last[2] + amount
  else
    parts[#parts + 1] = { id, amount, resetsAt }
  end
end

-- Sorts packs that are in the ledger's order. `periodEnds` has the end of each one's present period.
function spending.sort(packs, periodEnds)
  local places, lostAt = {}, {}
  for at, pack in ipairs(packs) do
    places[pack], lostAt[pack] = at, math.min(periodEnds and periodEnds[pack] or pack.resetsAt, pack.expiresAt)
  end
  table.sort(packs, function(a, b)
    if a.priority ~= b.priority then
      return a.priority < b.priority
    end
    return lostAt[a] < lostAt[b] or (lostAt[a] == lostAt[b] and places[a] < places[b])
  end)
  work = work + 3 * #packs
  return packs
end

local function take(state, rule, pack, amount, parts)
  pack.used, state.changed = pack.used + amount, true
  spending.addPart(parts, pack.id, amount, pack.resetsAt)
  if rule.thresholds and pack.per == 'total' and pack.used >= pack.limit and not pack.notified then
    pack.notified, state.hasTerms = 0, state.hasTerms or pack.id ~= FREE_PACK_ID
  end
end

function spending.renew(state, rule, pack, paid)
  if pack.used > 0 and pack.id ~= FREE_PACK_ID then
    require('statements').close(state, rule, pack)
  end
  if rule.thresholds and next(state.reserved) then
    require('closed-periods').close(state, pack)
  end
  if pack.rollover then
    local allowance = require('allowance')
    allowance.setCarried(pack, math.min(pack.rollover, allowance.expired(state, rule, pack, now) - (paid or 0)))
  end
  pack.resetsAt = require('periods').endOf(state, rule, pack, now)
  pack.used, pack.notified, state.changed = 0, nil, true
end

function spending.renewDue(state, rule)
  for _, pack in ipairs(ledger.packsWithFree(state, rule)) do
    if pack.startsAt <= now and pack.resetsAt <= now then
      spending.renew(state, rule, pack)
    end
  end
end

function spending.spend(state, rule, cost, parts)
  local packs, first, firstLostAt = ledger.packsWithFree(state, rule), nil, nil
  for at = 1, #packs do
    local pack = packs[at]
    if pack.startsAt <= now then
      if pack.resetsAt <= now then
        spending.renew(state, rule, pack)
      end
      if pack.used < pack.limit then
        local lostAt = pack.resetsAt < pack.expiresAt and pack.resetsAt or pack.expiresAt
        if not first or pack.priority < first.priority or (pack.priority == first.priority and lostAt < firstLostAt) then
          first, firstLostAt = pack, lostAt
        end
      end
    end
  end
  -- Most costs fit into the first pack, which spares the sorting.
  if first and first.limit - first.used >= cost and cost > 0 then
    take(state, rule, first, cost, parts)
    return 0
  end
  local usable = {}
  for _, pack in ipairs(packs) do
    usable[#usable + 1] = pack.startsAt <= now and pack.used < pack.limit and pack or nil
  end
  for _, pack in ipairs(spending.sort(usable)) do
    local amount = math.min(cost, pack.limit - pack.used)
    if amount > 0 then
      take(state, rule, pack, amount, parts)
      cost = cost - amount
    end
  end
  return cost
end

return spending
