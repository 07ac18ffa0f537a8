-- Any decision or command, under rules of any kind. Its twin is memory-store.ts.
-- An algorithm's `open(rule, record, ownKey)` gives the state for one operation. One with `load(key)` instead
-- keeps all its state in its own key: that is loaded once, and passed to `save` at the end if marked `changed`.
local COMMIT, OFFEND = 1, 2
local BLOCKED, NEWLY_BLOCKED = 1, 2
local ENDLESS_WAIT = 2 ^ 53
local STEP_WORK = 5

local ownStates, ownAlgorithms, changed = {}, {}, false
local states, waits, blockedFor = {}, {}, {} -- by the step's place in the request

local function open(rule, record, own)
  local algorithm = rule.general
  if not algorithm then
    algorithm = rule.algorithm.charge and require('meter') or rule.algorithm
    rule.general = algorithm
  end
  work = work + STEP_WORK
  if not algorithm.load then
    return algorithm.open(rule, record, own)
  elseif not ownStates[own] then
    ownStates[own], ownAlgorithms[own] = algorithm.load(KEYS[recordCount + own]), algorithm
  end
  return ownStates[own]
end

-- The answer of a step in a refused call: it starts a block if the step is an offence, and shows any block.
local function refusal(step, record, mode, remaining, resetMs, detail)
  local rule, cost, wait, left, block = rules[request[step]], request[step + 1], waits[step], blockedFor[step], BLOCKED
  if left == 0 and mode >= OFFEND and rule.blockFor and wait > 0 and cost <= rule.limit then
    left, block = require('blocks').offend(record, rule, wait), NEWLY_BLOCKED
  elseif left == 0 then
    return detail and { remaining, detail, 0, 0 } or remaining, resetMs, wait
  end
  if remaining > 0 then
    resetMs = left
  elseif resetMs > 0 then
    resetMs = math.max(resetMs, left)
  end
  return { 0, detail or 0, block, left }, resetMs, math.max(wait, left)
end

-- `first` and `last` are the places of the run's steps, and `at` that of this decision's keys.
local function decide(first, last, at, mode, out)
  local allowed, keys = true, at - first
  for step = first, last, 2 do
    local rule, record = rules[request[step]], request[keys + step]
    local left = (updated[record] or stored[record]) and require('blocks').timeLeft(record, rule) or 0
    local state = open(rule, record, request[keys + step + 1])
    local wait = rule.general.check(state, rule, now, request[step + 1])
    states[step], waits[step], blockedFor[step] = state, wait, left
    allowed = allowed and wait + left == 0
  end

  for step = first, last, 2 do
    local rule, cost, state, receipt = rules[request[step]], request[step + 1], states[step], 0
    if allowed and mode % 2 == COMMIT and cost > 0 and not rule.readOnly then
      receipt, changed = rule.general.commit(state, rule, now, cost), true
    end
    local remaining, resetMs, detail = rule.general.status(state, rule, now)
    if not allowed then
      local wait
      remaining, resetMs, wait = refusal(step, request[keys + step], mode, remaining, resetMs, detail)
      receipt = -math.min(wait, ENDLESS_WAIT)
    elseif detail then
      remaining = { remaining, detail, 0, 0 }
    end
    reply[out + 1], reply[out + 2], reply[out + 3] = remaining, resetMs < ENDLESS_WAIT and resetMs or ENDLESS_WAIT, receipt
    out = out + 3
  end
end

local function command(at, out)
  local verb, rule, record, args = request[at], rules[request[at + 1]], request[at + 2], request[at + 4]
  local state = open(rule, record, request[at + 3])
  local run, result = rule.general.commands[verb], nil
  if run then
    result = run(state, rule, now, unpack(args))
  elseif verb == 'block' then
    require('blocks').hold(record, rule, args[1])
  else
    require('records').reset(record, rule.blockId)
  end
  reply[out + 1], changed = result or 0, true
end

-- One bad key fails only the operations that use it.
local function fail(index, failure, out, width)
  reply[4] = reply[4] == 0 and {} or reply[4]
  table.insert(reply[4], index)
  table.insert(reply[4], type(failure) == 'table' and failure.err or tostring(failure))
  for place = out + 1, out + width do
    reply[place] = 0
  end
end

return {
  decide = function(first, last, at, mode, out, index)
    local ok, failure = pcall(decide, first, last, at, mode, out)
    if not ok then
      fail(index, failure, out, (last - first + 2) * 1.5)
    end
  end,
  command = function(at, out, index)
    local ok, failure = pcall(command, at, out)
    if not ok then
      fail(index, failure, out, 1)
    end
  end,
  -- Saves the own keys, and says whether any operation committed or ran a command.
  finish = function()
    for own, state in pairs(ownStates) do
      if state.changed then
        ownAlgorithms[own].save(state)
      end
    end
    return changed
  end,
}
