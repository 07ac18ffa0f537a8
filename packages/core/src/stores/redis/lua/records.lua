-- A record is the one string key that holds a subject's small states under a limiter, a segment each.
-- An id is a rule's part times VARIANTS, plus its variant's; variant 0 is the rule's block.
-- A segment of size 0 was cleared. Those of rules that a call does not know are kept as they are.
local VARIANTS = 2 ^ 24
local SEGMENT_WORK, BYTE_WORK = 0.4, 0.005
local GENERATION_STRIDE = 30011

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
  error('it holds a foreign value', 0)
end

-- A state's generation and expiresAt, then the bytes, place and size of its payload. A blank one has expiresAt 0.
function records.read(record, wanted)
  local bytes, at = updated[record] or stored[record] or '', 1
  while at <= #bytes do
    local id, generation, expiresAt, size, after = segmentAt(bytes, at)
    if id == wanted and expiresAt > now then
      return generation, size > 0 and expiresAt or 0, bytes, at + HEADER_SIZE, size
    end
    at = after
  end
  return now % GENERATIONS, 0, bytes, 1, 0
end

-- Replaces a segment, or removes it if `segment` is '', and drops the expired ones. With `moves` it goes to the
-- end, so that a call which commits every rule leaves them in the order that the fast path expects.
function records.write(record, wanted, segment, endsAt, moves)
  local bytes, at, value, before, after = updated[record] or stored[record] or '', 1, '', 0, endsAt
  local keptFrom = 1
  while at <= #bytes do
    local id, _, expiresAt, _, next = segmentAt(bytes, at)
    if id ~= wanted and expiresAt > now then
      after = expiresAt > after and expiresAt or after
    else
      value, keptFrom = value .. string.sub(bytes, keptFrom, at - 1), next
      if id == wanted and not moves then
        value, segment = value .. segment, ''
      end
    end
    at, before = next, expiresAt > before and expiresAt or before
  end
  work = work + #bytes * BYTE_WORK
  update(record, value .. string.sub(bytes, keptFrom) .. segment, before, after)
end

-- Ends a state early. What is left is its next generation, so that earlier charges cannot be refunded into it.
function records.clear(record, id, generation, expiresAt)
  records.write(record, id, pack(HEADER, id, (generation + GENERATION_STRIDE) % GENERATIONS, expiresAt, 0), expiresAt)
end

-- Clears a rule's block, and its state under every algorithm and window.
function records.reset(record, blockId)
  local bytes, at = updated[record] or stored[record] or '', 1
  while at <= #bytes do
    local id, generation, expiresAt, size, after = segmentAt(bytes, at)
    if id - id % VARIANTS == blockId and size > 0 then
      if id == blockId or expiresAt <= now then
        records.write(record, id, '', 0)
      else
        records.clear(record, id, generation, expiresAt)
      end
    end
    at = after
  end
end

return records
