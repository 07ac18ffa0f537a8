-- An exact log of hits, one per millisecond. See sliding-window.ts.
-- Payload: the usage, the newest hit's amount, the oldest hit's age, the tree's two counters, then the tail as
-- MessagePack pairs of span and amount. With no tree, the tail starts at the oldest hit.
local FIELDS, FIELDS_SIZE = '<I6I6I5I4I4', 25
local SEGMENT = HEADER .. 'I6I6I5I4I4c0c0' -- the tail in two parts, to append without a copy
local FULL_TAIL = 160 -- bytes, or about 50 hits

-- Drops the expired and the fully refunded hits from the start of a tail that has no tree before it.
local function trim(used, oldestAge, tail, maxAge)
  local offset = tail == '' and -1 or 0
  while offset >= 0 do
    local after, span, amount = cmsgpack.unpack_limit(tail, 2, offset)
    if oldestAge < maxAge and amount > 0 then
      return used, oldestAge, string.sub(tail, offset + 1)
    end
    used, oldestAge, offset = used - amount, oldestAge - span, after
  end
  return used, 0, ''
end

-- The payload's fields, without the hits that have left the window.
local function live(now, expiresAt, bytes, at, size, own)
  if expiresAt == 0 then
    return 0, 0, 0, 0, 0, ''
  end
  local used, newest, oldestAge, sealed, dropped = unpackStruct(FIELDS, bytes, at)
  local tail, maxAge = string.sub(bytes, at + FIELDS_SIZE, at + size - 1), expiresAt - now
  if oldestAge >= maxAge and sealed > 0 then
    used, oldestAge, sealed = require('hit-history').recount(newest, sealed, tail, own, maxAge)
  elseif oldestAge < maxAge then
    return used, newest, oldestAge, sealed, dropped, tail
  end
  if sealed == 0 then
    dropped, used, oldestAge, tail = 0, trim(used, oldestAge, tail, maxAge)
  end
  return used, newest, oldestAge, sealed, dropped, tail
end

return {
  used = function(_, now, expiresAt, bytes, at, size, own)
    local used, _, _, sealed, _, tail = live(now, expiresAt, bytes, at, size, own)
    if #tail >= FULL_TAIL then
      require('hit-tree').verify(own, sealed)
    end
    return used
  end,
  waitUntil = function(_, now, keep, expiresAt, bytes, at, size, own)
    local used, newest, age, sealed, _, tail = live(now, expiresAt, bytes, at, size, own)
    if keep < used - 1 then
      age = require('hit-history').ageBeyond(newest, sealed, tail, own, keep)
    end
    return expiresAt - age - now
  end,
  charge = function(rule, now, amount, final, generation, expiresAt, bytes, at, size, own)
    local used, newest, oldestAge, sealed, dropped, tail = live(now, expiresAt, bytes, at, size, own)
    local newestAt = expiresAt - rule.window
    local span, added = now > newestAt and now - newestAt or 0, ''
    if not final and (used + amount > rule.limit or #tail >= FULL_TAIL) then
      return nil
    elseif used > 0 and span > 0 then
      if #tail >= FULL_TAIL then
        sealed, dropped, tail = require('hit-history').shorten(sealed, dropped, tail, own, expiresAt, oldestAge)
      end
      newest, oldestAge, added = 0, oldestAge + span, cmsgpack.pack(span, newest)
    end
    used, newest, expiresAt, size = used + amount, newest + amount, expiresAt + span, FIELDS_SIZE + #tail + #added
    local segment = pack(SEGMENT, rule.stateId, generation, expiresAt, size, used, newest, oldestAge, sealed, dropped, tail, added)
    return segment, expiresAt, newestAt + span, used, expiresAt - oldestAge - now
  end,
  refund = function(rule, now, chargedAt, amount, generation, expiresAt, bytes, at, size, own)
    local used, newest, oldestAge, sealed, dropped, tail = live(now, expiresAt, bytes, at, size, own)
    local hitAge, maxAge = expiresAt - rule.window - chargedAt, oldestAge + 1
    if used == 0 or hitAge < 0 or hitAge > oldestAge then
      return nil
    elseif hitAge == 0 then
      amount = math.min(amount, newest)
      newest = newest - amount
    else
      amount, tail = require('hit-history').refund(sealed, tail, own, hitAge, amount)
    end
    used = used - amount
    if hitAge == oldestAge and sealed > 0 then
      used, oldestAge, sealed = require('hit-history').recount(newest, sealed, tail, own, maxAge)
    end
    if sealed == 0 then
      dropped, used, oldestAge, tail = 0, trim(used, oldestAge, tail, maxAge)
    end
    size = FIELDS_SIZE + #tail
    return pack(SEGMENT, rule.stateId, generation, expiresAt, size, used, newest, oldestAge, sealed, dropped, tail, ''), expiresAt
  end,
}
