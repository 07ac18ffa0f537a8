-- The commands behind `grant`, `revoke` and `balance`. See account-commands.ts.
local ledger, standing, ids = require('ledger'), require('standing'), require('pack-ids')

local commands = {}

local function remove(state, rule, id)
  ids.takeBack(state, rule, id)
  ids.remember(state, id)
  for at, pack in ipairs(state.packs) do
    if pack.id == id then
      return table.remove(state.packs, at)
    end
  end
end

local function usedNow(pack)
  return pack.resetsAt > now and pack.used or 0
end

-- Keeps the name of an account whose key holds only its hash.
function commands.name(state, _, _, name)
  if name ~= '' then
    call('HSET', state.key, 'name', name)
  end
end

function commands.zone(state, _, _, name, offsets)
  if state.permanent then
    call('HSET', state.key, '@' .. name, cmsgpack.pack(now, offsets))
    state.offsets, state.staleZone = nil, nil
  end
end

function commands.grant(state, rule, _, pack, extras)
  if require('eviction').refusal then
    return { require('eviction').refusal, {} }
  elseif ids.knows(state, pack.id) then
    return { KNOWN, {} }
  end
  standing.catchUp(state, rule)
  local listed = extras.replaces and ids.index(state.packs)[extras.replaces]
  local old = listed or extras.replaces and ids.setAside(state, rule, extras.replaces)
  if extras.replaces and not old then
    return { NOTHING_TO_REPLACE, {} }
  elseif old and (pack.expiresAt <= now or pack.startsAt > math.max(now + START_TOLERANCE_MS, old.startsAt)) then
    return { LEAVES_GAP, {} }
  elseif pack.expiresAt > now and not listed and #state.packs >= MAX_LIVE_PACKS then
    return { FULL, {} }
  end

  ids.remember(state, pack.id)
  commands.name(state, rule, now, extras.name)
  if extras.offsets then
    commands.zone(state, rule, now, pack.timeZone, extras.offsets)
  end
  if old and extras.keepsSchedule and old.per == pack.per then
    pack.anniversary, pack.timeZone = old.anniversary, pack.timeZone or old.timeZone
  end
  pack.resetsAt = 0
  pack.resetsAt = require('periods').endOf(state, rule, pack, old and math.max(now, math.min(pack.startsAt, now + START_TOLERANCE_MS)) or now)
  if rule.thresholds then
    require('thresholds').mark(state, rule, pack, pack.used, {})
  end
  if old then
    remove(state, rule, old.id)
    if old.resetsAt > now then
      pack.used = pack.used + old.used
      if rule.thresholds and pack.per == 'total' and pack.used >= pack.limit and pack.limit > 0 then
        pack.notified = pack.notified or 0
      end
      ids.noteHeir(state, old, pack)
    end
  end
  if pack.expiresAt > now then
    ledger.insert(state.packs, pack)
    require('pack-terms').enableFor(state, pack)
  end
  standing.catchUp(state, rule)
  local crossings = rule.thresholds and require('thresholds').cross(state, rule) or {}
  ids.setAsideSpent(state, rule)
  return { GRANTED, crossings }
end

function commands.revoke(state, rule, _, id, name)
  standing.catchUp(state, rule)
  commands.name(state, rule, now, name)
  return remove(state, rule, id) and 1 or 0
end

function commands.balance(state, rule)
  standing.catchUp(state, rule)
  local remaining, resetMs, limit = standing.status(state, rule)
  local started, periodEnds, rows = {}, {}, {}
  for _, pack in ipairs(ledger.packsOf(state, rule)) do
    if pack.startsAt <= now then
      started[#started + 1], periodEnds[#started + 1] = pack, require('periods').endOf(state, rule, pack, now)
    end
  end
  for at, pack in ipairs(require('spending').sort(started, periodEnds)) do
    rows[at] = { pack.id, pack.limit, pack.per, math.min(usedNow(pack), pack.limit), pack.startsAt, pack.expiresAt }
  end
  return { limit, remaining, resetMs, state.owed, rows }
end

return commands
