-- Lets a debtor's leases lapse one by one, each at its own time. See `catchUp` in standing.ts.
local function lapseUntil(present, state, rule, advance)
  while state.owed > 0 do
    local leaseEnd = math.huge
    for other in pairs(state.reserved) do
      leaseEnd = math.min(leaseEnd, other)
    end
    if leaseEnd > present then
      break
    end
    now = leaseEnd - 1
    advance(state, rule)
    now = leaseEnd
    advance(state, rule)
  end
end

-- The rest of the batch shares `now`, so it is put back even if this account turns out to be damaged.
return function(state, rule, advance)
  local present = now
  local ok, failure = pcall(lapseUntil, present, state, rule, advance)
  now = present
  if not ok then
    error(failure, 0)
  end
end
