-- A subject's block under one rule, as a segment: when it ends (6 bytes) and the offences so far (1).
-- After it ends, its offences are remembered for a day.
local records = require('records')
local now = require('batch').now

local FORMAT = '<I6B'
local DAY_MS = 86400000
local END_OF_TIME = 2 ^ 48 - 1

local blocks = {}

local function read(block)
  if not block or block.expiresAt <= now then
    return 0, 0
  end
  return struct.unpack(FORMAT, block.bytes)
end

local function write(block, record, rule, duration, offences)
  local endsAt = math.min(now + duration, END_OF_TIME - DAY_MS)
  block = block or records.add(record, rule.blockId)
  block.bytes, block.expiresAt = struct.pack(FORMAT, endsAt, offences), endsAt + (offences > 0 and DAY_MS or 0)
  return endsAt - now
end

function blocks.timeLeft(block)
  return math.max(0, (read(block)) - now)
end

-- Replaces any earlier block.
function blocks.hold(record, rule, duration)
  local _, block = records.open(record, rule)
  local _, offences = read(block)
  write(block, record, rule, duration, offences)
end

-- Takes the next step of the ladder, for at least the rule's own wait, and returns the block's length.
function blocks.offend(record, rule, wait)
  local _, block = records.open(record, rule)
  local _, offences = read(block)
  offences = math.min(offences + 1, #rule.blockFor)
  return write(block, record, rule, math.max(rule.blockFor[offences], wait), offences)
end

return blocks
