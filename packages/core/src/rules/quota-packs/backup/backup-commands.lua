-- The commands behind `export`, `import` and `forget`. See backup-commands.ts.
local ledger, standing, ids = require('ledger'), require('standing'), require('pack-ids')

-- How many fields one step of an export reads.
local PAGE = '250'
local PAGE_WORK = 20

local commands = {}

local function rowOf(pack, reserved, reservedLate)
  local copy = setmetatable({}, { __index = pack })
  require('allowance').carryLate(copy, reservedLate and reservedLate[pack.id] or 0)
  return require('pack-terms').replyRow(copy, math.max(0, pack.used - (reserved[pack.id] or 0)), pack.resetsAt)
end

local function hasUsage(state)
  for _, pack in pairs(state.free) do
    if pack.resetsAt > now and pack.used > 0 then
      return true
    end
  end
  return false
end

function commands.dump(state, rule, _, cursor)
  local page = call('HSCAN', state.key, cursor, 'COUNT', PAGE)
  local fields, known, archived, rows, revokedEarly = page[2], {}, {}, {}, {}
  for at = 1, #fields, 2 do
    if string.sub(fields[at], 1, 1) == '#' then
      known[#known + 1], archived[#archived + 1] = string.sub(fields[at], 2), fields[at + 1] ~= '' and fields[at + 1] or nil
    elseif string.sub(fields[at], 1, 1) == '!' then
      revokedEarly[#revokedEarly + 1] = string.sub(fields[at], 2)
    end
  end
  work = work + PAGE_WORK + #fields
  if page[1] ~= '0' and not archived[1] then
    return { page[1], known, rows, 0, '', revokedEarly }
  end
  standing.catchUp(state, rule)
  local reservations = require('reservations')
  local reserved, reservedLate = reservations.sumsById(state, ledger.packsWithFree(state, rule), reservations.heldParts(state))
  for _, bytes in ipairs(archived) do
    -- A lapsed reservation may just have made the pack live again, and then the last page has it too.
    local pack = ids.decodeArchived(state, bytes)
    rows[#rows + 1] = pack and rowOf(pack, reserved) or nil
  end
  if page[1] ~= '0' then
    return { page[1], known, rows, 0, '', revokedEarly }
  end
  for _, pack in ipairs(state.packs) do
    rows[#rows + 1] = rowOf(pack, reserved, reservedLate)
  end
  for per, pack in pairs(state.free) do
    if pack.resetsAt > now then
      rows[#rows + 1] = rowOf(pack, rule.free and rule.free.per == per and reserved or {})
    end
  end
  work = work + 3 * #rows
  return { '0', known, rows, math.max(0, state.owed - (reserved[DEBT_ID] or 0)), call('HGET', state.key, 'name') or '', revokedEarly }
end

local function isImporting(state)
  return call('HEXISTS', state.key, 'importing') == 1
end

function commands.restore(state, rule, _, account)
  standing.catchUp(state, rule)
  local isPermanent = account.ids[1] ~= nil or account.owed > 0 or account.hasHistory
  if require('eviction').refusal then
    return require('eviction').refusal
  elseif account.hasHistory and isImporting(state) then
    return GRANTED
  elseif state.permanent or (not isPermanent and hasUsage(state)) then
    return KNOWN
  end
  local accountCommands = require('account-commands')
  for _, id in ipairs(account.ids) do
    ids.recordId(state, id)
  end
  for _, id in ipairs(account.revokedEarly) do
    ids.recordRevokedEarly(state, id)
  end
  state.owed, state.permanent, state.changed = account.owed, isPermanent, true
  if isPermanent then
    accountCommands.name(state, rule, now, account.name)
  end
  for name, offsets in pairs(account.zones) do
    accountCommands.zone(state, rule, now, name, offsets)
  end
  for _, pack in ipairs(account.free) do
    if pack.resetsAt > now and ledger.freePack(state, pack.per).resetsAt <= now then
      state.free[pack.per] = pack
    end
  end
  for at, pack in ipairs(account.packs) do
    state.packs[at] = pack
    require('pack-terms').enableFor(state, pack)
  end
  ids.archiveSpent(state, rule)
  if account.hasHistory then
    call('HSET', state.key, 'importing', '')
  end
  work = work + 2 * #account.ids
  return GRANTED
end

function commands.restoreHistory(state, rule, _, page)
  if not isImporting(state) then
    return 0
  end
  for _, id in ipairs(page.endedIds) do
    if not ids.has(state, id) then
      call('HSET', state.key, '#' .. id, '')
      if page.areRevokedEarly then
        ids.recordRevokedEarly(state, id)
      end
    end
  end
  if page.spentPacks[1] then
    standing.catchUp(state, rule)
    state.changed = true
  end
  for _, pack in ipairs(page.spentPacks) do
    if not ids.has(state, pack.id) then
      require('pack-terms').enableFor(state, pack)
      ids.archive(state, pack)
    end
  end
  if page.isLast then
    call('HDEL', state.key, 'importing')
  end
  work = work + 2 * (#page.endedIds + #page.spentPacks)
  return 1
end

function commands.forget(state, rule)
  -- An account with packs is erased unread, so that even a damaged one can be.
  if not state.permanent and not state.packs then
    ledger.decode(state)
  end
  local existed = state.permanent or hasUsage(state) or ledger.keptUntil(state) > now
  call('UNLINK', state.key, rule.idsKey, rule.booksKey, rule.labelsKey)
  local blank = ledger.load(state.key)
  for leaseEnd in pairs(state.reserved) do
    if leaseEnd > now then
      blank.reserved[leaseEnd], blank.packs, blank.free, blank.changed = {}, {}, {}, true
    end
  end
  for name in pairs(state) do
    state[name] = nil
  end
  for name, value in pairs(blank) do
    state[name] = value
  end
  return existed and 1 or 0
end

return commands
