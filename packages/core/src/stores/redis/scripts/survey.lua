-- Shows which server a call has reached. See layout.ts.
-- KEYS[1]  The key by which a proxy would route the call.
-- KEYS[2]  A marker. The first call to reach a server leaves its number, ARGV[1], there, and every call is told that
--          number. Without ARGV[1] the marker is deleted.
if not ARGV[1] then
  return { redis.call('UNLINK', KEYS[2]) }
end
redis.call('SET', KEYS[2], ARGV[1], 'NX', 'PX', '60000')
return { redis.call('GET', KEYS[2]) + 0 }
