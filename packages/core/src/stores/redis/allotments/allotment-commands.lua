-- The commands that grant and end allotments. They work under any rate rule, through its own `charge` and `refund`.
-- commands.ts has their arguments and results, and held.lua the format.
local algorithms, held = require('algorithms'), require('held')

local MAX_ALLOTMENTS = 64
-- For this long, a process that was away can still have the unspent part of a lapsed allotment refunded.
local LAPSED_KEPT_MS = REPLY_KEPT_MS

local commands = {}

function commands.allot(rule, out, id, wanted, terms)
  local algorithm, state = algorithms.open(rule)
  local remaining, resetMs = algorithm.status(state, rule, now)
  local allotments = out.allotments
  remaining = remaining - held.sum(allotments)
  local units = math.min(wanted, math.floor(remaining / SHARES_OF_WHAT_IS_LEFT))
  local lifeMs = terms.keptMs and terms.lifeMs or math.min(terms.lifeMs, resetMs)
  local isBlocked = require('blocks').timeLeft(rule.record, rule.id) > 0
  if units < 1 or lifeMs == 0 or isBlocked or out.closedUntil > now or #allotments >= MAX_ALLOTMENTS then
    return 0
  end
  local endsAt = now + lifeMs
  local voidAt = math.min(terms.keptMs and endsAt + terms.keptMs or now + resetMs, END_OF_TIME)
  allotments[#allotments + 1] = { id = id, units = units, endsAt = endsAt, lapsesAt = endsAt + terms.graceMs, voidAt = voidAt }
  return { units, lifeMs, remaining, math.min(resetMs, ENDLESS_WAIT_MS), now }
end

function commands.settle(rule, out, id, spent)
  for place, one in ipairs(out.allotments) do
    if one.id == id then
      table.remove(out.allotments, place)
      if not one.charge then
        return spent > 0 and algorithms.runCommand(rule, 'charge', spent)
      end
      algorithms.runCommand(rule, 'refund', one.charge[1], one.charge[2], one.units, spent)
      return one.charge
    end
  end
end

function commands.recall(_, out)
  out.closedUntil = now + 2 * MAX_ALLOTMENT_MS
end

return {
  -- As `algorithms.runCommand`. Each command first charges the allotments of other processes that have lapsed.
  runCommand = function(rule, name, id, ...)
    local allotments, closedUntil = held.read(rule.record, rule.id)
    for _, one in ipairs(allotments) do
      if one.lapsesAt <= now and not one.charge and one.id ~= id then
        one.charge, one.voidAt = algorithms.runCommand(rule, 'charge', one.units), math.min(one.voidAt, now + LAPSED_KEPT_MS)
      end
    end
    local out = { allotments = allotments, closedUntil = closedUntil }
    local result = commands[name](rule, out, id, ...)
    rule.record = held.write(rule.record, rule.id, allotments, out.closedUntil)
    return result
  end,
}
