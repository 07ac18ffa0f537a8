-- A numbered log, some of whose entries are also rows that stay in force until they end. Its twin is journal.ts.
--
-- The key is a sorted set with no expiry. An entry is "number|at|endsAt|ended|id|group|text", and the score says what
-- a member is:
--   number               An entry of the log.
--   ROWS + number        "+" and an entry that is in force.
--   ENDINGS + endsAt     The number of that row.
--   COUNTERS + count     "last" counts the entries so far, and "#" with a group's name its rows.
--   IDENTITIES + number  "=", and that row's group and identity. Releases up to 0.2.0 neither write nor remove these.
local ROWS, ENDINGS, COUNTERS, IDENTITIES = 2 ^ 48, 2 * 2 ^ 48, 3 * 2 ^ 48, 4 * 2 ^ 48
local MAX_SWEPT = 20
-- One read of rows takes this many at a time, and stops after it has gone through about this many bytes.
local ROWS_PER_STEP, BYTES_PER_READ, BYTES_PER_ROW = 200, 4e6, 800

local function digits(number)
  return string.format('%d', number)
end

local function between(key, from, to, count)
  return call('ZRANGEBYSCORE', key, digits(from), digits(to), 'LIMIT', '0', digits(count))
end

local function counter(key, name)
  return (call('ZSCORE', key, name) or COUNTERS) - COUNTERS
end

local function count(key, name, step)
  local value = counter(key, name) + step
  call('ZADD', key, digits(COUNTERS + value), name)
  return value
end

-- The row with that number, which may have ended by time.
local function rowAt(key, number)
  local member = between(key, ROWS + number, ROWS + number, 1)[1] or ''
  local endsAt, id, group = string.match(member, '^%+%d+|%d+|(%d+)|%d+|([^|]*)|([^|]*)|')
  return endsAt and { member = member, number = number, endsAt = endsAt + 0, id = id, group = group }
end

-- The row that `wanted` names, if that is in force. It gives a number and may give an id.
local function inForce(key, wanted)
  local row = wanted and rowAt(key, wanted.number)
  return row and row.endsAt > now and row.id == (wanted.id or row.id) and row
end

local function endRow(key, row)
  local identities = between(key, IDENTITIES + row.number, IDENTITIES + row.number, 1)
  call('ZREM', key, row.member, digits(row.number), unpack(identities))
  count(key, '#' .. row.group, -1)
end

return {
  append = function(key, entry)
    for _, number in ipairs(between(key, ENDINGS, ENDINGS + now, MAX_SWEPT)) do
      endRow(key, rowAt(key, number + 0))
    end
    local identity = entry.identity and '=' .. entry.group .. '|' .. entry.identity
    local score = identity and call('ZSCORE', key, identity)
    local twin = inForce(key, score and { number = score - IDENTITIES }) or inForce(key, entry.twin)
    local ended = twin or inForce(key, entry.ends)
    if ended then
      endRow(key, ended)
    elseif entry.ends then
      return { NO_SUCH_ROW, now, 0 }
    end
    local endsAt = entry.lastsMs and math.max(math.min(now + entry.lastsMs, END_OF_TIME), twin and twin.endsAt or 0)
    if endsAt and counter(key, '#' .. entry.group) >= MAX_ROWS_IN_GROUP then
      -- Other groups' ended rows may stand before this group's. The caller asks again while any are left.
      return { GROUP_IS_FULL, now, #between(key, ENDINGS, ENDINGS + now, 1) }
    end
    local number, id = count(key, 'last', 1), (twin or entry).id
    local head = string.format('%d|%d|%d|%d|', number, now, endsAt or 0, ended and ended.number or 0)
    local line = head .. id .. '|' .. entry.group .. '|' .. entry.text
    call('ZADD', key, digits(number), line)
    if endsAt then
      call('ZADD', key, digits(ROWS + number), '+' .. line, digits(ENDINGS + endsAt), digits(number))
      count(key, '#' .. entry.group, 1)
    end
    if identity then
      call('ZADD', key, digits(IDENTITIES + number), identity)
    end
    for _, oldest in ipairs(between(key, 1, number - JOURNAL_LENGTH, 1)) do
      call('ZREM', key, oldest)
    end
    return { number, now, 0, id, endsAt or 0 }
  end,

  rewrite = function(key, number, id, text)
    for _, score in ipairs({ number, ROWS + number }) do
      local member = between(key, score, score, 1)[1] or ''
      local head, ownId = string.match(member, '^(%+?%d+|%d+|%d+|%d+|([^|]*)|[^|]*|)')
      if ownId == id and head .. text ~= member then
        call('ZADD', key, digits(score), head .. text)
        call('ZREM', key, member)
      end
    end
  end,

  readEntries = function(key, from, most)
    return { now, table.concat(between(key, from, ROWS - 1, most), '\n') }
  end,

  readRows = function(key, from, groups)
    local last, wanted, total = counter(key, 'last'), {}, 0
    for _, group in ipairs(last > 0 and groups or {}) do
      wanted[group], total = true, total + counter(key, '#' .. group)
    end
    local found, bytes = {}, 0
    while from > 0 and bytes < BYTES_PER_READ do
      local rows = (not groups or #found < total) and between(key, ROWS + from, ENDINGS - 1, ROWS_PER_STEP) or {}
      for _, row in ipairs(rows) do
        if not groups or wanted[string.match(row, '^[^|]*|%d+|%d+|%d+|[^|]*|([^|]*)')] then
          found[#found + 1] = row
        end
        bytes = bytes + BYTES_PER_ROW + #row
      end
      from = #rows == ROWS_PER_STEP and string.match(rows[#rows], '%d+') + 1 or 0
    end
    return { now, table.concat(found, '\n'), from, total, between(key, last, last, 1)[1] or '' }
  end,
}
