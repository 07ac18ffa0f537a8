-- Migrates an account whose `live` field was last written by 0.1.0, which left `terms` as it was. The two agree once the
-- account is saved, so this runs at most once for it.
local terms = require('pack-terms')

-- 0.1.0 renewed every pack by the ledger's day or month. Its usage goes into the latest true period in which it can have
-- been spent. If 0.2.0 has seen such a renewal, the row also has the wrong end that it saw, and the usage at that time.
local function correctPeriod(state, rule, pack, row)
  local wrongEnd, trueEnd, seenEnd, seenUsed = pack.resetsAt, row[3], row[6], row[8]
  pack.resetsAt = trueEnd
  if wrongEnd ~= seenEnd then
    pack.resetsAt = require('periods').endOf(state, rule, pack, math.min(now, wrongEnd - 1))
    pack.used = pack.used + (pack.resetsAt == trueEnd and seenUsed or 0)
  end
end

return function(state, rule, packs, bytes)
  local values, rows = cmsgpack.unpack(bytes), {}
  for at = 1, #values, 2 do
    assert(type(values[at + 1]) == 'table', FOREIGN_VALUE)
    rows[values[at]] = values[at + 1]
  end
  for _, pack in ipairs(packs) do
    local row = rows[pack.id]
    rows[pack.id] = nil
    if not row then
      -- 0.1.0 granted this pack, or took it out of the archive.
      terms.loadArchived(state, pack)
    else
      terms.apply(pack, row)
      if pack.resetsAt ~= row[3] and terms.hasOwnSchedule(pack) then
        correctPeriod(state, rule, pack, row)
      end
      pack.notified = pack.resetsAt == row[3] and pack.notified or nil
    end
  end
  -- The rows that are left belong to packs that 0.1.0 ended or archived.
  for id, row in pairs(rows) do
    if (call('HGET', state.key, '#' .. id) or '') ~= '' then
      call('HSET', state.key, '+' .. id, cmsgpack.pack(row))
    end
  end
  state.changed = true
end
