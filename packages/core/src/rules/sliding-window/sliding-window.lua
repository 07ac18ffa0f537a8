-- An exact log of hits, one per millisecond. The newest was one window before expiresAt, and ages count back from it.
-- The payload is the usage, the newest hit's amount, the oldest hit's age and the tree's two counters. After those
-- comes the tail, as MessagePack pairs of span and amount. With no tree, the tail starts at the oldest hit.

-- Drops the hits that are `maxAge` old or fully refunded from the start of a tail that has no tree before it.
#block TRIM
local offset, whole = tail == '' and -1 or 0, tail
dropped, tail = 0, ''
while offset >= 0 do
  local after, span, hitAmount = cmsgpack.unpack_limit(whole, 2, offset)
  if oldestAge < maxAge and hitAmount > 0 then
    tail = string.sub(whole, offset + 1)
    break
  end
  used, oldestAge, offset = used - hitAmount, oldestAge - span, after
end
oldestAge = tail == '' and 0 or oldestAge

#block USED
local used, newest, oldestAge, sealed, dropped, tail, maxAge = 0, 0, 0, 0, 0, '', expiresAt - now
if expiresAt > 0 then
  used, newest, oldestAge, sealed, dropped = unpackStruct('<I6I6I5I4I4', bytes, at)
  tail = string.sub(bytes, at + LOG_FIELDS_SIZE, at + size - 1)
  if oldestAge >= maxAge then
    if sealed > 0 then
      local ok
      ok, used, oldestAge, sealed = pcall(require('hit-history').recount, newest, sealed, tail, rule.ownKey, maxAge)
      failure = not ok and used
    end
    if sealed == 0 then
      $TRIM
    end
  end
end

#block WAIT_UNTIL
local age = keep < used - 1 and require('hit-history').ageBeyond(newest, sealed, tail, rule.ownKey, keep) or oldestAge
waitMs = expiresAt - age - now

#block CHARGE
local newestAt, added = expiresAt - rule.window, ''
local span = now > newestAt and now - newestAt or 0
if used > 0 and span > 0 then
  if #tail >= FULL_TAIL_SIZE then
    if final then
      sealed, dropped, tail = require('hit-history').shorten(sealed, dropped, tail, rule.ownKey, expiresAt, oldestAge)
    else
      needsFinal, failure = true, select(2, pcall(require('hit-tree').verify, rule.ownKey, sealed))
    end
  end
  -- MessagePack has a number below 128 as that byte, which costs Redis less to write by hand.
  added = span < 128 and newest < 128 and string.char(span, newest) or cmsgpack.pack(span, newest)
  newest, oldestAge = 0, oldestAge + span
end
endsAt, chargedAt, resetMs = expiresAt + span, newestAt + span, expiresAt + span - oldestAge - now
-- The tail is joined on, because `pack` would copy it a byte at a time.
segment = pack(HEADER .. 'I6I6I5I4I4', rule.id, generation, endsAt, LOG_FIELDS_SIZE + #tail + #added, used + amount, newest + amount, oldestAge, sealed, dropped) .. tail .. added

#block REFUND
local hitAge, maxAge = expiresAt - rule.window - chargedAt, oldestAge + 1
if used > 0 and hitAge >= 0 and hitAge <= oldestAge then
  if hitAge == 0 then
    amount = math.min(amount, newest)
    newest = newest - amount
  else
    amount, tail = require('hit-history').refund(sealed, tail, rule.ownKey, hitAge, amount)
  end
  used = used - amount
  if hitAge == oldestAge and sealed > 0 then
    used, oldestAge, sealed = require('hit-history').recount(newest, sealed, tail, rule.ownKey, maxAge)
  end
  if sealed == 0 then
    $TRIM
  end
  segment = pack(HEADER .. 'I6I6I5I4I4', rule.id, generation, expiresAt, LOG_FIELDS_SIZE + #tail, used, newest, oldestAge, sealed, dropped) .. tail
end
