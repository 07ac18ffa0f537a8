-- A hash whose fields expire, which Redis 6.2 cannot do by itself. See expiring-fields.ts.
-- A value is a row of MessagePack values, of which the first is its expiry. The field with the empty name is the head:
-- the key's expiry, the cursor of the sweep, and the number of fields that were added since its last step.
-- A step looks at twice as many fields as were added, so the expired ones never much outnumber the others.
local SWEEP_EVERY, SWEEP_COUNT, SWEEP_WORK = 16, '32', 30

local fields = {}

-- The values in a field after its expiry, or nothing if it is missing or has expired.
local function unlessExpired(expiresAt, ...)
  if expiresAt > now then
    return ...
  end
end

function fields.read(bytes)
  if bytes then
    return unlessExpired(cmsgpack.unpack(bytes))
  end
end

local function sweep(key, cursor)
  local page, expired = call('HSCAN', key, cursor, 'COUNT', SWEEP_COUNT), {}
  local found = page[2]
  for at = 1, #found, 2 do
    local _, expiresAt = cmsgpack.unpack_one(found[at + 1])
    if expiresAt <= now then
      expired[#expired + 1] = found[at]
    end
  end
  if expired[1] then
    call('HDEL', key, unpack(expired))
  end
  work = work + SWEEP_WORK
  return page[1]
end

-- Sets the fields and values that end the arguments. `head` is as it was read, `expiresAt` is the latest of their
-- expiries, and `added` is how many of them are new.
function fields.write(state, rule, key, head, expiresAt, added, ...)
  local keptUntil, cursor, unswept = 0, '0', 0
  if head then
    keptUntil, cursor, unswept = cmsgpack.unpack(head)
  end
  local outlives = expiresAt > keptUntil
  if added == 0 and not outlives then
    return call('HSET', key, ...)
  end
  unswept = unswept + added
  if unswept >= SWEEP_EVERY then
    cursor, unswept = sweep(key, cursor), unswept - SWEEP_EVERY
  end
  if outlives then
    keptUntil = expiresAt + math.floor((expiresAt - now) / TTL_STEPS)
  end
  call('HSET', key, '', cmsgpack.pack(keptUntil, cursor, unswept), ...)
  if outlives then
    call('PEXPIREAT', key, require('key-expiry')(keptUntil))
    require('standing').keep(state, rule, keptUntil)
  end
end

return fields
