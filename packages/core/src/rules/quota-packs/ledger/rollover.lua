-- Reads and writes the `rollover` field, which has a row for each pack with a rollover: its id, the most that it
-- carries, what it has carried, its usage and its reset time. 0.2.0 would drop them from `terms`, but leaves this alone.
local rollover = {}

-- Returns false if no pack has a rollover any more.
function rollover.encode(packs)
  local rows = {}
  for _, pack in ipairs(packs) do
    rows[#rows + 1] = pack.rollover and { pack.id, pack.rollover, pack.carried, pack.used, pack.resetsAt }
  end
  return rows[1] ~= nil and cmsgpack.pack(rows)
end

-- 0.2.0 renews a pack without carrying anything. That is made up for here, from the usage that was last written.
local function makeUp(state, rule, pack, used, resetsAt)
  local allowance, presentUsed, presentEnd = require('allowance'), pack.used, pack.resetsAt
  pack.used, pack.resetsAt = used, resetsAt
  local unspent = allowance.expired(state, rule, pack, math.min(presentEnd, pack.expiresAt) - 1)
  pack.used, pack.resetsAt, state.changed = presentUsed, presentEnd, true
  allowance.setCarried(pack, math.min(pack.rollover, unspent))
end

function rollover.decode(state, rule, packs, bytes)
  local rows = {}
  for _, row in ipairs(cmsgpack.unpack(bytes)) do
    assert(type(row[5]) == 'number', FOREIGN_VALUE)
    rows[row[1]] = row
  end
  for _, pack in ipairs(packs) do
    local row = rows[pack.id]
    if row then
      pack.rollover, pack.carried = row[2], row[3]
      if row[5] < pack.resetsAt then
        makeUp(state, rule, pack, row[4], row[5])
      end
    end
  end
  work, state.hasRollover = work + 2 * #packs, true
end

return rollover
