-- The commands on a subject's record that are the same under every rule. Each takes the id of the rule's state before
-- its own arguments. model/command.ts says what they do, and memory-backend.ts has their twins.
local records, blocks = require('records'), require('blocks')

local function onRecord(change)
  return function(key, ...)
    local old = call('GET', key) or ''
    local new = change(old, ...)
    if new ~= old then
      records.save(key, old, new)
    end
  end
end

return { block = onRecord(blocks.hold), reset = onRecord(records.reset), pardon = onRecord(blocks.pardon) }
