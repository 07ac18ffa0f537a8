-- The commands that read and restore an account's books. See book-commands.ts.
local ledger, standing, ids = require('ledger'), require('standing'), require('pack-ids')
local fields, statements = require('expiring-fields'), require('statements')

local commands, readers = {}, {}

local function scan(key, cursor, pattern)
  local page, rows = call('HSCAN', key, cursor, 'MATCH', pattern, 'COUNT', BOOK_PAGE), {}
  for at = 1, #page[2], 2 do
    local row = { page[2][at], cmsgpack.unpack(page[2][at + 1]) }
    rows[#rows + 1] = row[2] > now and row or nil
  end
  work = work + 1 + #page[2]
  return { page[1], rows }
end

-- A span of days is read by name, since a scan would go through the whole history, which is in the same key.
function readers.days(_, rule, cursor, bounds)
  if not bounds.days then
    return scan(rule.booksKey, cursor, 'd*')
  end
  local names, rows = {}, {}
  -- A zone's date is at most one day ahead of UTC's.
  for day = math.max(bounds.days[1], math.floor((now - BOOKS_KEPT_MS) / DAY_MS)), math.min(bounds.days[2], math.floor(now / DAY_MS) + 1) do
    names[#names + 1] = 'd' .. day
  end
  for at, bytes in ipairs(names[1] and call('HMGET', rule.booksKey, unpack(names)) or names) do
    rows[#rows + 1] = fields.read(bytes) and { names[at], cmsgpack.unpack(bytes) } or nil
  end
  work = work + 1 + #names
  return { '0', rows }
end

function readers.labels(_, rule, cursor)
  return scan(rule.labelsKey, cursor, 'd*=*')
end

function readers.ids(_, rule, cursor)
  return scan(rule.idsKey, cursor, 'c*')
end

-- The cursor is the number of the next entry.
function readers.history(_, rule, cursor, bounds)
  local last, first = fields.read(call('HGET', rule.booksKey, 'seq'))
  if not last then
    return { '0', {} }
  end
  local newest = cursor ~= '0' and tonumber(cursor) or math.min(last, (bounds.before or math.huge) - 1)
  local size, names, rows = math.min(bounds.count or BOOK_PAGE, BOOK_PAGE), {}, {}
  for seq = newest, math.max(first, newest - size + 1, last - (rule.history or last) + 1), -1 do
    names[#names + 1] = pack('>cI6', 'h', seq)
  end
  for at, bytes in ipairs(names[1] and call('HMGET', rule.booksKey, unpack(names)) or names) do
    if not fields.read(bytes) then
      break
    end
    rows[at] = { string.format('h%d', newest - at + 1), cmsgpack.unpack(bytes) }
  end
  work = work + 1 + 3 * #rows
  return { #rows == size and string.format('%d', newest - size) or '0', rows }
end

function readers.statements(state, rule, cursor)
  standing.catchUp(state, rule)
  local page = call('HSCAN', state.key, cursor, 'MATCH', '[$#]*', 'COUNT', BOOK_PAGE)
  local found, live, wanted, rows = page[2], ids.packsById(state.packs), {}, {}
  for at = 1, #found, 2 do
    local mark, id = string.sub(found[at], 1, 1), string.sub(found[at], 2)
    if mark == '$' then
      wanted[id] = wanted[id] or live[id] or false
    elseif found[at + 1] ~= '' then
      local pack = ledger.packAt(cmsgpack.unpack(found[at + 1]), 1)
      wanted[id] = pack.expiresAt <= now and pack or wanted[id]
    end
  end
  for _, pack in ipairs(cursor == '0' and state.packs or {}) do
    wanted[pack.id] = pack.resetsAt <= now and pack or wanted[pack.id]
  end
  local reserved = statements.reservedIn(state)
  for id, pack in pairs(wanted) do
    statements.read(state, rule, id, pack, reserved, rows)
  end
  work = work + #found / 2
  return { page[1], rows, rows[1] and call('HGET', state.key, 'name') or '' }
end

function commands.readBooks(state, rule, _, cursors, bounds)
  local pages = {}
  for at, cursor in ipairs(cursors) do
    pages[at] = readers[cursor[1]](state, rule, cursor[2], bounds)
  end
  return pages
end

local function restoreField(state, rule, key, name, expiresAt, ...)
  name = string.sub(name, 1, 1) == 'h' and pack('>cI6', 'h', tonumber(string.sub(name, 2))) or name
  local stored = call('HMGET', key, '', name)
  local known = fields.read(stored[2])
  if expiresAt > now and (not known or (type(known) == 'number' and known < ...)) then
    fields.write(state, rule, key, stored[1], expiresAt, 0, name, cmsgpack.pack(expiresAt, ...))
  end
  work = work + 4
end

function commands.restoreBooks(state, rule, _, book, rows, origin)
  if not ids.takesBackup(state, origin) or require('eviction').refusal then
    return 0
  elseif book ~= 'statements' then
    for _, row in ipairs(rows) do
      restoreField(state, rule, rule[book .. 'Key'], unpack(row))
    end
    return 1
  end
  local linesById = {}
  for _, row in ipairs(rows) do
    local id, from, to, resetsAt, limit, used, revision = unpack(row)
    linesById[id] = linesById[id] or statements.load(state, id)
    if not statements.find(linesById[id], resetsAt) then
      table.insert(linesById[id], { from = from, to = to, resetsAt = resetsAt, limit = limit, used = used, stated = used, revision = revision })
    end
  end
  for id, lines in pairs(linesById) do
    statements.save(state, id, lines)
  end
  standing.keep(state, rule, now + BOOKS_KEPT_MS)
  return 1
end

local function withoutValues(list, blanks)
  for at, item in ipairs(list) do
    list[at] = type(item) == 'table' and withoutValues(item, blanks) or blanks[item] or item
  end
  return list
end

function commands.eraseLabels(_, rule, _, book, cursor, blanks)
  local key, erased = rule[book .. 'Key'], 0
  local page = call('HSCAN', key, cursor, 'COUNT', BOOK_PAGE)
  for at = 1, #page[2], 2 do
    local name, bytes = page[2][at], page[2][at + 1]
    local day, label = string.match(name, '^(d%d+ )(.*)')
    if book == 'labels' and blanks[label] then
      local rest = day .. blanks[label]
      local expiresAt, used = cmsgpack.unpack(bytes)
      call('HSET', key, rest, cmsgpack.pack(expiresAt, used + (fields.read(call('HGET', key, rest)) or 0)))
      erased = erased + call('HDEL', key, name)
    elseif book ~= 'labels' and string.find(bytes, '=', 1, true) then
      local edited = cmsgpack.pack(unpack(withoutValues({ cmsgpack.unpack(bytes) }, blanks)))
      if edited ~= bytes then
        call('HSET', key, name, edited)
        erased = erased + 1
      end
    end
  end
  work = work + 1 + 2 * #page[2]
  return { page[1], erased }
end

return commands
