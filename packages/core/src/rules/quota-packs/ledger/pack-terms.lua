-- Reads and writes the terms of packs, for which the `live` field has no room. Once any of an account's packs needs them,
-- the `terms` field lists an id and a row for each live pack, in the same order. An archived pack's row is in `+<id>`.
-- A row is priority, notified, resetsAt, anniversary and timeZone.
local terms = {}

local function rowOf(pack)
  return { pack.priority, pack.notified or false, pack.resetsAt, pack.anniversary or false, pack.timeZone or false }
end

-- The `PackRow` of pack-terms.ts, with that usage and period.
function terms.replyRow(pack, used, resetsAt)
  return { pack.id, pack.limit, pack.per, pack.startsAt, pack.expiresAt, used, resetsAt, pack.priority, pack.notified or -1, pack.anniversary or END_OF_TIME, pack.timeZone or '', pack.rollover or 0, pack.carried or 0 }
end

function terms.hasOwnSchedule(pack)
  return pack.anniversary or pack.timeZone or pack.per == 'week' or pack.per == 'year'
end

-- Has the account store terms from now on, if this pack needs them.
function terms.enableFor(state, pack)
  if pack.priority ~= 0 or pack.notified or terms.hasOwnSchedule(pack) then
    state.hasTerms = true
  end
  state.hasRollover = state.hasRollover or pack.rollover ~= nil
end

function terms.apply(pack, row)
  pack.priority, pack.notified, pack.anniversary, pack.timeZone = row[1], row[2] or nil, row[4] or nil, row[5] or nil
end

function terms.encode(packs)
  local values = {}
  for at, pack in ipairs(packs) do
    values[2 * at - 1], values[2 * at] = pack.id, rowOf(pack)
  end
  return cmsgpack.pack(values)
end

-- Fills in the live packs from the `terms` field. Returns false if that is not about those packs and periods.
function terms.decode(state, packs, bytes)
  local values = cmsgpack.unpack(bytes)
  work, state.hasTerms = work + #values, true
  for at = 1, math.max(#packs, #values / 2) do
    local pack, id, row = packs[at], values[2 * at - 1], values[2 * at]
    if not pack or pack.id ~= id or type(row) ~= 'table' or pack.resetsAt ~= row[3] then
      return false
    end
    terms.apply(pack, row)
  end
  return true
end

function terms.saveArchived(state, pack)
  call('HSET', state.key, '+' .. pack.id, cmsgpack.pack(rowOf(pack)))
end

function terms.loadArchived(state, pack)
  local bytes = call('HGET', state.key, '+' .. pack.id)
  if bytes then
    terms.apply(pack, cmsgpack.unpack(bytes))
  end
end

return terms
