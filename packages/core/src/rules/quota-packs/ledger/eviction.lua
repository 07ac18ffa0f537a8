-- `refusal` is the result code for a grant or import if this server may evict packs or does not say, and otherwise false.
-- Being a module, it is worked out at most once for a batch. Dragonfly's cache mode has the policy "eviction".
local isAllowed, info = pcall(call, 'INFO', 'memory')
if not isAllowed then
  return { refusal = INFO_DENIED }
end
local evicts = string.find(info, '\nmaxmemory_policy:allkeys') or string.find(info, '\nmaxmemory_policy:eviction')
return { refusal = evicts ~= nil and not string.find(info, '\nmaxmemory:0\r') and EVICTING }
