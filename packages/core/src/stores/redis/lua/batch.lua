-- What the modules of one script call share. driver.lua fills it in.
local GRAIN_MS = 1000

local batch = {
  now = 0, -- the one clock reading
  id = false, -- unique to this call, if it moves permits or packs
  work = 0, -- about the microseconds spent on long loops; the driver stops when they pass its budget
  clockShift = 0, -- from `now` to the clock that expires keys
}

local expiryTexts = {}

-- The PXAT of a key whose state ends at `time`. It is rounded up, so that most writes can leave the TTL alone.
function batch.keyExpiry(time)
  local rounded = time + -time % GRAIN_MS
  local text = expiryTexts[rounded]
  if not text then
    text = string.format('%d', rounded + batch.clockShift)
    expiryTexts[rounded] = text
  end
  return text
end

batch.grain = GRAIN_MS

return batch
