-- Answers a call that takes nothing: one that is refused, must wait for allotments or only peeks, or one whose keys cannot be used.
-- Returns whether a block was started.
local algorithms = require('algorithms')

local OVERDUE_RETRY_MS = 10

-- How long a call that the rule's usage leaves room for has to wait for allotments, and what those leave.
local function againstAllotments(rule, remaining)
  local held = require('held')
  local units, firstEnd, hasLapsed = held.sum((held.read(rule.record, rule.id)))
  local mustWait = rule.cost > 0 and units > 0 and (hasLapsed or rule.cost + units > remaining)
  local waitMs = hasLapsed and 1 or firstEnd > now and firstEnd - now or OVERDUE_RETRY_MS
  return mustWait and waitMs or 0, math.max(0, remaining - units)
end

-- Returns the answers, and whether any rule refuses.
-- The rule as it is without the override that has lowered its limit. Only going over that one is an offence.
local function withOwnSettings(rule)
  local own = {}
  for field, value in pairs(rule) do
    own[field] = rule.own[field] or value
  end
  own.own = nil
  return own
end

local function readAnswers(rules)
  local answers, isRefused = {}, false
  for position, rule in ipairs(rules) do
    local algorithm, state = algorithms.open(rule)
    local waitMs, blockMs, heldMs = algorithm.check(state, rule, now, rule.cost), 0, 0
    local remaining, resetMs, extra = algorithm.status(state, rule, now)
    local ownWaitMs = rule.own and rule.blockFor and algorithm.check(state, withOwnSettings(rule), now, rule.cost) or waitMs
    if rule.record ~= '' then
      blockMs, heldMs, remaining = require('blocks').timeLeft(rule.record, rule.id), againstAllotments(rule, remaining)
    end
    answers[position] = { remaining, resetMs, extra or 0, waitMs, blockMs, ownWaitMs, heldMs }
    isRefused = isRefused or waitMs ~= 0 or blockMs > 0
  end
  return answers, isRefused
end

return function(rules, mode, failure, reply, out, written)
  local ok, answers, isRefused, hasBlocked = false, failure, false, false
  if not failure then
    ok, answers, isRefused = pcall(readAnswers, rules)
  end
  for position, rule in ipairs(rules) do
    local place = out + (position - 1) * ANSWER_SIZE
    if not ok then
      reply[place + 1], reply[place + 2], reply[place + 3] = algorithms.failureOf(answers), 0, 0
    else
      local remaining, resetMs, extra, waitMs, blockMs, ownWaitMs, heldMs = unpack(answers[position])
      local block = blockMs > 0 and BLOCKED or NOT_BLOCKED
      if blockMs == 0 and mode % SCREEN >= OFFEND and rule.blockFor and ownWaitMs > 0 and rule.cost <= rule.limit then
        local old = written[rule.recordKey] or rule.record
        written[rule.recordKey], blockMs = require('blocks').offend(old, rule, ownWaitMs)
        require('records').save(rule.recordKey, old, written[rule.recordKey])
        block, hasBlocked = NEWLY_BLOCKED, true
      end
      if heldMs > 0 and not isRefused and mode % OFFEND == COMMIT then
        waitMs, block = heldMs, HELD_ELSEWHERE
      elseif blockMs > 0 then
        resetMs = remaining > 0 and blockMs or (resetMs > 0 and math.max(resetMs, blockMs) or 0)
        remaining, waitMs = 0, math.max(waitMs, blockMs)
      end
      local first = waitMs ~= 0 and { remaining, extra, math.min(waitMs, ENDLESS_WAIT_MS), block, blockMs } or { remaining, extra }
      reply[place + 1], reply[place + 2], reply[place + 3] = first, math.min(resetMs, ENDLESS_WAIT_MS), 0
    end
  end
  return hasBlocked
end
