-- The ended periods of an account's packs. See statements.ts. A pack's lines are in the field `$<id>`, as one flat list.
-- Most of a line's values are stored as differences, which are short.
local ledger, ids = require('ledger'), require('pack-ids')

local LINE_SIZE, LINE_WORK = 7, 1
local LONGEST_DAYS = { day = 1, week = 7, month = 31, year = 366 }

local statements = {}

-- Leaves out the lines that are no longer kept.
function statements.load(state, id)
  local bytes, lines = call('HGET', state.key, '$' .. id), {}
  local values = bytes and cmsgpack.unpack(bytes) or lines
  for at = 1, #values, LINE_SIZE do
    local to, length, cutShortBy, limit, used, unstated, revision = unpack(values, at, at + LINE_SIZE - 1)
    if to + BOOKS_KEPT_MS > now then
      lines[#lines + 1] = { from = to - length, to = to, resetsAt = to + cutShortBy, limit = limit, used = used, stated = used - unstated, revision = revision }
    end
  end
  work = work + LINE_WORK * (1 + #lines)
  return lines, #lines * LINE_SIZE < #values
end

function statements.save(state, id, lines)
  local values = {}
  for at, line in ipairs(lines) do
    local start = (at - 1) * LINE_SIZE
    values[start + 1], values[start + 2], values[start + 3] = line.to, line.to - line.from, line.resetsAt - line.to
    values[start + 4], values[start + 5], values[start + 6] = line.limit, line.used, line.used - line.stated
    values[start + 7] = line.revision
  end
  return values[1] and call('HSET', state.key, '$' .. id, cmsgpack.pack(values)) or call('HDEL', state.key, '$' .. id)
end

function statements.find(lines, resetsAt)
  for at = #lines, 1, -1 do
    if lines[at].resetsAt == resetsAt then
      return lines[at]
    end
  end
end

-- Returns a function of a pack's id and a period's `resetsAt`.
function statements.reservedIn(state)
  local parts, amounts = require('reservations').heldParts(state), {}
  for _, part in ipairs(parts) do
    local id, resetsAt = ids.followReplacements(state, {}, part[1], part[3])
    local key = string.format('%d:', resetsAt) .. id
    amounts[key] = (amounts[key] or 0) + part[2]
  end
  return function(id, resetsAt)
    return parts[1] and amounts[string.format('%d:', resetsAt) .. id] or 0
  end
end

function statements.startOf(state, rule, pack, resetsAt)
  local start = 0
  if pack.per ~= 'total' then
    local nextRenewal = require('periods').nextRenewal
    local renewal = resetsAt - (LONGEST_DAYS[pack.per] + 1) * DAY_MS
    repeat
      start, renewal = renewal, nextRenewal(state, rule, pack, renewal)
    until renewal >= resetsAt
  end
  return math.max(start, pack.startsAt)
end

function statements.newLine(pack, from, resetsAt, limit, used, reserved)
  local to = math.min(resetsAt, pack.expiresAt, now)
  return { from = math.min(from, to), to = to, resetsAt = resetsAt, limit = limit, used = used, stated = math.max(0, used - reserved), revision = 1 }
end

local function include(state, rule, pack, lines, reserved)
  local line = statements.find(lines, pack.resetsAt)
  if not line then
    line = statements.newLine(pack, statements.startOf(state, rule, pack, pack.resetsAt), pack.resetsAt, pack.limit, pack.used, reserved(pack.id, pack.resetsAt))
    lines[#lines + 1] = line.to + BOOKS_KEPT_MS > now and line or nil
  end
  line.used = pack.used
end

function statements.close(state, rule, pack)
  if pack.used > 0 then
    local lines = statements.load(state, pack.id)
    include(state, rule, pack, lines, statements.reservedIn(state))
    statements.save(state, pack.id, lines)
  end
end

local function findArchived(state, id)
  local bytes = call('HGET', state.key, '#' .. id)
  return bytes and bytes ~= '' and ledger.packAt(cmsgpack.unpack(bytes), 1) or nil
end

function statements.closeById(state, rule, id)
  local pack = ids.packsById(state.packs)[id] or findArchived(state, id)
  if pack then
    statements.close(state, rule, pack)
  end
end

function statements.refund(state, rule, id, resetsAt, amount)
  local archived = findArchived(state, id)
  if archived then
    statements.close(state, rule, archived)
    ids.recordId(state, id)
  end
  local lines = statements.load(state, id)
  local line = statements.find(lines, resetsAt)
  if line then
    line.used = math.max(0, line.used - amount)
    statements.save(state, id, lines)
  end
end

-- Adds the pack's lines to `rows`. `pack` is missing if it has left the account.
function statements.read(state, rule, id, pack, reserved, rows)
  local lines, hasChanged = statements.load(state, id)
  if pack and pack.used > 0 and math.min(pack.resetsAt, pack.expiresAt) <= now then
    include(state, rule, pack, lines, reserved)
  end
  for _, line in ipairs(lines) do
    local held = reserved(id, line.resetsAt)
    local final = math.max(0, line.used - held)
    hasChanged = hasChanged or held > 0 or final ~= line.stated
    line.stated, line.revision = final, line.revision + (final ~= line.stated and 1 or 0)
    if final > 0 or line.revision > 1 then
      rows[#rows + 1] = { id, line.from, line.to, line.resetsAt, line.limit, final, line.revision }
    end
  end
  if hasChanged then
    statements.save(state, id, lines)
  end
end

return statements
