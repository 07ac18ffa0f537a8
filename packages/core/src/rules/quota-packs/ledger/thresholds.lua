-- Finds the thresholds that final charges have reached. See thresholds.ts.
local ledger = require('ledger')

local thresholds = {}

function thresholds.markReached(state, rule, pack, used, crossings)
  for _, threshold in ipairs(rule.thresholds) do
    if threshold > (pack.notified or 0) and pack.limit > 0 and pack.limit < NO_CEILING and used / pack.limit >= threshold / THRESHOLD_SCALE then
      crossings[#crossings + 1] = { pack.id, threshold }
      pack.notified, state.changed = threshold, true
      if pack.id ~= FREE_PACK_ID then
        require('pack-terms').enableFor(state, pack)
      end
    end
  end
end

function thresholds.takeCrossings(state, rule, confirmed)
  local packs, crossings, reserved, unmatched = ledger.packsWithFree(state, rule), {}, nil, confirmed and #confirmed or 0
  for _, pack in ipairs(packs) do
    for at = 1, confirmed and #confirmed or 0 do
      unmatched = unmatched - (confirmed[at][1] == pack.id and confirmed[at][3] == pack.resetsAt and 1 or 0)
    end
    local at = 1
    while rule.thresholds[at] and rule.thresholds[at] <= (pack.notified or 0) do
      at = at + 1
    end
    local isDue = rule.thresholds[at] and pack.used / pack.limit >= rule.thresholds[at] / THRESHOLD_SCALE
    local canAnnounce = pack.notified or pack.per ~= 'total' or pack.used < pack.limit
    if isDue and canAnnounce and pack.startsAt <= now and pack.resetsAt > now then
      reserved = reserved or require('reservations').sumsById(state, packs)
      if reserved[DEBT_ID] then
        break
      end
      thresholds.markReached(state, rule, pack, pack.used - (reserved[pack.id] or 0), crossings)
    end
  end
  if unmatched > 0 then
    require('closed-periods').confirm(state, confirmed, function(period, used)
      thresholds.markReached(state, rule, period, used, crossings)
    end)
  end
  return crossings
end

return thresholds
