-- Runs the rules' algorithms. Each is a module with the functions of its twin (see model/algorithm.ts):
--   check(state, rule, now, cost)    Returns the wait. Whatever can fail on a bad key must fail here, because Redis
--                                    rolls nothing back.
--   commit(state, rule, now, cost)   Returns the receipt. An algorithm with an inline block needs none.
--   status(state, rule, now)         Returns remaining, resetMs and, if the twin has an `extraField`, its value.
--   commands                         Functions of (state, rule, now, ...) by name.
-- `rule` has the settings, any `details`, and the subject's `record` and keys. `state` is what `records.find` gives,
-- and the algorithm changes it by setting `replacement` to a new segment. If the module has `open(state)`, the
-- functions get what that returns. If it has `load(key)`, all its state is in its own key. That is loaded once for a
-- batch, and passed to `save` at the end if it is marked `changed`.
local RULE_WORK = 5

local algorithms, loaded, savers = {}, {}, {}

-- Returns the rule's algorithm, the state to call it with and, if that is in the record, what `records.find` gave.
function algorithms.open(rule)
  local algorithm, key = require(rule.algorithm), rule.ownKey
  work = work + RULE_WORK
  if not algorithm.load then
    local found = require('records').find(rule.record, rule.id)
    return algorithm, algorithm.open and algorithm.open(found) or found, found
  elseif not loaded[key] then
    loaded[key], savers[key] = algorithm.load(key), algorithm.save
  end
  return algorithm, loaded[key]
end

-- A receipt or a result as it stands in a reply. It is made of numbers, texts and lists, and each text gets a mark.
-- Lists are changed in place, so an algorithm returns none that it keeps.
function algorithms.marked(value)
  if type(value) ~= 'table' then
    return type(value) == 'string' and TEXT_MARK .. value or value
  end
  for at = 1, #value do
    value[at] = type(value[at]) == 'number' and value[at] or algorithms.marked(value[at])
  end
  return value
end

local function charge(rule, final)
  local algorithm, state, found = algorithms.open(rule)
  if not final then
    return algorithm.check(state, rule, now, rule.cost) == 0
  end
  local receipt = (rule.cost > 0 or rule.details) and not rule.readOnly and algorithm.commit(state, rule, now, rule.cost) or 0
  local remaining, resetMs, extra = algorithm.status(state, rule, now)
  local segment = found and found.replacement
  local endsAt = segment and select(3, unpackStruct(HEADER, segment))
  return extra and { remaining, extra } or remaining, math.min(resetMs, ENDLESS_WAIT_MS), algorithms.marked(receipt), segment, endsAt
end

-- Does for any rule what an inline block does. Returns any failure, and then the outputs that decide.lua names.
function algorithms.charge(rule, final)
  local ok, first, resetMs, receipt, segment, endsAt = pcall(charge, rule, final)
  return not ok and first, ok and first, resetMs, receipt, segment, endsAt
end

-- Runs one of a rule's commands and returns its result. Any change to the record is left in `rule.record`.
function algorithms.runCommand(rule, name, ...)
  local algorithm, state, found = algorithms.open(rule)
  local result = algorithm.commands[name](state, rule, now, ...)
  local segment = found and found.replacement
  if segment == '' then
    rule.record = require('records').clear(rule.record, rule.id, found.generation, found.expiresAt)
  elseif segment then
    rule.record = require('records').replace(rule.record, rule.id, segment)
  end
  return result
end

function algorithms.saveOwnKeys()
  for key, state in pairs(loaded) do
    if state.changed then
      savers[key](state)
    end
  end
end

-- What `pcall` caught, as it stands in a reply.
function algorithms.failureOf(caught)
  return { TEXT_MARK .. (type(caught) == 'table' and caught.err or tostring(caught)) }
end

return algorithms
