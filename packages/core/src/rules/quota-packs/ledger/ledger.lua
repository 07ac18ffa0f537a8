-- Reads and writes one account, which is a hash that docs/architecture.md describes. Its twin is ledger.ts.
local PACK_WORK = 2
-- The fields that every call reads, and that are written at the end of the batch.
local FIELDS = { 'live', 'free', 'free2', 'terms', 'reserved', 'owed', 'rollover', 'kept' }
local PERIODS = { 'day', 'week', 'month', 'year', 'total' }

local ledger = {}

-- Makes a pack from the seven values that start at that index.
function ledger.packAt(values, at)
  local id, limit, per, startsAt, expiresAt, used, resetsAt = unpack(values, at, at + 6)
  assert(type(per) == 'string' and type(resetsAt) == 'number', FOREIGN_VALUE)
  return { id = id, limit = limit, per = per, startsAt = startsAt, expiresAt = expiresAt, used = used, resetsAt = resetsAt, priority = 0 }
end

function ledger.freePack(state, per)
  state.free[per] = state.free[per] or ledger.packAt({ FREE_PACK_ID, 0, per, 0, END_OF_TIME, 0, 0 }, 1)
  return state.free[per]
end

function ledger.encode(packs)
  -- The list starts at the size of one pack, which spares Lua growing it three times.
  local values, size = { 0, 0, 0, 0, 0, 0, 0 }, 0
  for at = 1, #packs do
    local pack = packs[at]
    values[size + 1], values[size + 2], values[size + 3] = pack.id, pack.limit, pack.per
    values[size + 4], values[size + 5] = pack.startsAt, pack.expiresAt
    values[size + 6], values[size + 7] = pack.used, pack.resetsAt
    size = size + 7
  end
  return cmsgpack.pack(size > 0 and values or {})
end

-- Keeps the order of expiry and then id. Ids are compared by their bytes, since Lua follows the server's locale.
function ledger.insert(packs, pack)
  local low, high = 1, #packs + 1
  while low < high do
    local middle = math.floor((low + high) / 2)
    local own, theirs, at = pack.expiresAt, packs[middle].expiresAt, 1
    while own == theirs and at <= #pack.id + 1 do
      own, theirs, at = string.byte(pack.id, at) or -1, string.byte(packs[middle].id, at) or -1, at + 1
    end
    if theirs < own then
      low = middle + 1
    else
      high = middle
    end
  end
  table.insert(packs, low, pack)
end

-- Reads the account without decoding its packs. Whoever changes it sets `changed`: to 'reserved' for a change to the
-- reservations alone, and otherwise to true. A `permanent` account has had a grant, a revocation or a debt, and no TTL.
function ledger.load(key)
  local stored = call('HMGET', key, unpack(FIELDS))
  local reserved, owed = stored[5] and cmsgpack.unpack(stored[5]) or {}, not stored[6] and 0 or tonumber(stored[6])
  assert(type(reserved) == 'table' and owed, FOREIGN_VALUE)
  work = work + PACK_WORK
  return { key = key, stored = stored, reserved = reserved, owed = owed, permanent = stored[1] ~= false, changed = false, packs = false, free = false }
end

