-- A record is the one string key that holds a subject's small states under a limiter. Each is a segment:
--   id (6 bytes), generation (2), expiresAt (6), size (2), then `size` bytes of its algorithm's own.
-- A segment of size 0 was cleared by a reset. Those of rules that this call does not know are kept as they are.
-- In memory a record is a list of states, read with one MGET and written once.
local batch = require('batch')
local call, pack, unpackStruct = redis.call, struct.pack, struct.unpack

local HEADER, SEGMENT, HEADER_SIZE = '<I6I2I6I2', '<I6I2I6I2c0', 16
local GENERATIONS, VARIANTS = 65536, 2 ^ 24
local now, grain = batch.now, batch.grain

local records = {}
local algorithms, stored
local firsts, storedExpiry, foreign = {}, {}, {}

-- Reads the first `count` KEYS. `algorithmsById` decode and encode their segments.
function records.read(count, algorithmsById)
  algorithms, stored = algorithmsById, call('MGET', unpack(KEYS, 1, count))
  local missing = {}
  for index = 1, count do
    if not stored[index] then
      missing[#missing + 1] = KEYS[index]
    end
  end
  -- MGET shows a key of another type as missing, and a write would destroy it.
  if #missing > 0 and call('EXISTS', unpack(missing)) > 0 then
    for index = 1, count do
      foreign[index] = not stored[index] and call('EXISTS', KEYS[index]) == 1
    end
  end
end

local function parse(index)
  local bytes, first, at, lastExpiry = stored[index] or '', false, 1, 0
  while at <= #bytes do
    local id, generation, expiresAt, size = unpackStruct(HEADER, bytes, at)
    at = at + HEADER_SIZE
    if at + size > #bytes + 1 then
      break
    elseif expiresAt > now then
      first = { id = id, generation = generation, expiresAt = expiresAt, next = first, used = 0 }
      local algorithm = algorithms[id]
      if not algorithm then
        first.bytes = string.sub(bytes, at, at + size - 1)
      elseif size > 0 then
        algorithm.decode(first, bytes, at, size)
      else
        first.expiresAt, first.clearedUntil = 0, expiresAt
        algorithm.blank(first)
      end
    end
    at, lastExpiry = at + size, expiresAt > lastExpiry and expiresAt or lastExpiry
  end
  if foreign[index] or at ~= #bytes + 1 or (lastExpiry == 0 and stored[index]) then
    error('the key holds a foreign value')
  end
  firsts[index], storedExpiry[index] = first, lastExpiry
  return first
end

local function add(index, id)
  local state = { id = id, generation = now % GENERATIONS, expiresAt = 0, next = firsts[index], used = 0 }
  firsts[index] = state
  return state
end
records.add = add

-- The rule's state, blank if it has none yet, and its block if there is one.
function records.open(index, rule)
  local segment = firsts[index]
  if segment == nil then
    segment = parse(index)
  end
  local id, blockId, state, block = rule.stateId, rule.blockId, nil, nil
  while segment do
    if segment.id == id then
      state = segment
    elseif segment.id == blockId then
      block = segment
    end
    segment = segment.next
  end
  if id and not state then
    state = add(index, id)
    rule.algorithm.blank(state)
  end
  return state, block
end

-- Makes a state that has just ended look as it will to the next call.
function records.restart(state)
  state.generation, state.clearedUntil = now % GENERATIONS, nil
  algorithms[state.id].blank(state)
end

-- Clears the rule's block, and its state under every algorithm and window.
function records.reset(index, rule)
  local state = firsts[index]
  while state do
    if state.id == rule.blockId then
      state.expiresAt = 0
    elseif state.id - state.id % VARIANTS == rule.blockId and state.expiresAt > now and state.bytes ~= '' then
      state.generation = (state.generation + 1) % GENERATIONS
      if state.bytes then
        state.bytes = ''
      else
        state.expiresAt, state.clearedUntil = 0, state.expiresAt
        algorithms[state.id].blank(state)
      end
    end
    state = state.next
  end
end

function records.write(index)
  local state, value, lastExpiry = firsts[index], '', 0
  while state do
    local expiresAt, bytes = state.expiresAt, nil
    if expiresAt > now then
      bytes = state.bytes or algorithms[state.id].encode(state)
    elseif state.clearedUntil then
      expiresAt, bytes = state.clearedUntil, ''
    end
    if bytes then
      value = pack(SEGMENT, state.id, state.generation, expiresAt, #bytes, bytes) .. value
      lastExpiry = expiresAt > lastExpiry and expiresAt or lastExpiry
    end
    state = state.next
  end

  -- Setting a TTL costs Redis more than the write itself, and replacing a value more than overwriting it.
  local old, oldExpiry = stored[index] or '', storedExpiry[index]
  if value == old then
    return
  elseif value == '' then
    call('UNLINK', KEYS[index])
  elseif lastExpiry + -lastExpiry % grain ~= oldExpiry + -oldExpiry % grain then
    call('SET', KEYS[index], value, 'PXAT', batch.keyExpiry(lastExpiry))
  elseif #value == #old then
    call('SETRANGE', KEYS[index], '0', value)
  else
    call('SET', KEYS[index], value, 'KEEPTTL')
  end
end

return records
