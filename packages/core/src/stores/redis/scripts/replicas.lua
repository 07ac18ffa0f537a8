-- Says how far a primary's replicas have come. See replica-check.ts.
-- KEYS[1]  Keeps, for all processes, how many replicas the primary should have, and since when one has been missing.
-- Reply    The primary's replication id and offset, how many replicas it should have, and then { address, offset } for
--          each replica. It is empty if the server has no part in replication, or does not say.
local MAX_SILENCE_SECONDS = 5

local isAllowed, info = pcall(redis.call, 'INFO', 'replication')
if not isAllowed or not string.find(info, 'repl_backlog_active:1') then
  return {}
elseif not string.find(info, 'role:master') then
  return redis.error_reply('READONLY The server has become a replica')
end

local id = string.match(info, 'master_replid:(%x+)')
local replicas, live, isOneSyncing = {}, 0, false
-- A tool that only copies the data, such as redis-cli --rdb, is listed with port 0.
for ip, port, state, offset, lag in string.gmatch(info, 'ip=([^,]*),port=([1-9]%d*),state=([%w_]+),offset=(%d+),lag=(%d+)') do
  if state == 'online' then
    replicas[#replicas + 1] = { TEXT_MARK .. ip .. ':' .. port, tonumber(offset) }
    live = live + (tonumber(lag) <= MAX_SILENCE_SECONDS and 1 or 0)
  else
    isOneSyncing = true
  end
end

local old = redis.call('GET', KEYS[1])
local oldId, knownSyncs, expected, missingSince = cmsgpack.unpack(old or '')
if oldId ~= id then
  knownSyncs, expected, missingSince = 0, 0, nil
end
-- Every replica attaches with PSYNC, which redis-cli does not use. If one has attached since the last call and is gone
-- again, it may have just been promoted. One that is still getting its first copy is counted when it has that.
local syncs = tonumber(string.match(redis.call('INFO', 'commandstats'), 'cmdstat_psync:calls=(%d+)') or 0)
if syncs ~= knownSyncs and not isOneSyncing then
  knownSyncs, expected, missingSince = syncs, math.max(expected, math.min(syncs, 1)), nil
end

local now = redis.call('TIME')[1] * 1000
missingSince = live < expected and (missingSince or now)
if not missingSince or now - missingSince > REPLICA_MISSED_MS then
  expected, missingSince = live, false
end
local new = cmsgpack.pack(id, knownSyncs, expected, missingSince)
if new ~= old then
  redis.call('SET', KEYS[1], new, 'PX', 30 * DAY_MS)
end
return { TEXT_MARK .. id, tonumber(string.match(info, 'master_repl_offset:(%d+)')), expected, unpack(replicas) }
