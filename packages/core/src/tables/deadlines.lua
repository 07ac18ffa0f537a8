-- Texts that are each kept until a time of their own. Its twin is deadlines.ts.
--
-- The key is a sorted set of the texts, scored by when they end. The member "#" has their number, negated.
local MAX_SWEPT, TEXTS_PER_PAGE = 5, 1000

local function add(key, text, endsAt)
  local known = call('ZSCORE', key, text)
  local count = (known and 0 or 1) - (call('ZSCORE', key, '#') or 0)
  call('ZADD', key, string.format('%d', math.max(endsAt, known or 0)), text)
  local isFull = count > MAX_DEADLINES
  for _, first in ipairs(call('ZRANGEBYSCORE', key, 1, isFull and '+inf' or now, 'LIMIT', 0, isFull and 1 or MAX_SWEPT)) do
    count = count - call('ZREM', key, first)
  end
  call('ZADD', key, string.format('%d', -count), '#')
  if #call('ZRANGEBYSCORE', key, string.format('(%d', endsAt), '+inf', 'LIMIT', 0, 1) == 0 then
    call('PEXPIREAT', key, require('key-expiry')(endsAt))
  end
end

return {
  addDeadline = function(key, text, lastsMs)
    -- A server that is full or read-only goes without, so that the reads in the same batch still work.
    pcall(add, key, text, math.min(now + lastsMs, END_OF_TIME))
  end,

  replaceDeadline = function(key, text, newText)
    local endsAt = call('ZSCORE', key, text)
    if endsAt then
      call('ZREM', key, text)
      call('ZADD', key, string.format('%d', call('ZSCORE', key, '#') + 1), '#')
      if newText ~= '' and endsAt + 0 > now then
        add(key, newText, endsAt + 0)
      end
    end
  end,

  readDeadlines = function(key, part, after, offset)
    after = after > 0 and after or now
    local page, found = call('ZRANGEBYSCORE', key, string.format('(%d', after), '+inf', 'LIMIT', offset, TEXTS_PER_PAGE), {}
    for _, text in ipairs(page) do
      found[#found + 1] = string.find(text, part, 1, true) and text or nil
    end
    work = work + #page / 10
    return { after, table.concat(found, '\n'), #page == TEXTS_PER_PAGE and offset + #page or 0 }
  end,
}
