-- Counts by name for each step of time, in rings that overwrite their oldest step. Its twin is tallies.ts.
--
-- The key is a hash. A field is a ring's name and a place in it, and its value is [step, { name: count }] as JSON.
-- The field that has only a ring's name holds the time at which that ring was last closed to earlier counts.
local function fieldOf(ring, step)
  return string.format('%s:%d', ring.name, step % ring.steps)
end

-- Once there are twice as many names as the ring keeps, the smaller half goes.
local function trim(counts, kept)
  local names = {}
  for name in pairs(counts) do
    names[#names + 1] = name
  end
  if #names >= 2 * kept then
    table.sort(names, function(a, b)
      return counts[a] > counts[b]
    end)
    for at = kept + 1, #names do
      counts[names[at]] = nil
    end
  end
  work = work + #names
end

return {
  addTallies = function(key, ageMs, keepMs, additions, oldestAgeMs)
    local values, isLate = {}, false
    for _, addition in ipairs(additions) do
      local ring = addition.ring
      local step = math.floor((now - ageMs) / ring.stepMs)
      local json, closedAt = unpack(call('HMGET', key, fieldOf(ring, step), ring.name))
      local stored = cjson.decode(json or '[0]')
      if closedAt and now - oldestAgeMs < tonumber(closedAt) then
        isLate = true
      elseif ageMs < ring.steps * ring.stepMs - ring.stepMs then
        local counts = stored[1] == step and stored[2] or {}
        for name, count in pairs(addition.counts) do
          counts[name] = (counts[name] or 0) + count
        end
        trim(counts, ring.names)
        values[#values + 1], values[#values + 2] = fieldOf(ring, step), cjson.encode({ step, counts })
      end
    end
    -- A server that is full or read-only goes without, so that the reads in the same batch still work.
    if #values > 0 and pcall(call, 'HSET', key, unpack(values)) then
      call('PEXPIREAT', key, require('key-expiry')(now + keepMs))
    end
    return isLate and 1 or 0
  end,

  closeTallies = function(key, ring, keepMs)
    call('HSET', key, ring.name, string.format('%d', now))
    call('PEXPIREAT', key, require('key-expiry')(now + keepMs))
  end,

  renameTallies = function(key, ring, renames)
    for place = 1, ring.steps do
      local stored, counts, hasChanged = cjson.decode(call('HGET', key, fieldOf(ring, place)) or '[0]'), {}, false
      for name, count in pairs(stored[2] or {}) do
        local newName = renames[name] or name
        counts[newName], hasChanged = (counts[newName] or 0) + count, hasChanged or newName ~= name
      end
      counts[''] = nil
      if hasChanged then
        call('HSET', key, fieldOf(ring, place), cjson.encode({ stored[1], counts }))
      end
    end
  end,

  readTallies = function(key, ring)
    local fields = {}
    for step = 1, ring.steps do
      fields[step] = fieldOf(ring, step)
    end
    local values = call('HMGET', key, unpack(fields))
    for step = 1, ring.steps do
      values[step] = values[step] or '[0]'
    end
    return { now, '[' .. table.concat(values, ',') .. ']' }
  end,
}
