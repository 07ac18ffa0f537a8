-- Pays what an account owes out of whatever it has. See debt.ts.
local ledger, spending = require('ledger'), require('spending')

local function expiredAllowance(state, rule, pack)
  if pack.startsAt > now or pack.resetsAt == 0 or math.min(pack.resetsAt, pack.expiresAt) > now then
    return 0
  end
  local units = pack.resetsAt > pack.startsAt and math.max(0, pack.limit - pack.used) or 0
  local from = math.max(pack.resetsAt, pack.startsAt)
  if from < pack.expiresAt then
    local nextRenewal = require('periods').nextRenewal
    local _, first = nextRenewal(state, rule, pack, math.max(from, pack.resetsAt + SHORTEST_PERIOD_MS))
    local _, last = nextRenewal(state, rule, pack, math.min(now, pack.expiresAt - 1))
    units = units + pack.limit * math.max(0, last - first + (pack.expiresAt <= now and 1 or 0))
  end
  return units
end

return function(state, rule, ended)
  local missed, payments = 0, {}
  for _, packs in ipairs({ ended or {}, ledger.packsWithFree(state, rule) }) do
    for _, pack in ipairs(packs) do
      missed = math.min(state.owed, missed + expiredAllowance(state, rule, pack))
    end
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
