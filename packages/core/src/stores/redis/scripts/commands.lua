-- Runs commands on rules of one type. command-batch.ts writes the request and reads the results.
--
-- KEYS     For each command, the subject's record if the rule uses it, and then any keys of the rule's own.
-- Request  For each command, its name, a list of its arguments, and the rule's fields.
-- Results  Two values for each command: 0 and its result, or { message } and 0 if a key could not be used.
local algorithms, runner = require('algorithms'), require('$MODULE')

local function run(rule, name, arguments)
  rule.oldRecord = rule.recordKey and call('GET', rule.recordKey) or ''
  rule.record = rule.oldRecord
  return runner.runCommand(rule, name, unpack(arguments)) or 0
end

local cursor, keysRead, ownKeysRead = 1, 0, $RECORDS
while request[cursor] and work < WORK_BUDGET do
  #each rule
  local rule = $RULE
  #end
  local workBefore = work
  local ok, result = pcall(run, rule, request[cursor], request[cursor + 1])
  if ok and rule.record ~= rule.oldRecord then
    require('records').save(rule.recordKey, rule.oldRecord, rule.record)
  end
  reply[out + 1], reply[out + 2] = ok and 0 or algorithms.failureOf(result), ok and algorithms.marked(result) or 0
  out, cursor, hasChanged = out + 2, cursor + $RUN_SIZE, true
  if work - workBefore > COSTLY_WORK then
    reply[out + 1], work = 1, WORK_BUDGET
  end
  keysRead, ownKeysRead = keysRead + $RECORDS + $OWN_KEYS, ownKeysRead + $RECORDS + $OWN_KEYS
end
