-- Pays what an account owes out of whatever it has. See debt.ts.
local ledger, spending = require('ledger'), require('spending')

local function isIdle(pack)
  return pack.startsAt <= now and pack.resetsAt > 0 and math.min(pack.resetsAt, pack.expiresAt) <= now
end

return function(state, rule, ended)
  local payments, losing, carrying = {}, {}, {}
  for _, packs in ipairs({ ended or {}, ledger.packsWithFree(state, rule) }) do
    for _, pack in ipairs(packs) do
      if isIdle(pack) then
        table.insert((pack.rollover or 0) > 0 and packs ~= ended and carrying or losing, pack)
      end
    end
  end
  local owed = losing[1] and require('idle-periods')(state, rule, losing, state.owed, payments) or state.owed
  for _, pack in ipairs(carrying) do
    local left, used = owed, pack.used
    owed = require('idle-periods')(state, rule, { pack }, owed, payments)
    spending.renew(state, rule, pack, left - owed - (pack.used - used))
  end
  state.owed = spending.spend(state, rule, owed, payments)
  if payments[1] then
    local repayments = ledger.repayments(state)
    for _, payment in ipairs(payments) do
      spending.addPart(repayments, unpack(payment))
    end
    ledger.saveRepayments(state, repayments)
    state.changed = true
  end
end
