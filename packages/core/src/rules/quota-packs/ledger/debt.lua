-- Pays what an account owes out of whatever it has. See debt.ts.
local ledger, spending, allowance = require('ledger'), require('spending'), require('allowance')

return function(state, rule, ended)
  local missed, payments, carrying = 0, {}, {}
  for _, packs in ipairs({ ended or {}, ledger.packsWithFree(state, rule) }) do
    for _, pack in ipairs(packs) do
      if (pack.rollover or 0) > 0 and packs ~= ended then
        carrying[#carrying + 1] = pack.startsAt <= now and pack.resetsAt <= now and pack or nil
      else
        missed = math.min(state.owed, missed + allowance.expired(state, rule, pack, now))
      end
    end
  end
  for _, pack in ipairs(carrying) do
    local paid = math.min(state.owed - missed, allowance.expired(state, rule, pack, now))
    spending.renew(state, rule, pack, paid)
    missed = missed + paid
  end
  if missed > 0 then
    payments[1] = { FREE_PACK_ID, missed, 0 }
  end
  state.owed = spending.spend(state, rule, state.owed - missed, payments)
  if payments[1] then
    local repayments = require('refunds').repayments(state)
    for _, payment in ipairs(payments) do
      spending.addPart(repayments, unpack(payment))
    end
    call('HSET', state.key, 'repaid', cmsgpack.pack({ unpack(repayments, math.max(1, #repayments - MAX_REPAYMENTS + 1)) }))
    state.changed = true
  end
end
