-- One text that all processes agree on. Its twin is secret.ts. The key is a hash with the one field "secret".
return {
  agreeOnSecret = function(key, candidate, keepMs)
    local kept = call('HGET', key, 'secret')
    -- A server that is full or read-only goes without, so that the reads in the same batch still work.
    if kept or pcall(call, 'HSET', key, 'secret', candidate) then
      pcall(call, 'PEXPIREAT', key, require('key-expiry')(now + keepMs))
    end
    return kept or candidate
  end,
}
