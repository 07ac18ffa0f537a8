-- A subject's block under one rule is a segment of its record. The payload is when the block ends (6 bytes) and the
-- number of offences so far (1 byte). The offences are remembered for a day after the end. Its twin is blocks.ts.
-- The segment's generation is 1 for a block that was set by hand over remembered offences, and otherwise 0.
local records = require('records')

local blocks = {}

-- When the block ends, the offences, and whether the latest of them started it.
local function read(record, stateId)
  local state = records.find(record, stateId - stateId % VARIANTS)
  if state.expiresAt == 0 then
    return 0, 0
  end
  local endsAt, offences = unpackStruct('<I6B', record, state.at)
  return endsAt, offences, offences > 0 and state.generation == 0
end

-- Returns the record with the block in it, and the block's length.
local function withBlock(record, stateId, duration, offences, generation)
  local id, endsAt = stateId - stateId % VARIANTS, math.min(now + duration, END_OF_TIME - DAY_MS)
  local expiresAt = endsAt + (offences > 0 and DAY_MS or 0)
  return records.replace(record, id, pack(HEADER .. 'I6B', id, generation, expiresAt, 7, endsAt, offences)), endsAt - now
end

function blocks.timeLeft(record, stateId)
  local endsAt = read(record, stateId)
  return endsAt > now and endsAt - now or 0
end

-- Replaces any earlier block.
function blocks.hold(record, stateId, duration)
  local _, offences = read(record, stateId)
  return withBlock(record, stateId, duration, offences, math.min(offences, 1))
end

-- Takes the next step of `blockFor`, but blocks for at least the rule's own wait.
function blocks.offend(record, rule, wait)
  local _, offences = read(record, rule.id)
  offences = math.min(offences + 1, #rule.blockFor)
  return withBlock(record, rule.id, math.max(rule.blockFor[offences], wait), offences, 0)
end

-- Lifts a block that an offence before that time started, and forgets the offence. Returns the record.
function blocks.pardon(record, stateId, blockFor, before)
  local endsAt, offences, isEarned = read(record, stateId)
  if isEarned and endsAt > now and math.min(now, endsAt - (blockFor[offences] or 0)) < before then
    return (withBlock(record, stateId, 0, offences - 1, 0))
  end
  return record
end

return blocks
