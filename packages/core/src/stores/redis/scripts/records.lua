-- A record is the one string key that holds a subject's small states under a limiter, a segment each.
-- docs/architecture.md shows its bytes. A segment of size 0 was cleared, and keeps only its generation.
-- Apart from `save`, these functions take a record's bytes and write nothing.
local SEGMENT_WORK, BYTE_WORK = 0.4, 0.005

local records = {}

-- The id, generation, expiresAt and size of the segment at `at`, and where the next one starts.
local function segmentAt(bytes, at)
  work = work + SEGMENT_WORK
  if at + HEADER_SIZE <= #bytes + 1 then
    local id, generation, expiresAt, size = unpackStruct(HEADER, bytes, at)
    local after = at + HEADER_SIZE + size
    if expiresAt > 0 and after <= #bytes + 1 then
      return id, generation, expiresAt, size, after
    end
  end
  error(FOREIGN_VALUE, 0)
end

-- The state with that id: its generation and expiresAt, and its payload as `size` of the `bytes` from `at` on.
-- A blank state has expiresAt 0 and no payload.
function records.find(bytes, wanted)
  local state, at = { generation = now % GENERATIONS, expiresAt = 0, bytes = bytes, at = 1, size = 0 }, 1
  while at <= #bytes do
    local id, generation, expiresAt, size, after = segmentAt(bytes, at)
    if id == wanted and expiresAt > now then
      state.generation, state.expiresAt, state.at, state.size = generation, size > 0 and expiresAt or 0, at + HEADER_SIZE, size
    end
    at = after
  end
  return state
end

-- The ids of all segments, with those that have expired or were cleared.
function records.ids(bytes)
  local ids, at = {}, 1
  while at <= #bytes do
    local id, _, _, _, after = segmentAt(bytes, at)
    ids[#ids + 1], at = id, after
  end
  return ids
end

-- Replaces or adds a segment, or removes it if `segment` is ''. Expired segments are dropped.
function records.replace(bytes, wanted, segment)
  local result, at, keptFrom = '', 1, 1
  while at <= #bytes do
    local id, _, expiresAt, _, after = segmentAt(bytes, at)
    if id == wanted or expiresAt <= now then
      result, keptFrom = result .. string.sub(bytes, keptFrom, at - 1), after
      if id == wanted then
        result, segment = result .. segment, ''
      end
    end
    at = after
  end
  work = work + #bytes * BYTE_WORK
  return result .. string.sub(bytes, keptFrom) .. segment
end

-- Ends a state early. What is left is its next generation, so that earlier charges cannot be refunded into it.
function records.clear(bytes, id, generation, expiresAt)
  return records.replace(bytes, id, pack(HEADER, id, (generation + GENERATION_STRIDE) % GENERATIONS, expiresAt, 0))
end

-- Clears the block of the rule that has this state, and its states under every algorithm and window.
function records.reset(bytes, stateId)
  local result, at, blockId = bytes, 1, stateId - stateId % VARIANTS
  while at <= #bytes do
    local id, generation, expiresAt, size, after = segmentAt(bytes, at)
    if id - id % VARIANTS == blockId and size > 0 then
      local isGone = id == blockId or expiresAt <= now
      result = isGone and records.replace(result, id, '') or records.clear(result, id, generation, expiresAt)
    end
    at = after
  end
  return result
end

local function lastEnd(bytes)
  local last, at = 0, 1
  while at <= #bytes do
    local _, _, expiresAt, _, after = segmentAt(bytes, at)
    last, at = math.max(last, expiresAt), after
  end
  return last
end

function records.save(key, old, new)
  local oldEnd, newEnd, lastExpiry, lastExpiryText = lastEnd(old), lastEnd(new), nil, nil
  $WRITE_RECORD
end

return records
