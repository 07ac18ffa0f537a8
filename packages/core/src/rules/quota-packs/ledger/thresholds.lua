-- Finds the thresholds that final charges have reached. See thresholds.ts.
local ledger = require('ledger')

local thresholds = {}

function thresholds.reservedById(state, packs)
  local ids, amounts = require('pack-ids'), {}
  local byId = ids.packsById(packs)
  for _, part in ipairs(require('reservations').partsUntil(state, END_OF_TIME)) do
    local id, resetsAt = ids.followReplacements(state, byId, part[1], part[3])
    if not byId[id] or byId[id].resetsAt == resetsAt then
      amounts[id] = (amounts[id] or 0) + part[2]
    end
  end
  return amounts
end

function thresholds.markReached(state, rule, pack, used, crossings)
  for _, threshold in ipairs(rule.thresholds) do
    if threshold > (pack.notified or 0) and pack.limit > 0 and used / pack.limit >= threshold / THRESHOLD_SCALE then
      crossings[#crossings + 1] = { pack.id, threshold }
      pack.notified, state.changed = threshold, true
      if pack.id ~= FREE_PACK_ID then
        require('pack-terms').enableFor(state, pack)
      end
    end
  end
end

function thresholds.takeCrossings(state, rule)
  local packs, crossings, reserved = ledger.packsWithFree(state, rule), {}, nil
  for _, pack in ipairs(packs) do
    local at = 1
    while rule.thresholds[at] and rule.thresholds[at] <= (pack.notified or 0) do
      at = at + 1
    end
    local isDue = rule.thresholds[at] and pack.used / pack.limit >= rule.thresholds[at] / THRESHOLD_SCALE
    local canAnnounce = pack.notified or pack.per ~= 'total' or pack.used < pack.limit
    if isDue and canAnnounce and pack.startsAt <= now and pack.resetsAt > now then
      reserved = reserved or thresholds.reservedById(state, packs)
      if reserved[DEBT_ID] then
        break
      end
      thresholds.markReached(state, rule, pack, pack.used - (reserved[pack.id] or 0), crossings)
    end
  end
  return crossings
end

return thresholds
