-- The commands that read and restore an account's books. See book-commands.ts.
local ledger, standing, ids = require('ledger'), require('standing'), require('pack-ids')
local fields, statements = require('expiring-fields'), require('statements')

local SHARES, PARTS = 5, 4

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

function readers.days(_, rule, cursor)
  return scan(rule.booksKey, cursor, 'd*')
end

function readers.labels(_, rule, cursor)
  return scan(rule.labelsKey, cursor, 'd*=*')
end

function readers.ids(state, rule, cursor)
  local page = scan(rule.idsKey, cursor, 'c*')
  for _, row in ipairs(page[2]) do
    for _, share in ipairs(row[SHARES]) do
      for _, part in ipairs(share[PARTS]) do
        part[1], part[3] = ids.followReplacements(state, {}, part[1], part[3])
      end
    end
  end
  return page
end

-- The cursor is the number of the next entry.
function readers.history(_, rule, cursor)
  local last, first = fields.read(call('HGET', rule.booksKey, 'seq'))
  local newest, names, rows = cursor == '0' and last or tonumber(cursor), {}, {}
  for seq = newest, math.max(first or newest + 1, newest - BOOK_PAGE + 1), -1 do
    names[#names + 1] = pack('>cI6', 'h', seq)
  end
  for at, bytes in ipairs(names[1] and call('HMGET', rule.booksKey, unpack(names)) or names) do
    if not fields.read(bytes) then
      break
    end
    rows[at] = { string.format('h%d', newest - at + 1), cmsgpack.unpack(bytes) }
  end
  work = work + 1 + 3 * #rows
  return { #rows == BOOK_PAGE and string.format('%d', newest - BOOK_PAGE) or '0', rows }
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

function commands.readBooks(state, rule, _, cursors)
  local pages = {}
  for at, cursor in ipairs(cursors) do
    pages[at] = readers[cursor[1]](state, rule, cursor[2])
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

function commands.restoreBooks(state, rule, _, book, rows)
  if state.permanent or require('eviction').refusal then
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
