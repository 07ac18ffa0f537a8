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

-- The first page of each book, in the order of `exportBooks`, up to the last that may have any rows.
local function firstBookPages(state, rule, mayHaveStatements)
  for _, pack in ipairs(state.packs) do
    mayHaveStatements = mayHaveStatements or pack.resetsAt <= now
  end
  local hasOthers = call('EXISTS', rule.booksKey, rule.labelsKey, rule.idsKey) > 0
  if not (hasOthers or mayHaveStatements) then
    return {}
  end
  local cursors = {}
  for at, book in ipairs(hasOthers and { 'statements', 'days', 'labels', 'history', 'ids' } or { 'statements' }) do
    cursors[at] = { book, '0' }
  end
  return require('book-commands').readBooks(state, rule, now, cursors, {})
end

function commands.dump(state, rule, _, cursor)
  local page = call('HSCAN', state.key, cursor, 'COUNT', PAGE)
  local fields, known, revokedEarly, successors, archived, spentRows, rows = page[2], {}, {}, {}, {}, {}, {}
  local hasLines = false
  for at = 1, #fields, 2 do
    local mark, id, bytes = string.sub(fields[at], 1, 1), string.sub(fields[at], 2), fields[at + 1]
    if mark == '#' then
      known[#known + 1], archived[#archived + 1] = id, bytes ~= '' and bytes or nil
    elseif mark == '!' then
      revokedEarly[#revokedEarly + 1] = id
    elseif mark == '>' then
      successors[#successors + 1] = { id, { cmsgpack.unpack(bytes) } }
    elseif mark == '$' then
      hasLines = true
    end
  end
  work = work + PAGE_WORK + #fields
  local reply = { page[1], known, revokedEarly, successors, spentRows }
  if page[1] ~= '0' and not archived[1] then
    return reply
  end
  standing.catchUp(state, rule)
  local reservations, repayments = require('reservations'), ledger.repayments(state)
  local reserved, reservedLate = reservations.sumsById(state, ledger.packsWithFree(state, rule), reservations.heldParts(state, repayments))
  for _, bytes in ipairs(archived) do
    -- A lapsed reservation may just have made the pack live again, and then the last page has it too.
    local pack = ids.decodeArchived(state, bytes)
    spentRows[#spentRows + 1] = pack and rowOf(pack, reserved) or nil
  end
  if page[1] ~= '0' then
    return reply
  end
  for _, pack in ipairs(state.packs) do
    rows[#rows + 1] = rowOf(pack, reserved, reservedLate)
  end
  for per, pack in pairs(state.free) do
    if pack.resetsAt > now then
      rows[#rows + 1] = rowOf(pack, rule.free and rule.free.per == per and reserved or {})
    end
  end
  work = work + 3 * #rows + #repayments
  reply[#reply + 1] = { rows, math.max(0, state.owed - (reserved[DEBT_ID] or 0)), repayments, call('HGET', state.key, 'name') or '', ledger.firstOwedAt(state) }
  if cursor == '0' then
    -- An archived pack may have expired, and catching up may have written a line since the scan.
    reply[#reply + 1] = firstBookPages(state, rule, hasLines or archived[1] or state.changed)
  end
  return reply
end

local function addPast(state, past)
  for _, ended in ipairs(past.ended) do
    if not ids.has(state, ended.id) then
      ids.recordId(state, ended.id)
      if ended.isRevokedEarly then
        ids.recordRevokedEarly(state, ended.id)
      end
      if ended.successor then
        call('HSET', state.key, '>' .. ended.id, cmsgpack.pack(unpack(ended.successor)))
      end
    end
  end
  for _, pack in ipairs(past.spentPacks) do
    if not ids.has(state, pack.id) then
      require('pack-terms').enableFor(state, pack)
      ids.archive(state, pack)
    end
  end
  work, state.changed = work + 2 * (#past.ended + #past.spentPacks), true
end

local function isImporting(state)
  return call('HEXISTS', state.key, 'importing') == 1
end

local function lacksAny(state, packs)
  for _, pack in ipairs(packs) do
    work = work + 1
    if pack.expiresAt > now and not ids.has(state, pack.id) then
      return true
    end
  end
end

function commands.restore(state, rule, _, account, hasMore)
  standing.catchUp(state, rule)
  local origin = account.origin
  local isPermanent = origin.hasIds or origin.firstOwedAt > 0 or account.owed > 0 or account.repayments[1] ~= nil
  if require('eviction').refusal then
    return require('eviction').refusal
  elseif hasMore and isImporting(state) then
    return GRANTED
  elseif not ids.takesBackup(state, origin) or (not isPermanent and hasUsage(state)) then
    return lacksAny(state, account.packs) and LACKS_PACKS or KNOWN
  end
  local accountCommands = require('account-commands')
  if not state.permanent and origin.firstOwedAt > 0 then
    ledger.saveFirstOwedAt(state, origin.firstOwedAt)
  end
  state.owed, state.permanent = math.min(state.owed + account.owed, MAX_OWED), isPermanent
  if isPermanent then
    accountCommands.name(state, rule, now, account.name)
  end
  if account.repayments[1] then
    for _, payment in ipairs(ledger.repayments(state)) do
      table.insert(account.repayments, payment)
    end
    ledger.saveRepayments(state, account.repayments)
  end
  for name, offsets in pairs(account.zones) do
    accountCommands.zone(state, rule, now, name, offsets)
  end
  for _, pack in ipairs(account.free) do
    if (pack.resetsAt > now or account.owed > 0) and ledger.freePack(state, pack.per).resetsAt < pack.resetsAt then
      state.free[pack.per] = pack
    end
  end
  for at, pack in ipairs(account.packs) do
    state.packs[at] = pack
    ids.recordId(state, pack.id)
    require('pack-terms').enableFor(state, pack)
  end
  addPast(state, account)
  ids.archiveSpent(state, rule)
  if hasMore then
    call('HSET', state.key, 'importing', '')
  end
  work = work + 2 * #account.packs + #account.repayments
  return GRANTED
end

function commands.restorePast(state, rule, _, past, isLast)
  if not isImporting(state) then
    return 0
  end
  standing.catchUp(state, rule)
  addPast(state, past)
  if isLast then
    call('HDEL', state.key, 'importing')
  end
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
