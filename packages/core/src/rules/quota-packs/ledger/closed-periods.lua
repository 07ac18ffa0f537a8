-- The periods that have ended with open reservations. See closed-periods.ts. The `closed` field has a row for each:
-- the pack's id, limit, usage, reset time and announced threshold.
local closed = {}

local function unitsIn(state, period, parts)
  return require('reservations').sumsById(state, { period }, parts)[period.id] or 0
end

local function load(state)
  local bytes, periods = call('HGET', state.key, 'closed'), {}
  for at, row in ipairs(bytes and cmsgpack.unpack(bytes) or {}) do
    periods[at] = { id = row[1], limit = row[2], used = row[3], resetsAt = row[4], notified = row[5] }
  end
  return periods
end

-- A refund `keepsAll`, since its call is out of the reserved sums just then, and may yet become final.
local function save(state, periods, keepsAll)
  local rows = {}
  for _, period in ipairs(periods) do
    if keepsAll or unitsIn(state, period) > 0 then
      rows[#rows + 1] = { period.id, period.limit, period.used, period.resetsAt, period.notified or 0 }
    end
  end
  return rows[1] and call('HSET', state.key, 'closed', cmsgpack.pack(rows)) or call('HDEL', state.key, 'closed')
end

function closed.close(state, pack)
  if pack.resetsAt > 0 and unitsIn(state, pack) > 0 then
    local periods = load(state)
    periods[#periods + 1] = pack
    save(state, periods)
  end
end

function closed.refund(state, id, amount, resetsAt)
  local periods = load(state)
  for _, period in ipairs(periods) do
    if period.id == id and period.resetsAt == resetsAt then
      period.used = math.max(0, period.used - amount)
      return save(state, periods, true)
    end
  end
end

-- Calls `visit` with each ended period that `confirmed` took from, and its final usage.
function closed.confirm(state, confirmed, visit)
  local periods = load(state)
  for _, period in ipairs(periods) do
    if unitsIn(state, period, confirmed) > 0 then
      visit(period, period.used - unitsIn(state, period))
    end
  end
  if periods[1] then
    save(state, periods)
  end
end

return closed
