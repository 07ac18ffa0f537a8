-- The ids that an account has seen, its archive of spent packs, and which pack replaced which. Each has a field of its
-- own, so that calls need not read them. The `Ledger` class is the twin, and describes the functions.
local ledger = require('ledger')

local ID_WORK = 2
local SCAN_PAGE = 50

local ids = {}

function ids.has(state, id)
  return call('HEXISTS', state.key, '#' .. id) == 1
end

function ids.recordId(state, id)
  call('HSET', state.key, '#' .. id, '')
  state.permanent, state.changed = true, true
end

function ids.recordRevokedEarly(state, id)
  call('HSET', state.key, '!' .. id, '')
end

-- The first page nearly always tells. But an import restores statements before ids, and they may fill many pages.
function ids.takesBackup(state, origin)
  if not (state.permanent and origin.hasIds) or origin.firstOwedAt == ledger.firstOwedAt(state) then
    return not state.permanent
  end
  local cursor, found = '0', nil
  repeat
    cursor, found = unpack(call('HSCAN', state.key, cursor, 'MATCH', '#*', 'COUNT', SCAN_PAGE))
    work = work + ID_WORK + #found
  until found[1] or cursor == '0'
  return not found[1]
end

function ids.archive(state, pack)
  work = work + ID_WORK
  call('HSET', state.key, '#' .. pack.id, ledger.encode({ pack }))
  if state.hasTerms then
    require('pack-terms').saveArchived(state, pack)
  end
end

function ids.archiveSpent(state, rule)
  local kept, lastThreshold = {}, rule.thresholds and rule.thresholds[#rule.thresholds] or 0
  for _, pack in ipairs(state.packs) do
    local isSpent = pack.per == 'total' and pack.used >= pack.limit
    if #state.packs > SHORT_LIST and isSpent and (pack.notified or lastThreshold) >= lastThreshold then
      ids.archive(state, pack)
      state.changed = true
    else
      kept[#kept + 1] = pack
    end
  end
  state.packs = kept
end

-- The pack in a `#<id>` field, unless the field is empty or the pack has expired.
function ids.decodeArchived(state, bytes)
  local pack = bytes and bytes ~= '' and ledger.packAt(cmsgpack.unpack(bytes), 1)
  work = work + ID_WORK
  if pack and pack.expiresAt > now then
    if state.hasTerms then
      require('pack-terms').loadArchived(state, pack)
    end
    return pack
  end
end

function ids.findArchived(state, id)
  return ids.decodeArchived(state, call('HGET', state.key, '#' .. id))
end

function ids.unarchive(state, id)
  local pack = ids.findArchived(state, id)
  if pack then
    ids.recordId(state, id)
    ledger.insert(state.packs, pack)
  end
  return pack
end

function ids.recordSuccessor(state, pack, successor)
  call('HSET', state.key, '>' .. pack.id, cmsgpack.pack(pack.resetsAt, successor.id, successor.resetsAt))
end

function ids.followReplacements(state, byId, id, resetsAt)
  while not byId[id] do
    local bytes = call('HGET', state.key, '>' .. id)
    work = work + ID_WORK
    if not bytes then
      break
    end
    local carriedUntil, successorId, successorResetsAt = cmsgpack.unpack(bytes)
    if carriedUntil ~= resetsAt then
      break
    end
    id, resetsAt = successorId, successorResetsAt
  end
  return id, resetsAt
end

function ids.packsById(packs)
  local byId = {}
  for _, pack in ipairs(packs) do
    byId[pack.id] = pack
  end
  return byId
end

return ids
