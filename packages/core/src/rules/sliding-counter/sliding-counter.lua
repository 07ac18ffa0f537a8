-- The payload is the usage of the window that starts two windows before expiresAt, and of the one before it.

-- Declares the `quotient` and `remainder` of `count` times `span` over `whole`. Most calls need no module for that.
#block DIVIDE
local quotient, remainder = count * span
if quotient < EXACT_PRODUCT then
  remainder = quotient % whole
  quotient = (quotient - remainder) / whole
else
  quotient, remainder = require('mul-div')(count, span, whole)
end

#block USED
local window = rule.window
-- The start of the present window, its usage and that of the one before.
local start, current, previous = now - now % window, 0, 0
if expiresAt > 0 then
  start, current, previous = expiresAt - 2 * window, unpackStruct('<I6I6', bytes, at)
  if now >= start + window then
    start, current, previous = start + window, 0, current
  end
end
local used = current + previous
if previous > 0 and now > start then
  local count, span, whole = previous, start + window - now, window
  $DIVIDE
  used = current + quotient + (remainder > 0 and 1 or 0)
end

#block WAIT_UNTIL
local count, span, whole, slidOutAt = keep, window, current, start + 2 * window
if current <= keep then
  count, whole, slidOutAt = keep - current, previous, start + window
end
$DIVIDE
waitMs = slidOutAt - quotient - now

#block CHARGE
local keep, waitMs = used + amount - 1, nil
current, endsAt, chargedAt = current + amount, start + 2 * window, start > now and start or now
$WAIT_UNTIL
segment, resetMs = pack(HEADER .. 'I6I6', rule.id, generation, endsAt, 12, current, previous), waitMs

#block REFUND
start, current, previous = expiresAt - 2 * window, unpackStruct('<I6I6', bytes, at)
if chargedAt >= start then
  current = math.max(0, current - amount)
elseif chargedAt >= start - window then
  previous = math.max(0, previous - amount)
end
segment = pack(HEADER .. 'I6I6', rule.id, generation, expiresAt, 12, current, previous)
