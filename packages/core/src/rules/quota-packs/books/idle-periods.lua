-- Pays debt from the periods that have come and gone since the account was last used. See idle-periods.ts.
local statements = require('statements')

local function addPeriods(state, rule, pack, place, owed, periods)
  local since = now - BOOKS_KEPT_MS
  local function add(from, resetsAt, room)
    periods[#periods + 1] = { pack = pack, place = place, from = from, resetsAt = resetsAt, room = room }
    owed = owed - room
  end
  if pack.resetsAt > pack.startsAt and math.min(pack.resetsAt, pack.expiresAt) > since and pack.used < pack.limit then
    add(statements.startOf(state, rule, pack, pack.resetsAt), pack.resetsAt, pack.limit - pack.used)
  end
  local time, from, allowance = math.max(pack.resetsAt, pack.startsAt, since), nil, pack.limit - (pack.carried or 0)
  local room = pack.resetsAt <= pack.startsAt and pack.startsAt > since and pack.limit or allowance
  while owed > 0 and room > 0 and time < pack.expiresAt do
    time = require('periods').nextRenewal(state, rule, pack, math.max(time, pack.resetsAt + SHORTEST_PERIOD_MS))
    if math.min(time, pack.expiresAt) > now then
      break
    end
    add(from or statements.startOf(state, rule, pack, time), time, room)
    from, room = time, allowance
  end
end

local function isEarlier(a, b)
  if a.from ~= b.from then
    return a.from < b.from
  elseif a.pack.priority ~= b.pack.priority then
    return a.pack.priority < b.pack.priority
  end
  local own, theirs = math.min(a.resetsAt, a.pack.expiresAt), math.min(b.resetsAt, b.pack.expiresAt)
  return own < theirs or (own == theirs and a.place < b.place)
end

-- The latest period of each of the packs has ended.
return function(state, rule, packs, owed, payments)
  local periods, linesById, longAgo = {}, {}, 0
  for _, pack in ipairs(packs) do
    longAgo = math.min(owed, longAgo + require('allowance').expired(state, rule, pack, now - BOOKS_KEPT_MS))
  end
  owed, payments[#payments + 1] = owed - longAgo, longAgo > 0 and { FREE_PACK_ID, longAgo, 0 } or nil
  for place, pack in ipairs(packs) do
    addPeriods(state, rule, pack, place, owed, periods)
  end
  table.sort(periods, isEarlier)
  for _, period in ipairs(periods) do
    local pack, amount = period.pack, math.min(owed, period.room)
    if amount == 0 then
      break
    end
    owed, payments[#payments + 1] = owed - amount, { pack.id, amount, period.resetsAt }
    if period.resetsAt == pack.resetsAt then
      pack.used = pack.used + amount
    elseif pack.id ~= FREE_PACK_ID then
      linesById[pack.id] = linesById[pack.id] or statements.load(state, pack.id)
      table.insert(linesById[pack.id], statements.newLine(pack, period.from, period.resetsAt, period.room, amount, 0))
    end
  end
  for id, lines in pairs(linesById) do
    statements.save(state, id, lines)
  end
  return owed
end
