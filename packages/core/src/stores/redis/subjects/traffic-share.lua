-- Lets the processes that are busy with one subject find out their shares of its traffic. The key is a number.
local KEPT_MS = '10000'

return {
  -- Adds a process's units, and returns those of all processes so far.
  addTraffic = function(key, units)
    local total = (call('GET', key) or 0) + units
    call('SET', key, string.format('%d', total), 'PX', KEPT_MS)
    return total
  end,
}
