-- What every script starts and ends with. generate.ts puts decide.lua, commands.lua or key-commands.lua into it.
--
-- KEYS     The body's keys. If there is a batch id, one more follows: the key that keeps the reply.
-- ARGV[1]  The deadline, by Redis's clock. A batch that arrives later runs nothing.
-- ARGV[2]  The body's request, as a JSON list.
-- ARGV[3]  The injected clock's reading. It is empty or missing if there is none.
-- ARGV[4]  The batch id, if the batch must not run twice.
-- Reply    Redis's time and the time that the rules saw, each as milliseconds before the deadline. Then come the body's
--          results for the operations that ran. One more value means that the last of them was costly.
#block FRAME
local call, pack, unpackStruct, KEYS = redis.call, struct.pack, struct.unpack, KEYS

local serverNow
do
  local time = call('TIME')
  local microseconds = time[2] + 0
  serverNow = time[1] * 1000 + (microseconds - microseconds % 1000) / 1000
end
local deadline, now, clockShift = ARGV[1] + 0, serverNow, 0
if ARGV[3] and ARGV[3] ~= '' then
  -- Keys expire by Redis's clock. An injected one may stand still, so its keys get an extra hour.
  now, clockShift = ARGV[3] + 0, serverNow - ARGV[3] + 3600000
end
local reply = { deadline - serverNow, deadline - now, nil, nil, nil }

if ARGV[4] then
  -- A client may send a command twice. The second run repeats the first one's reply.
  local earlier = call('GET', KEYS[#KEYS])
  if earlier then
    reply, now = cmsgpack.unpack(earlier)
    reply[1], reply[2] = deadline - serverNow, deadline - now
    return reply
  end
  -- This writes nothing, but fails the whole batch now if the server is full or read-only.
  call('SET', KEYS[#KEYS], '', 'XX')
end
if serverNow > deadline then
  return reply
end

-- Redis builds every function and table anew on each call, and each local that a function uses costs as much as a
-- table. So modules are built only when first required, and share only `now`, `clockShift` and `work` with the body.
-- `work` is about the microseconds that long loops have taken so far.
local modules, work = nil, 0
local function require(name)
  modules = modules or {}
  if not modules[name] then
    local call, pack, unpackStruct = redis.call, struct.pack, struct.unpack
    $BUILD_MODULE
  end
  return modules[name]
end

-- The body moves `out` to the last place that it has filled in the reply.
local request, out, hasChanged = cjson.decode(ARGV[2]), REPLY_HEADER_SIZE, false
$BODY

if modules and modules.algorithms then
  modules.algorithms.saveOwnKeys()
end
if ARGV[4] and hasChanged then
  call('SET', KEYS[#KEYS], cmsgpack.pack(reply, now), 'PXAT', string.format('%d', deadline + REPLY_KEPT_MS))
end
return reply

-- Replaces the record `old` under `key` with `new`. Their last segments end at `oldEnd` and `newEnd`.
-- A key expires at the next whole second, so that most writes keep its TTL. Overwriting a value costs Redis less than
-- half of replacing it, and moving a TTL costs as much as the write.
#block WRITE_RECORD
local expiry = newEnd + -newEnd % 1000
local keepsTtl = expiry == oldEnd + -oldEnd % 1000
if not keepsTtl and expiry ~= lastExpiry then
  lastExpiry, lastExpiryText = expiry, string.format('%d', expiry + clockShift)
end
if new == '' then
  call('UNLINK', key)
elseif #new == #old or (keepsTtl and #new > #old) then
  call('SETRANGE', key, '0', new)
  if not keepsTtl then
    call('PEXPIREAT', key, lastExpiryText)
  end
elseif keepsTtl then
  call('SET', key, new, 'KEEPTTL')
else
  call('SET', key, new, 'PXAT', lastExpiryText)
end
