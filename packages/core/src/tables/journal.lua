-- A numbered log, some of whose entries are also rows that stay in force until they end. Its twin is journal.ts.
--
-- The key is a sorted set with no expiry. An entry is "number|at|endsAt|ended|id|group|text", and the score says what
-- a member is:
--   number             An entry of the log.
--   ROWS + number      "+" and an entry that is in force.
--   ENDINGS + endsAt   The number of that row.
--   COUNTERS + count   "last" counts the entries so far, and "#" with a group's name its rows.
local ROWS, ENDINGS, COUNTERS = 2 ^ 48, 2 * 2 ^ 48, 3 * 2 ^ 48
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

-- With `id`, only if the row has it. Returns whether a row was ended.
local function endRow(key, number, id)
  local row = between(key, ROWS + number, ROWS + number, 1)[1] or ''
  local endsAt, ownId, group = string.match(row, '^%+%d+|%d+|(%d+)|%d+|([^|]*)|([^|]*)|')
  if not endsAt or (id and (id ~= ownId or endsAt + 0 <= now)) then
    return false
  end
  call('ZREM', key, row, digits(number))
  count(key, '#' .. group, -1)
  return true
end

return {
  append = function(key, entry)
    for _, number in ipairs(between(key, ENDINGS, ENDINGS + now, MAX_SWEPT)) do
      endRow(key, number + 0)
    end
    local endsAt = entry.lastsMs and math.min(now + entry.lastsMs, END_OF_TIME)
    if endsAt and counter(key, '#' .. entry.group) >= MAX_ROWS_IN_GROUP then
      -- Other groups' ended rows may stand before this group's. The caller asks again while any are left.
      return { GROUP_IS_FULL, now, #between(key, ENDINGS, ENDINGS + now, 1) }
    elseif entry.ends and not endRow(key, entry.ends.number, entry.ends.id) then
      return { NO_SUCH_ROW, now, 0 }
    end
    local number = count(key, 'last', 1)
    local head = string.format('%d|%d|%d|%d|', number, now, endsAt or 0, entry.ends and entry.ends.number or 0)
    local line = head .. entry.id .. '|' .. entry.group .. '|' .. entry.text
    call('ZADD', key, digits(number), line)
    if endsAt then
      call('ZADD', key, digits(ROWS + number), '+' .. line, digits(ENDINGS + endsAt), digits(number))
      count(key, '#' .. entry.group, 1)
    end
    for _, oldest in ipairs(between(key, 1, number - JOURNAL_LENGTH, 1)) do
      call('ZREM', key, oldest)
    end
    return { number, now, 0 }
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
