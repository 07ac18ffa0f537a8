-- Runs commands on rules of one type. command-batch.ts writes the request and reads the results.
--
-- KEYS     For each command, the subject's record if the rule uses it, and then any keys of the rule's own.
-- Request  For each command, its name, a list of its arguments, and the rule's fields.
-- Results  Two values for each command: 0 and its result, or { message } and 0 if a key could not be used.
local algorithms = require('algorithms')

-- Returns the result, and the record as it is afterwards.
local function run(rule, name, arguments)
  rule.record = rule.recordKey and call('GET', rule.recordKey) or ''
  local algorithm, state, found = algorithms.open(rule)
  local result = algorithm.commands[name](state, rule, now, unpack(arguments)) or 0
  local segment = found and found.replacement
  if segment == '' then
    return result, require('records').clear(rule.record, rule.id, found.generation, found.expiresAt)
  end
  return result, segment and require('records').replace(rule.record, rule.id, segment) or rule.record
end

local cursor, keysRead, ownKeysRead = 1, 0, $RECORDS
while request[cursor] and work < WORK_BUDGET do
  #each rule
  local rule = $RULE
  #end
  local workBefore = work
  local ok, result, record = pcall(run, rule, request[cursor], request[cursor + 1])
  if ok and record ~= rule.record then
    require('records').save(rule.recordKey, rule.record, record)
  end
  reply[out + 1], reply[out + 2] = ok and 0 or algorithms.failureOf(result), ok and algorithms.marked(result) or 0
  out, cursor, hasChanged = out + 2, cursor + $RUN_SIZE, true
  if work - workBefore > COSTLY_WORK then
    reply[out + 1], work = 1, WORK_BUDGET
  end
  keysRead, ownKeysRead = keysRead + $RECORDS + $OWN_KEYS, ownKeysRead + $RECORDS + $OWN_KEYS
end
