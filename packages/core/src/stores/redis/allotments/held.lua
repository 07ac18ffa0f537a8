-- The allotments of one subject under one rule. They are a segment of the record, whose id follows that of the rule's
-- state. Its payload is MessagePack: the time until which no new one is granted, and a list. Each in the list has
--   id, units
--   endsAt     When its process stops spending it.
--   lapsesAt   If it has not been settled by then, it is charged in full.
--   voidAt     From then on nothing that was spent of it counts.
--   charge     The receipt and time of that full charge, once it is made. A late settlement refunds the difference.
local records = require('records')

local held = {}

local function idOf(stateId)
  local variant = stateId % VARIANTS
  return stateId - variant + variant % (VARIANTS - 1) + 1
end

-- Returns the list, without those that are void, and the time until which no new one is granted.
function held.read(record, stateId)
  local state, allotments = records.find(record, idOf(stateId)), {}
  if state.size == 0 then
    return allotments, 0
  end
  local closedUntil, rows = cmsgpack.unpack(string.sub(record, state.at, state.at + state.size - 1))
  for _, row in ipairs(rows) do
    if row[5] > now then
      allotments[#allotments + 1] = { id = row[1], units = row[2], endsAt = row[3], lapsesAt = row[4], voidAt = row[5], charge = row[6] }
    end
  end
  return allotments, closedUntil
end

-- Returns the record with that list in it.
function held.write(record, stateId, allotments, closedUntil)
  local id, rows, expiresAt = idOf(stateId), {}, closedUntil
  for place, one in ipairs(allotments) do
    rows[place] = { one.id, one.units, one.endsAt, one.lapsesAt, one.voidAt, one.charge }
    expiresAt = math.max(expiresAt, one.voidAt)
  end
  local payload = cmsgpack.pack(closedUntil, rows)
  return records.replace(record, id, expiresAt > now and pack(HEADER, id, 0, expiresAt, #payload) .. payload or '')
end

-- Returns the units that are out, when the first of them should be back, and whether any has lapsed.
function held.sum(allotments)
  local units, firstEnd, hasLapsed = 0, END_OF_TIME, false
  for _, one in ipairs(allotments) do
    if not one.charge then
      units, firstEnd, hasLapsed = units + one.units, math.min(firstEnd, one.endsAt), hasLapsed or one.lapsesAt <= now
    end
  end
  return units, firstEnd, hasLapsed
end

-- Takes what is out from `remaining`, which is what a call of that cost leaves. Returns nil if the call has to wait.
function held.subtract(record, stateId, remaining, cost)
  local units, _, hasLapsed = held.sum((held.read(record, stateId)))
  if cost == 0 or (units <= remaining and not hasLapsed) then
    return math.max(0, remaining - units)
  end
end

return held
