-- Moves one state to another subject, which may lie in another slot. That takes three steps, each safe to repeat:
--   detach   Turns the state into a parcel under the old subject. Whatever is counted there later is a new state.
--   merge    Adds the parcel to the new subject's state, and leaves a receipt so that it is not added again.
--   discard  Deletes the parcel.
-- Each takes a subject's record, the state's own key, and the key of the parcel or of the receipt.
-- A parcel is a random token, and then MessagePack in hexadecimal, since replies and requests are text.
-- `rule` has the settings of a rate rule whose limit no usage reaches. It is false for a state that is no count.
local records, blocks = require('records'), require('blocks')

local TO_HEX, FROM_HEX = {}, {}
for byte = 0, 255 do
  local character, digits = string.char(byte), string.format('%02x', byte)
  TO_HEX[character], FROM_HEX[digits] = digits, character
end

-- The usage, and when it next falls.
local function measure(record, rule, ownKey)
  rule.ownKey = ownKey
  local remaining, resetMs = require(rule.algorithm).status(records.find(record, rule.id), rule, now)
  return rule.limit - remaining, now + resetMs
end

local function charge(record, rule, amount)
  local state = records.find(record, rule.id)
  require(rule.algorithm).commands.charge(state, rule, now, amount)
  return records.replace(record, rule.id, state.replacement)
end

local function readFields(key)
  local fields, cursor = {}, '0'
  repeat
    local page = call('HSCAN', key, cursor, 'COUNT', '500')
    for _, text in ipairs(page[2]) do
      fields[#fields + 1] = text
    end
    cursor = page[1]
  until cursor == '0'
  return fields
end

-- Puts the parcel's state in place of the subject's, and returns the record.
local function adopt(record, ownKey, id, parcel)
  call('UNLINK', ownKey)
  for at = 1, #parcel.fields, 2 do
    call('HSET', ownKey, parcel.fields[at], parcel.fields[at + 1])
  end
  call('PEXPIREAT', ownKey, require('key-expiry')(parcel.expiresAt))
  -- A module may have kept what it read from that key, so each is built anew.
  modules = nil
  return records.replace(record, id, parcel.segment)
end

-- The count whose usage falls first keeps its times. The other's usage is younger, and is charged to it now.
local function add(record, ownKey, rule, parcel)
  local used, fallsAt = measure(record, rule, ownKey)
  if parcel.used == 0 then
    return record
  elseif used > 0 and fallsAt < parcel.fallsAt then
    return charge(record, rule, parcel.used)
  end
  record = adopt(record, ownKey, rule.id, parcel)
  return used > 0 and charge(record, rule, used) or record
end

local function outlasts(parcel, record, id)
  local lead = id % VARIANTS == 0 and blocks.timeLeft(parcel.segment, id) - blocks.timeLeft(record, id) or 0
  return lead > 0 or (lead == 0 and parcel.expiresAt > records.find(record, id).expiresAt)
end

return {
  -- Returns the parcel, which is one from an interrupted move if there is any, or 0 if the state is blank.
  detach = function(recordKey, ownKey, parcelKey, id, rule, token)
    local text = call('GET', parcelKey)
    if text then
      return text
    end
    local old = call('GET', recordKey) or ''
    local state = records.find(old, id)
    if state.expiresAt > 0 then
      local segment = string.sub(old, state.at - HEADER_SIZE, state.at + state.size - 1)
      local parcel = { segment = segment, expiresAt = state.expiresAt, fields = readFields(ownKey) }
      if rule then
        parcel.used, parcel.fallsAt = measure(old, rule, ownKey)
      end
      text = token .. string.gsub(cmsgpack.pack(parcel), '.', TO_HEX)
      call('SET', parcelKey, text, 'PXAT', require('key-expiry')(state.expiresAt))
      work = work + #text / 20
    end
    local new = records.replace(old, id, '')
    if new ~= old then
      records.save(recordKey, old, new)
    end
    call('UNLINK', ownKey)
    return text or 0
  end,

  -- Returns 1, or 0 if the parcel has ended or has been merged before.
  merge = function(recordKey, ownKey, receiptKey, id, rule, hex)
    local parcel = cmsgpack.unpack((string.gsub(hex, '..', FROM_HEX)))
    work = work + #hex / 20
    if parcel.expiresAt <= now or call('EXISTS', receiptKey) == 1 then
      return 0
    end
    local old = call('GET', recordKey) or ''
    local new = old
    if rule and parcel.used then
      new = add(old, ownKey, rule, parcel)
    elseif outlasts(parcel, old, id) then
      new = adopt(old, ownKey, id, parcel)
    end
    if new ~= old then
      records.save(recordKey, old, new)
    end
    call('SET', receiptKey, '', 'PXAT', require('key-expiry')(parcel.expiresAt))
    return 1
  end,

  discard = function(_, _, parcelKey, token)
    if string.sub(call('GET', parcelKey) or '', 1, #token) == token then
      call('UNLINK', parcelKey)
    end
  end,
}
