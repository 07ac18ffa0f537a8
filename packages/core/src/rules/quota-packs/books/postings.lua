-- Writes final charges into the usage and the history. See postings.ts.
local fields = require('expiring-fields')

-- The oldest entries of the history are deleted this many at a time or, after `history` was lowered, up to the second number.
local TRIM_EVERY, MAX_TRIM = 8, 64
local POSTING_WORK = 8

local postings = {}

-- A batch works out the day, and the name of its field, once for each zone.
local around, today, todayField

local function addEntry(rule, last, first, kind, id, parts, labels)
  local seq, expiresAt = (last or 0) + 1, now + BOOKS_KEPT_MS
  first = first or seq
  local excess = math.min(seq - rule.history - first + 1, MAX_TRIM)
  if excess >= TRIM_EVERY then
    local oldest = {}
    for at = 1, excess do
      oldest[at] = pack('>cI6', 'h', first + at - 1)
    end
    call('HDEL', rule.booksKey, unpack(oldest))
    first = first + excess
  end
  return 'seq', cmsgpack.pack(expiresAt, seq, first), pack('>cI6', 'h', seq), cmsgpack.pack(expiresAt, kind, id, parts, labels)
end

-- The field in which a value that has none yet is counted, and its usage so far. It adds to `writes` what else must change.
local function fieldForNewValue(rule, field, expiresAt, writes)
  local label = string.match(field, '^[^=]*')
  local stored = call('HMGET', rule.labelsKey, label, label .. '=')
  local values = fields.read(stored[1]) or 0
  if values >= MAX_LABEL_VALUES or field == label .. '=' then
    return label .. '=', fields.read(stored[2]) or 0
  end
  writes[#writes + 1] = label
  writes[#writes + 1] = cmsgpack.pack(expiresAt, values + 1)
  return field, 0
end

local function addByLabel(state, rule, names, stored, expiresAt, amount)
  local writes, added = {}, 0
  for at = 1, #names do
    local field, used = names[at], fields.read(stored[at + 1])
    if not used then
      field, used = fieldForNewValue(rule, field, expiresAt, writes)
      added = added + 1
    end
    writes[#writes + 1] = field
    writes[#writes + 1] = cmsgpack.pack(expiresAt, math.max(0, used + amount))
  end
  fields.write(state, rule, rule.labelsKey, stored[1], expiresAt, added, unpack(writes))
end

-- Reads all that `post` will change, so that a key which cannot be used fails a call before it has changed anything.
function postings.open(rule, day, labels)
  local dayField, names, byLabel = 'd', false, false
  if rule.labels then
    if rule.around ~= around then
      around, today = rule.around, require('periods').dayAt(rule, now)
      todayField = 'd' .. today
    end
    day = day == NO_DAY and today or day
    dayField = day == today and todayField or 'd' .. day
    if labels[1] then
      names = {}
      for at = 1, #labels do
        names[at] = dayField .. ' ' .. labels[at]
      end
      byLabel = call('HMGET', rule.labelsKey, '', unpack(names))
    end
  end
  work = work + POSTING_WORK
  return { day, dayField, call('HMGET', rule.booksKey, '', 'seq', dayField), names, byLabel }
end

-- Returns the day of the charge.
function postings.post(state, rule, opened, amount, changes, id, labels)
  local day, dayField, stored, names, byLabel = unpack(opened)
  local dayEnd = (day + 1) * DAY_MS
  if names and dayEnd + LABELS_KEPT_MS > now then
    addByLabel(state, rule, names, byLabel, dayEnd + LABELS_KEPT_MS, amount)
  end
  local expiresAt, used = dayEnd + BOOKS_KEPT_MS, fields.read(stored[3])
  local usage = rule.labels and expiresAt > now and cmsgpack.pack(expiresAt, math.max(0, (used or 0) + amount))
  if rule.history then
    local last, first = fields.read(stored[2])
    if not usage then
      fields.write(state, rule, rule.booksKey, stored[1], now + BOOKS_KEPT_MS, 0, addEntry(rule, last, first, 'charge', id, changes, labels))
    else
      expiresAt = math.max(expiresAt, now + BOOKS_KEPT_MS)
      fields.write(state, rule, rule.booksKey, stored[1], expiresAt, used and 0 or 1, dayField, usage, addEntry(rule, last, first, 'charge', id, changes, labels))
    end
  elseif usage then
    fields.write(state, rule, rule.booksKey, stored[1], expiresAt, used and 0 or 1, dayField, usage)
  end
  return day
end

function postings.note(state, rule, kind, id, parts)
  if rule.history then
    local stored = call('HMGET', rule.booksKey, '', 'seq')
    local last, first = fields.read(stored[2])
    fields.write(state, rule, rule.booksKey, stored[1], now + BOOKS_KEPT_MS, 0, addEntry(rule, last, first, kind, id, parts, {}))
  end
end

return postings
