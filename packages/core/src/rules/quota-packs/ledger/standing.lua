-- Brings an account up to the present, and works out its balance and waits. See standing.ts.
local ledger = require('ledger')

local standing = {}

local function advance(state, rule)
  local ended, lapsed, outlastsPeriod
  for leaseEnd, periods in pairs(state.reserved) do
    if leaseEnd <= now then
      lapsed = lapsed or require('reservations').partsUntil(state, now)
      state.reserved[leaseEnd] = nil
    elseif rule.thresholds then
      for resetsAt in next, periods do
        outlastsPeriod = outlastsPeriod or resetsAt <= now
      end
    end
  end
  if lapsed then
    require('refunds').refund(state, rule, lapsed)
  end
  if state.packs[1] and state.packs[1].expiresAt <= now then
    local packs = state.packs
    ended, state.packs, state.changed = {}, {}, true
    for _, pack in ipairs(packs) do
      table.insert(pack.expiresAt <= now and ended or state.packs, pack)
    end
    for _, pack in ipairs(rule.thresholds and next(state.reserved) and ended or {}) do
      require('closed-periods').close(state, pack)
    end
  end
  if state.owed > 0 then
    require('debt')(state, rule, ended)
  elseif state.hasRollover or outlastsPeriod then
    require('spending').renewDue(state, rule)
  end
  for at = 1, ended and #ended or 0 do
    require('statements').close(state, rule, ended[at])
  end
end

function standing.catchUp(state, rule)
  if not state.packs then
    local packs, terms = ledger.decode(state), state.stored[4]
    if terms and not require('pack-terms').decode(state, packs, terms) then
      require('migration')(state, rule, packs, terms)
    end
    if state.stored[7] then
      require('rollover').decode(state, rule, packs, state.stored[7])
    end
    state.packs = packs
  end
  if state.owed > 0 and next(state.reserved) then
    require('lapses')(state, rule, advance)
  end
  advance(state, rule)
end

-- The twin is a method of `Ledger`.
function standing.keep(state, rule, time)
  if not state.permanent and time > ledger.keptUntil(state) then
    if not state.packs then
      standing.catchUp(state, rule)
    end
    state.keptUntil, state.changed = time, true
  end
end

function standing.status(state, rule)
  local packs, limit, remaining, nextRise = ledger.packsWithFree(state, rule), 0, 0, END_OF_TIME
  for at = 1, #packs do
    local pack = packs[at]
    local used = pack.resetsAt > now and (pack.used < pack.limit and pack.used or pack.limit) or 0
    if pack.startsAt <= now then
      limit, remaining = limit + pack.limit, remaining + pack.limit - used
    elseif pack.startsAt < nextRise and (pack.limit > used or (pack.limit > 0 and pack.resetsAt <= pack.startsAt)) then
      nextRise = pack.startsAt
    end
    if used > 0 and pack.resetsAt < nextRise and pack.resetsAt < pack.expiresAt and pack.resetsAt > pack.startsAt then
      nextRise = pack.resetsAt
    end
  end
  if limit >= NO_CEILING then
    return ENDLESS_COUNT, 0, ENDLESS_COUNT
  elseif nextRise == END_OF_TIME and not state.hasRollover then
    return remaining, 0, limit
  end
  -- The balance next rises at the earliest start or reset, unless a pack expires at that very time or has a rollover.
  local needsTimeline = state.hasRollover
  for _, pack in ipairs(packs) do
    needsTimeline = needsTimeline or pack.expiresAt == nextRise
  end
  if not needsTimeline then
    return remaining, nextRise - now, limit
  end
  local times, changes = require('timeline')(packs)
  for _, time in ipairs(times) do
    if changes[time] > 0 then
      return remaining, time - now, limit
    end
  end
  return remaining, 0, limit
end

function standing.check(state, rule, _, cost)
  standing.catchUp(state, rule)
  local packs, remaining = ledger.packsWithFree(state, rule), 0
  for at = 1, #packs do
    local pack = packs[at]
    if pack.startsAt <= now and (pack.resetsAt <= now or pack.used < pack.limit) then
      remaining = remaining + pack.limit - (pack.resetsAt > now and pack.used or 0)
    end
  end
  if remaining >= cost then
    return 0
  elseif state.owed > 0 then
    local _, resetMs = standing.status(state, rule)
    return resetMs > 0 and resetMs or math.huge
  end
  local times, changes = require('timeline')(packs)
  for _, time in ipairs(times) do
    remaining = remaining + changes[time]
    if remaining >= cost then
      return time - now
    end
  end
  return math.huge
end

return standing
