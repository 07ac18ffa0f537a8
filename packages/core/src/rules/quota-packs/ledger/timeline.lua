-- How `remaining` will change if nothing more is spent: the times in order, and the change at each. See standing.ts.
return function(packs)
  local times, changes = {}, {}
  local function change(time, amount)
    if time > now and time < END_OF_TIME then
      if not changes[time] then
        times[#times + 1] = time
      end
      changes[time] = (changes[time] or 0) + amount
    end
  end
  for _, pack in ipairs(packs) do
    local used = pack.resetsAt > now and pack.resetsAt > pack.startsAt and math.min(pack.used, pack.limit) or 0
    local left = pack.limit - used
    local renewed = pack.rollover and require('allowance').fullest(pack, left) or pack.limit
    left = pack.resetsAt > pack.startsAt and left or renewed
    change(pack.startsAt, left)
    if pack.resetsAt < pack.expiresAt then
      change(pack.resetsAt, renewed - left)
      left = renewed
    end
    change(pack.expiresAt, -left)
  end
  table.sort(times)
  return times, changes
end
