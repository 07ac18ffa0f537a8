-- Answers a call that takes nothing: one that is refused, one that only peeks, or one whose keys cannot be used.
-- Returns whether a block was started.
local algorithms = require('algorithms')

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
  local answers = {}
  for position, rule in ipairs(rules) do
    local algorithm, state = algorithms.open(rule)
    local waitMs = algorithm.check(state, rule, now, rule.cost)
    local remaining, resetMs, extra = algorithm.status(state, rule, now)
    local blockMs = rule.record == '' and 0 or require('blocks').timeLeft(rule.record, rule.id)
    local ownWaitMs = rule.own and rule.blockFor and algorithm.check(state, withOwnSettings(rule), now, rule.cost) or waitMs
    answers[position] = { remaining, resetMs, extra or 0, waitMs, blockMs, ownWaitMs }
  end
  return answers
end

return function(rules, mode, failure, reply, out, written)
  local ok, answers, hasBlocked = false, failure, false
  if not failure then
    ok, answers = pcall(readAnswers, rules)
  end
  for position, rule in ipairs(rules) do
    local place = out + (position - 1) * ANSWER_SIZE
    if not ok then
      reply[place + 1], reply[place + 2], reply[place + 3] = algorithms.failureOf(answers), 0, 0
    else
      local remaining, resetMs, extra, waitMs, blockMs, ownWaitMs = unpack(answers[position])
      local block = blockMs > 0 and BLOCKED or NOT_BLOCKED
      if blockMs == 0 and mode % SCREEN >= OFFEND and rule.blockFor and ownWaitMs > 0 and rule.cost <= rule.limit then
        local old = written[rule.recordKey] or rule.record
        written[rule.recordKey], blockMs = require('blocks').offend(old, rule, ownWaitMs)
        require('records').save(rule.recordKey, old, written[rule.recordKey])
        block, hasBlocked = NEWLY_BLOCKED, true
      end
      if blockMs > 0 then
        resetMs = remaining > 0 and blockMs or (resetMs > 0 and math.max(resetMs, blockMs) or 0)
        remaining, waitMs = 0, math.max(waitMs, blockMs)
      end
      local first = waitMs ~= 0 and { remaining, extra, math.min(waitMs, ENDLESS_WAIT_MS), block, blockMs } or { remaining, extra }
      reply[place + 1], reply[place + 2], reply[place + 3] = first, math.min(resetMs, ENDLESS_WAIT_MS), 0
    end
  end
  return hasBlocked
end
