-- Runs one batch of operations, in order. request.ts and reply.ts speak its protocol.
--
-- KEYS     the subjects' records, then the algorithms' own keys, then the reply's key if there is a batch id
-- ARGV[1]  JSON: [deadline, injected clock or false, batch id or false, number of records, rules, operations ...]
--   a run of decisions is  mode, steps, decisions, per step (rule, cost), per decision and step (record, own key or 0)
--   a command is           verb, rule, record or 0, own key or 0, arguments
-- Reply    [Redis's time, the time used, operations run, [failed operation, message, ...] or 0, results ...]
--   per step       remaining or [remaining, detail, block, its time left], resetMs, receipt or minus the wait
--   per command    its result
-- A batch that is late runs nothing, and one that passes its work budget stops early.
--
-- Redis builds every closure and table anew on each call, so the usual case is handled here and the rest is
-- in modules, built when first required. Modules see the locals declared above the line that inserts them.
local call, pack, unpackStruct = redis.call, struct.pack, struct.unpack

-- A record is a string of segments: this header (id, generation, expiresAt, size), then `size` bytes.
local HEADER, HEADER_SIZE = '<I6I2I6I2', 16
local GENERATIONS = 65521
local END_OF_TIME = 2 ^ 48 - 1
local WORK_BUDGET = 1500

local request = cjson.decode(ARGV[1])
local deadline, injectedNow, batchId, recordCount, rules = request[1], request[2], request[3], request[4], request[5]
local time = call('TIME')
local serverNow = time[1] * 1000 + math.floor(time[2] / 1000)
local now = injectedNow or serverNow -- the one clock reading
local reply = { serverNow, now, 0, 0, nil, nil, nil }

if batchId then
  -- A client may send a command twice. The second run repeats the first one's reply.
  local earlier = call('GET', KEYS[#KEYS])
  if earlier then
    reply = cmsgpack.unpack(earlier)
    reply[1] = serverNow
    return reply
  end
  -- Writes nothing, but fails the whole call now if the server is full or read-only.
  call('SET', KEYS[#KEYS], '', 'XX')
end
if serverNow > deadline then
  return reply
end

local work = 0 -- about the microseconds spent so far on long loops
local stored = recordCount > 0 and call('MGET', unpack(KEYS, 1, recordCount))
local updated, newExpiries, expiryTexts = {}, {}, {} -- the first two by record

-- The PXAT of a key whose state ends at `expiresAt`: the next whole second, so that most writes can keep the TTL.
local function keyExpiry(expiresAt)
  local rounded = expiresAt + -expiresAt % 1000
  local text = expiryTexts[rounded]
  if not text then
    -- An injected clock may stand still, so its keys get an extra hour.
    text = string.format('%d', injectedNow and rounded - now + serverNow + 3600000 or rounded)
    expiryTexts[rounded] = text
  end
  return text
end

-- Replaces a record, whose last segment used to end at `before` and now ends at `after`.
local function update(record, bytes, before, after)
  updated[record] = bytes
  if after + -after % 1000 ~= before + -before % 1000 then
    newExpiries[record] = after
  end
end

local require
INSERT_MODULES()

for record = 1, recordCount do
  if not stored[record] then
    require('foreign-keys')(record)
    break
  end
end

-- Where the batch stands: in the request, in the reply, and in operations.
local cursor, out, done = 6, 4, 0

-- The fast path, for a run of calls by one subject each under rate rules alone. It takes calls that every rule
-- allows, from a record that holds just those rules in order, and returns at any other, having changed nothing.
local function admit(first, last, stop, merges)
  local request, reply, now, width = request, reply, now, last - first + 2
  while cursor < stop and work < WORK_BUDGET do
    local record, calls = request[cursor], 1
    while merges and request[cursor + calls * width] == record and cursor + calls * width < stop do
      calls = calls + 1
    end
    local bytes, at, value, before, after = updated[record] or stored[record], 1, '', 0, 0
    local slot, stride = out, width * 1.5
    for step = first, last, 2 do
      local rule, cost = rules[request[step]], request[step + 1]
      local id, generation, expiresAt, size = rule.stateId, 0, 0, 0
      if bytes and bytes ~= '' then
        id, generation, expiresAt, size = unpackStruct(HEADER, bytes, at)
        if id ~= rule.stateId or size == 0 then
          return
        end
        before = expiresAt > before and expiresAt or before
      end
      if expiresAt <= now then
        generation, expiresAt = now % GENERATIONS, 0
      end
      local segment, endsAt, chargedAt, used, resetMs = rule.algorithm.charge(
        rule, now, cost * calls, false, generation, expiresAt, bytes, at + HEADER_SIZE, size, request[cursor + step - first + 1]
      )
      if not segment then
        return
      end
      local remaining, receipt = rule.limit - used + cost * calls, generation + GENERATIONS * (chargedAt - now)
      for place = slot, slot + (calls - 1) * stride, stride do
        remaining = remaining - cost
        reply[place + 1], reply[place + 2], reply[place + 3] = remaining, resetMs, receipt
      end
      value, at, slot = value == '' and segment or value .. segment, at + HEADER_SIZE + size, slot + 3
      after = endsAt > after and endsAt or after
    end
    if before > 0 and at ~= #bytes + 1 then
      return
    end
    if after == before then
      updated[record] = value
    else
      update(record, value, before, after)
    end
    cursor, out, done = cursor + calls * width, out + calls * stride, done + calls
  end
end

for index = 1, #rules do
  rules[index].algorithm = require(rules[index].algorithm)
end

local general
while request[cursor] and work < WORK_BUDGET do
  local mode = request[cursor]
  if type(mode) == 'number' then
    local width = request[cursor + 1] * 2
    local first, last = cursor + 3, cursor + 1 + width
    local stop = last + 2 + request[cursor + 2] * width
    -- Bit 4 of the mode admits to the fast path; with bit 8, calls in a row on one subject are charged as one.
    local fast, merges = mode >= 4, mode >= 8
    cursor = last + 2
    while cursor < stop and work < WORK_BUDGET do
      if fast then
        pcall(admit, first, last, stop, merges)
      end
      if cursor < stop and (work < WORK_BUDGET or done == 0) then
        general = general or require('operations')
        general.decide(first, last, cursor, mode % 4, out, done)
        cursor, out, done = cursor + width, out + width * 1.5, done + 1
      end
    end
  else
    general = general or require('operations')
    general.command(cursor, out, done)
    cursor, out, done = cursor + 5, out + 1, done + 1
  end
end
reply[3] = done

-- Overwriting a value costs Redis less than half of replacing it, and moving a TTL as much as the write.
local KEYS = KEYS
for record = 1, recordCount do
  local value, old, expiresAt = updated[record], stored[record] or '', newExpiries[record]
  if not value or value == old then -- nothing to write
  elseif value == '' then
    call('UNLINK', KEYS[record])
  elseif not expiresAt and #value >= #old then
    call('SETRANGE', KEYS[record], '0', value)
  elseif not expiresAt then
    call('SET', KEYS[record], value, 'KEEPTTL')
  elseif #value == #old then
    call('SETRANGE', KEYS[record], '0', value)
    call('PEXPIREAT', KEYS[record], keyExpiry(expiresAt))
  else
    call('SET', KEYS[record], value, 'PXAT', keyExpiry(expiresAt))
  end
end

local changed = general and general.finish()
if batchId and (changed or next(updated)) then
  -- REPLY_GRACE_MS in reply.ts
  call('SET', KEYS[#KEYS], cmsgpack.pack(reply), 'PXAT', string.format('%d', deadline + 5000))
end
return reply
