-- Texts by id, each kept for a while after it was last posted. Its twin is notices.ts.
--
-- The key is a hash. The field "=" and an id holds [postedAt, notice] as JSON. The ids also stand in a queue, in the
-- fields from the number `first` up to the number `last`, so that they can be listed with no more than HMGET.
local SWEPT_FOR_EACH_NEW, NOTICES_PER_PAGE = 3, 1000

local function isKept(value, keepMs)
  return value and string.match(value, '^%[(%d+)') + keepMs > now
end

local function bounds(key)
  local stored = call('HMGET', key, 'first', 'last')
  return (stored[1] or 1) + 0, (stored[2] or 0) + 0
end

-- Adds an id to the queue. Some from its front are dropped if they are old, and otherwise go to its back.
local function enqueue(key, field, keepMs)
  local first, last = bounds(key)
  local joining = { field }
  keepMs = last - first + 1 >= CROWDED_NOTICES and KEPT_IF_CROWDED_MS or keepMs
  for place = first, math.min(last, first + SWEPT_FOR_EACH_NEW - 1) do
    local oldest = call('HGET', key, place)
    call('HDEL', key, place)
    if isKept(call('HGET', key, oldest), keepMs) then
      joining[#joining + 1] = oldest
    else
      call('HDEL', key, oldest)
    end
    first = place + 1
  end
  for offset, joiner in ipairs(joining) do
    call('HSET', key, last + offset, joiner)
  end
  call('HSET', key, 'first', first, 'last', last + #joining)
end

return {
  postNotice = function(key, id, json, keepMs)
    local isNew = call('HEXISTS', key, '=' .. id) == 0
    -- A server that is full or read-only goes without, so that the reads in the same batch still work.
    if pcall(call, 'HSET', key, '=' .. id, string.format('[%d,', now) .. json .. ']') then
      if isNew then
        enqueue(key, '=' .. id, keepMs)
      end
      call('PEXPIREAT', key, require('key-expiry')(now + keepMs))
    end
  end,

  -- An id that moves meanwhile goes to the back of the queue, so reading on to its end misses none.
  readNotices = function(key, keepMs, from)
    local first, last = bounds(key)
    local places, kept = {}, {}
    first = math.max(first, from)
    for place = first, math.min(last, first + NOTICES_PER_PAGE - 1) do
      places[#places + 1] = place
    end
    if #places > 0 then
      local fields = call('HMGET', key, unpack(places))
      for at, value in ipairs(call('HMGET', key, unpack(fields))) do
        kept[#kept + 1] = isKept(value, keepMs) and cjson.encode(fields[at]) .. ':' .. value or nil
      end
    end
    return { now, '{' .. table.concat(kept, ',') .. '}', first + #places <= last and first + #places or 0 }
  end,
}
