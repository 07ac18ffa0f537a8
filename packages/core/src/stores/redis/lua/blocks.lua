-- A subject's block under one rule, as a segment: when it ends (6 bytes) and the offences so far (1).
-- After it ends, its offences are remembered for a day.
local records = require('records')

local DAY_MS = 86400000

local blocks = {}

local function read(record, rule)
  local _, expiresAt, bytes, at = records.read(record, rule.blockId)
  if expiresAt == 0 then
    return 0, 0
  end
  return unpackStruct('<I6B', bytes, at)
end

local function write(record, rule, duration, offences)
  local endsAt = math.min(now + duration, END_OF_TIME - DAY_MS)
  local expiresAt = endsAt + (offences > 0 and DAY_MS or 0)
  records.write(record, rule.blockId, pack(HEADER .. 'I6B', rule.blockId, 0, expiresAt, 7, endsAt, offences), expiresAt)
  return endsAt - now
end

function blocks.timeLeft(record, rule)
  local endsAt = read(record, rule)
  return endsAt > now and endsAt - now or 0
end

-- Replaces any earlier block.
function blocks.hold(record, rule, duration)
  local _, offences = read(record, rule)
  write(record, rule, duration, offences)
end

-- Takes the next step of the ladder, for at least the rule's own wait, and returns the block's length.
function blocks.offend(record, rule, wait)
  local _, offences = read(record, rule)
  offences = math.min(offences + 1, #rule.blockFor)
  return write(record, rule, math.max(rule.blockFor[offences], wait), offences)
end

return blocks
