-- Runs one batch of operations, in order. Its twin is memory-store.ts, and batch.ts speaks its protocol.
--
-- KEYS     the subjects' records, then the algorithms' own keys, then the reply's key if there is a batch id
-- ARGV[1]  JSON: [deadline, injected clock or false, batch id or false, number of records, rules, operations]
--   a decision is  steps * 4 + mode, then per step: rule, record, own key or 0, cost
--   a command is   verb, rule, record or 0, own key or 0, arguments
-- Reply    [Redis's time, the time used, operations run, [failed operation, message, ...], results ...]
--   per step       remaining or [remaining, detail, block, its time left], resetMs, receipt or minus the wait
--   per command    its result
-- A batch that is late runs nothing, and one that passes its work budget stops early.
local call, type = redis.call, type

local COMMIT, OFFEND = 1, 2
local BLOCKED, NEWLY_BLOCKED = 1, 2
local ENDLESS_WAIT = 2 ^ 53
local WORK_BUDGET = 1500
local REPLY_GRACE_MS = 5000

local deadline, injectedNow, batchId, recordCount, rules, operations = unpack(cjson.decode(ARGV[1]))
local time = call('TIME')
local serverNow = time[1] * 1000 + math.floor(time[2] / 1000)
local now = injectedNow or serverNow
local reply = { serverNow, now, 0, {} }

-- A client may send a command twice. The second run repeats the first one's reply.
local replyKey = KEYS[#KEYS]
local earlier = batchId and call('GET', replyKey)
if earlier then
  reply = cmsgpack.unpack(earlier)
  reply[1] = serverNow
  return reply
elseif serverNow > deadline then
  return reply
elseif batchId then
  -- Writes nothing, but fails the whole call now if the server is full or read-only.
  call('SET', replyKey, '', 'XX')
end

local batch = require('batch')
batch.now, batch.id = now, batchId
-- An injected clock may stand still, so keys get an extra hour.
batch.clockShift = injectedNow and serverNow - now + 3600000 or 0

local algorithmsById = {}
for _, rule in ipairs(rules) do
  rule.algorithm = require(rule.algorithm)
  if rule.stateId then
    algorithmsById[rule.stateId] = rule.algorithm
  end
end

local records = require('records')
local openRecord = records.open
if recordCount > 0 then
  records.read(recordCount, algorithmsById)
end
local changedRecords, ownStates, ownAlgorithms = {}, {}, {}
local changed = false

-- An algorithm with `load` keeps all its state in its own key. Another is only told the key's name.
local function withOwnKey(state, algorithm, own)
  if state then
    state.key = KEYS[recordCount + own]
    return state
  elseif not ownStates[own] then
    ownStates[own], ownAlgorithms[own] = algorithm.load(KEYS[recordCount + own]), algorithm
  end
  return ownStates[own]
end

-- Starts a block if the step is an offence, and shows any block in its answer.
local function applyBlock(at, mode, left, wait, remaining, resetMs, detail)
  local rule, record, cost = rules[operations[at]], operations[at + 1], operations[at + 3]
  local block = BLOCKED
  if left == 0 and mode >= OFFEND and rule.blockFor and wait > 0 and cost <= rule.limit then
    left, block = require('blocks').offend(record, rule, wait), NEWLY_BLOCKED
    changedRecords[record] = true
  elseif left == 0 then
    return wait, detail and { remaining, detail, 0, 0 } or remaining, resetMs
  end
  if remaining > 0 then
    resetMs = left
  elseif resetMs > 0 then
    resetMs = math.max(resetMs, left)
  end
  return math.max(wait, left), { 0, detail or 0, block, left }, resetMs
end

local states, waits, blockedFor = {}, {}, {}

local function decide(first, last, mode, out)
  local allowed = true
  for at = first, last, 4 do
    local rule, own = rules[operations[at]], operations[at + 2]
    local algorithm = rule.algorithm
    local state, block = openRecord(operations[at + 1], rule)
    if own > 0 then
      state = withOwnKey(state, algorithm, own)
    end
    local wait, left = algorithm.check(state, rule, now, operations[at + 3]), 0
    if block then
      left = require('blocks').timeLeft(block)
    end
    local step = (at - first) / 4 + 1
    states[step], waits[step], blockedFor[step] = state, wait, left
    allowed = allowed and wait + left == 0
  end

  local commits, step = allowed and mode % 2 == COMMIT, 0
  for at = first, last, 4 do
    step = step + 1
    local rule, cost, state, receipt = rules[operations[at]], operations[at + 3], states[step], 0
    local algorithm = rule.algorithm
    if commits and cost > 0 and not rule.readOnly then
      receipt = algorithm.commit(state, rule, now, cost)
      changedRecords[operations[at + 1]], changed = true, true
    end
    local remaining, resetMs, detail = algorithm.status(state, rule, now)
    if not allowed then
      local wait
      wait, remaining, resetMs = applyBlock(at, mode, blockedFor[step], waits[step], remaining, resetMs, detail)
      receipt = -math.min(wait, ENDLESS_WAIT)
    elseif detail then
      remaining = { remaining, detail, 0, 0 }
    end
    reply[out + 1] = remaining
    reply[out + 2] = resetMs < ENDLESS_WAIT and resetMs or ENDLESS_WAIT
    reply[out + 3] = receipt
    out = out + 3
  end
end

local function command(at, out)
  local verb, rule, record, own, args = unpack(operations, at, at + 4)
  rule = rules[rule]
  local state = record > 0 and openRecord(record, rule)
  if own > 0 then
    state = withOwnKey(state, rule.algorithm, own)
  end
  local run, result = rule.algorithm.commands[verb], nil
  if run then
    local wasLive = record > 0 and state.expiresAt > now
    result = run(state, rule, now, unpack(args))
    if wasLive and state.expiresAt <= now then
      records.restart(state)
    end
  elseif verb == 'block' then
    require('blocks').hold(record, rule, args[1])
  else
    records.reset(record, rule)
  end
  changedRecords[record], changed, reply[out + 1] = true, true, result or 0
end

local at, out, done = 1, #reply, 0
while operations[at] and batch.work < WORK_BUDGET do
  local head = operations[at]
  local ok, failure, size, width
  if type(head) == 'number' then
    local mode = head % 4
    size, width = head - mode, (head - mode) / 4 * 3
    ok, failure = pcall(decide, at + 1, at + size, mode, out)
  else
    size, width = 4, 1
    ok, failure = pcall(command, at, out)
  end
  -- One bad key fails only the operations that use it.
  if not ok then
    table.insert(reply[4], done)
    table.insert(reply[4], type(failure) == 'table' and failure.err or tostring(failure))
    for index = out + 1, out + width do
      reply[index] = 0
    end
  end
  at, out, done = at + 1 + size, out + width, done + 1
end
reply[3] = done

local writeRecord = records.write
for index = 1, recordCount do
  if changedRecords[index] then
    writeRecord(index)
  end
end
for own, state in pairs(ownStates) do
  if state.changed then
    ownAlgorithms[own].save(state)
  end
end
if batchId and changed then
  call('SET', replyKey, cmsgpack.pack(reply), 'PXAT', string.format('%d', deadline + REPLY_GRACE_MS))
end
return reply
