-- The commands behind `grant`, `revoke` and `balance`. See account-commands.ts.
local ledger, standing, ids = require('ledger'), require('standing'), require('pack-ids')

local commands = {}

local function remove(state, id)
  ids.unarchive(state, id)
  ids.recordId(state, id)
  for at, pack in ipairs(state.packs) do
    if pack.id == id then
      return table.remove(state.packs, at)
    end
  end
end

local function revoke(state, rule, id)
  require('statements').closeById(state, rule, id)
  local pack = remove(state, id)
  if pack then
    require('postings').note(state, rule, 'revoke', '', { { id, 0, 0 } })
  end
  return pack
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

local function inherit(pack, replaced, keepsSchedule)
  if replaced and keepsSchedule and replaced.per == pack.per then
    pack.anniversary, pack.timeZone = replaced.anniversary, pack.timeZone or replaced.timeZone
  end
  local old, isUnlimited = replaced or { priority = 0 }, pack.limit == NO_CEILING
  pack.priority = pack.priority or (old.priority == 0 and isUnlimited and LAST_PRIORITY or old.priority)
  local rollover, carried = pack.rollover or old.rollover or 0, old.carried or 0
  pack.rollover = nil
  if isUnlimited or rollover + carried == 0 then
    return
  elseif pack.per == 'total' then
    pack.limit = math.min(pack.limit + carried, MAX_PACK_LIMIT)
  else
    pack.limit, pack.rollover, pack.carried = pack.limit + carried, rollover, carried
  end
end

local function leavesGap(pack, replaced)
  return pack.expiresAt <= now or pack.startsAt > math.max(now + START_TOLERANCE_MS, replaced.startsAt)
end

function commands.grant(state, rule, _, pack, extras)
  if require('eviction').refusal then
    return { require('eviction').refusal, {} }
  end
  local isKnown = ids.has(state, pack.id)
  if isKnown and not (extras.replaces and call('HDEL', state.key, '!' .. pack.id) == 1) then
    return { KNOWN, {} }
  end
  standing.catchUp(state, rule)
  local live = extras.replaces and ids.packsById(state.packs)[extras.replaces]
  local replaced = live or extras.replaces and ids.findArchived(state, extras.replaces)
  if isKnown then
    if replaced and not leavesGap(pack, replaced) then
      revoke(state, rule, replaced.id)
    end
    return { KNOWN, {} }
  elseif extras.replaces and not replaced then
    return { NOTHING_TO_REPLACE, {} }
  elseif replaced and leavesGap(pack, replaced) then
    return { LEAVES_GAP, {} }
  elseif pack.expiresAt > now and not live and #state.packs >= MAX_LIVE_PACKS then
    return { FULL, {} }
  end

  ids.recordId(state, pack.id)
  commands.name(state, rule, now, extras.name)
  if extras.offsets then
    commands.zone(state, rule, now, pack.timeZone, extras.offsets)
  end
  inherit(pack, replaced, extras.keepsSchedule)
  pack.resetsAt = 0
  pack.resetsAt = require('periods').endOf(state, rule, pack, replaced and math.max(now, math.min(pack.startsAt, now + START_TOLERANCE_MS)) or now)
  if rule.thresholds then
    require('thresholds').markReached(state, rule, pack, pack.used, {})
  end
  if replaced then
    remove(state, replaced.id)
    if replaced.resetsAt > now then
      pack.used = pack.used + replaced.used
      if rule.thresholds and pack.per == 'total' and pack.used >= pack.limit and pack.limit > 0 then
        pack.notified = pack.notified or 0
      end
      ids.recordSuccessor(state, replaced, pack)
    else
      require('statements').close(state, rule, replaced)
    end
  end
  if pack.expiresAt > now then
    ledger.insert(state.packs, pack)
    require('pack-terms').enableFor(state, pack)
  end
  require('postings').note(state, rule, 'grant', '', { { pack.id, pack.limit - (pack.carried or 0), 0 } })
  standing.catchUp(state, rule)
  local crossings = rule.thresholds and require('thresholds').takeCrossings(state, rule) or {}
  ids.archiveSpent(state, rule)
  return { GRANTED, crossings }
end

local function reclaim(state, rule, id, hasJustEnded)
  local statements = require('statements')
  local lines = statements.load(state, id)
  local line = statements.find(lines, END_OF_TIME)
  if not line or line.used == 0 then
    return false
  end
  require('spending').renewDue(state, rule)
  state.owed = math.min(MAX_OWED, state.owed + line.used)
  line.used, line.stated = 0, hasJustEnded and 0 or line.stated
  statements.save(state, id, lines)
  ids.recordSuccessor(state, { id = id, resetsAt = END_OF_TIME }, { id = DEBT_ID, resetsAt = 0 })
  standing.catchUp(state, rule)
  return true
end

function commands.revoke(state, rule, _, id, name, reclaims)
  standing.catchUp(state, rule)
  local live = reclaims and ids.packsById(state.packs)[id]
  if live and live.per ~= 'total' then
    return NOT_RECLAIMABLE
  end
  commands.name(state, rule, now, name)
  if not ids.has(state, id) then
    ids.recordRevokedEarly(state, id)
  end
  local ended = revoke(state, rule, id)
  return (reclaims and reclaim(state, rule, id, ended) or ended) and 1 or 0
end

function commands.balance(state, rule)
  standing.catchUp(state, rule)
  local remaining, resetMs, limit = standing.status(state, rule)
  local replyRow, endOf = require('pack-terms').replyRow, require('periods').endOf
  local started, periodEnds, live, upcoming = {}, {}, {}, {}
  for _, pack in ipairs(ledger.packsWithFree(state, rule)) do
    if pack.startsAt <= now then
      started[#started + 1], periodEnds[pack] = pack, endOf(state, rule, pack, now)
    else
      upcoming[#upcoming + 1] = replyRow(pack, pack.used, pack.resetsAt)
    end
  end
  for at, pack in ipairs(require('spending').sort(started, periodEnds)) do
    live[at] = replyRow(pack, pack.resetsAt > now and pack.used or 0, periodEnds[pack])
  end
  return { limit, remaining, resetMs, state.owed, live, upcoming }
end

return commands
