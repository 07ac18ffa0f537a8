-- What an account knows of packs that are not on its live list. Its twin is the `Ledger` class.
local ledger = require('ledger')

local ID_WORK = 2

local ids = {}

function ids.knows(state, id)
  return call('HEXISTS', state.key, '#' .. id) == 1
end

function ids.remember(state, id)
  call('HSET', state.key, '#' .. id, '')
  state.permanent, state.changed = true, true
end

function ids.archive(state, pack)
  work = work + ID_WORK
  call('HSET', state.key, '#' .. pack.id, ledger.encode({ pack }))
  if state.hasTerms then
    require('pack-terms').saveArchived(state, pack)
  end
end

function ids.setAsideSpent(state, rule)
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

-- The pack in a field of the account's ids, if that has one which has not ended.
function ids.packIn(state, rule, bytes)
  local pack = bytes and bytes ~= '' and ledger.packAt(cmsgpack.unpack(bytes), 1)
  work = work + ID_WORK
  if pack and pack.expiresAt > now then
    if state.hasTerms then
      require('pack-terms').loadArchived(state, pack)
    end
    return pack
  end
end

function ids.setAside(state, rule, id)
  return ids.packIn(state, rule, call('HGET', state.key, '#' .. id))
end

function ids.takeBack(state, rule, id)
  local pack = ids.setAside(state, rule, id)
  if pack then
    ids.remember(state, id)
    ledger.insert(state.packs, pack)
  end
  return pack
end

function ids.noteHeir(state, pack, heir)
  call('HSET', state.key, '>' .. pack.id, cmsgpack.pack(pack.resetsAt, heir.id, heir.resetsAt))
end

function ids.follow(state, byId, id, resetsAt)
  while not byId[id] do
    local bytes = call('HGET', state.key, '>' .. id)
    work = work + ID_WORK
    if not bytes then
      break
    end
    local carriedUntil, heirId, heirResetsAt = cmsgpack.unpack(bytes)
    if carriedUntil ~= resetsAt then
      break
    end
    id, resetsAt = heirId, heirResetsAt
  end
  return id, resetsAt
end

function ids.index(packs)
  local byId = {}
  for _, pack in ipairs(packs) do
    byId[pack.id] = pack
  end
  return byId
end

return ids