-- Returns the live packs, and fills in `state.free`. Making a reservation final needs neither.
function ledger.decode(state)
  local live, free, free2 = unpack(state.stored)
  local packs = {}
  state.free = {}
  if live then
    local values = cmsgpack.unpack(live)
    for at = 1, #values, 7 do
      packs[#packs + 1] = ledger.packAt(values, at)
    end
  end
  if free then
    local values = { cmsgpack.unpack(free) }
    for at = 1, #values, 3 do
      state.free[values[at]] = ledger.packAt({ FREE_PACK_ID, 0, values[at], 0, END_OF_TIME, values[at + 1], values[at + 2] }, 1)
    end
  end
  if free2 then
    local values = { cmsgpack.unpack(free2) }
    for at = 1, #values, 4 do
      local pack = ledger.freePack(state, values[at])
      if pack.resetsAt == 0 then
        pack.used, pack.resetsAt = values[at + 1], values[at + 2]
      end
      pack.notified = pack.resetsAt == values[at + 2] and values[at + 3] >= 0 and values[at + 3] or nil
    end
  end
  work = work + PACK_WORK * (1 + #packs)
  return packs
end

-- Returns the fields `free` and `free2`, and the time until which they matter.
local function encodeFree(packs)
  local free, free2, lastReset = false, false, 0
  for _, per in ipairs(PERIODS) do
    local pack = packs[per]
    if pack and pack.resetsAt > 0 then
      local isOnlyInFree2 = per == 'week' or per == 'year'
      if not isOnlyInFree2 then
        free = (free or '') .. cmsgpack.pack(per, pack.used, pack.resetsAt)
      end
      if isOnlyInFree2 or pack.notified then
        free2 = (free2 or '') .. cmsgpack.pack(per, isOnlyInFree2 and pack.used or 0, pack.resetsAt, pack.notified or -1)
      end
      lastReset = math.max(lastReset, pack.resetsAt)
    end
  end
  return free, free2, lastReset
end

function ledger.repayments(state)
  local bytes = call('HGET', state.key, 'repaid')
  return bytes and cmsgpack.unpack(bytes) or {}
end

function ledger.saveRepayments(state, repayments)
  call('HSET', state.key, 'repaid', cmsgpack.pack({ unpack(repayments, math.max(1, #repayments - MAX_REPAYMENTS + 1)) }))
end

function ledger.firstOwedAt(state)
  return tonumber(call('HGET', state.key, 'firstOwed') or 0)
end

function ledger.saveFirstOwedAt(state, time)
  call('HSET', state.key, 'firstOwed', string.format('%d', time))
end

function ledger.keptUntil(state)
  return state.keptUntil or tonumber(state.stored[8] or 0)
end

function ledger.save(state)
  local key, stored = state.key, state.stored
  local reserved = next(state.reserved) ~= nil and cmsgpack.pack(state.reserved)
  -- Making a reservation final changes nothing else, and most requests do it.
  if not state.packs or (state.changed == 'reserved' and stored[5]) then
    return reserved and call('HSET', key, 'reserved', reserved) or call('HDEL', key, 'reserved')
  end
  local free, free2, lastReset = false, false, 0
  if next(state.free) then
    free, free2, lastReset = encodeFree(state.free)
  end
  local live = state.permanent and ledger.encode(state.packs)
  local terms = state.hasTerms == true and require('pack-terms').encode(state.packs)
  local rollover = state.hasRollover == true and require('rollover').encode(state.packs)
  local keptUntil = live and 0 or ledger.keptUntil(state)
  local values = { live, free, free2, terms, reserved, state.owed > 0 and string.format('%d', state.owed), rollover, keptUntil > now and string.format('%d', keptUntil) }
  local writes, size = { false, false, false, false }, 0
  for at = 1, #FIELDS do
    if values[at] and values[at] ~= stored[at] then
      writes[size + 1], writes[size + 2], size = FIELDS[at], values[at], size + 2
    elseif stored[at] and not values[at] then
      call('HDEL', key, FIELDS[at])
    end
  end
  if size > 0 then
    call('HSET', key, unpack(writes, 1, size))
  end
  -- The key has a TTL only as long as it holds no more than the usage of a free pack that resets, and reservations. It
  -- outlasts those, and the account's books.
  if stored[1] or size == 0 then
    return
  elseif live or lastReset == END_OF_TIME then
    call('PERSIST', key)
  else
    for leaseEnd in pairs(state.reserved) do
      lastReset = math.max(lastReset, leaseEnd)
    end
    call('PEXPIREAT', key, require('key-expiry')(math.max(lastReset, keptUntil)))
  end
end

-- The live packs and the free one, in the order of expiry and then id.
function ledger.packsWithFree(state, rule)
  work = work + PACK_WORK + #state.packs / 4
  if not rule.free then
    return state.packs
  end
  local free, packs = ledger.freePack(state, rule.free.per), {}
  free.limit = rule.free.limit
  for at, pack in ipairs(state.packs) do
    packs[at] = pack
  end
  ledger.insert(packs, free)
  return packs
end

return ledger
