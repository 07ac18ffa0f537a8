-- The older hits of a long log, in a hash of its own (state.key). See hit-tree.ts for the structure.
-- state.sealed leaves were written and the first state.dropped of them deleted.
local batch = require('batch')
local call, floor = redis.call, math.floor

local FANOUT = 16
local MAX_DROPS = 8
local NODE_WORK = 4

local tree = {}

local function field(level, index)
  return index * 16 + level
end

local function read(state, level, index)
  local nodes, name = state.nodes or {}, field(level, index)
  state.nodes = nodes
  if not nodes[name] then
    batch.work = batch.work + NODE_WORK
    local bytes = call('HGET', state.key, name)
    nodes[name] = bytes and { cmsgpack.unpack(bytes) } or {}
  end
  return nodes[name]
end

local function write(state, level, index, node)
  batch.work = batch.work + NODE_WORK
  call('HSET', state.key, field(level, index), cmsgpack.pack(unpack(node)))
  if state.nodes then
    state.nodes[field(level, index)] = node
  end
end

local function height(leaves)
  local levels, reach = 1, FANOUT
  while reach < leaves do
    levels, reach = levels + 1, reach * FANOUT
  end
  return levels
end

local function totals(node)
  local span, amount = 0, 0
  for at = 1, #node, 2 do
    span, amount = span + node[at], amount + node[at + 1]
  end
  return span, amount
end

local function scan(node, age, sum, stopAge, stopSum)
  for at = #node - 1, 1, -2 do
    local nextAge, nextSum = age + node[at], sum + node[at + 1]
    if nextAge >= stopAge or nextSum > stopSum then
      return at, age, sum
    end
    age, sum = nextAge, nextSum
  end
  return nil, age, sum
end
tree.scan = scan

-- Goes on with a walk that the tail did not stop. `path`, if given, receives the index and position per level.
function tree.seek(state, age, sum, stopAge, stopSum, path)
  local index, at = 0, nil
  for level = height(state.sealed), 0, -1 do
    local node = read(state, level, index)
    at, age, sum = scan(node, age, sum, stopAge, stopSum)
    if not at then
      break
    elseif path then
      path[level] = { index, at }
    end
    if level == 0 then
      return sum, age + node[at]
    end
    index = index * FANOUT + (at - 1) / 2
  end
  return sum, age
end

function tree.refund(state, age, hitAge, amount)
  local path = {}
  local _, found = tree.seek(state, age, 0, hitAge, math.huge, path)
  if found ~= hitAge or not path[0] then
    return 0
  end
  amount = math.min(amount, read(state, 0, path[0][1])[path[0][2] + 1])
  for level = 0, #path do
    local index, at = unpack(path[level])
    local node = read(state, level, index)
    node[at + 1] = node[at + 1] - amount
    write(state, level, index, node)
  end
  return amount
end

local function dropExpired(state, window)
  local path, fields = {}, {}
  tree.seek(state, 0, 0, window, math.huge, path)
  local last = math.min(path[0] and path[0][1] or 0, state.dropped + MAX_DROPS)
  while state.dropped < last do
    state.dropped = state.dropped + 1
    local level, count = 0, state.dropped
    while count == floor(count) do
      fields[#fields + 1] = field(level, count - 1)
      level, count = level + 1, count / FANOUT
    end
  end
  if #fields > 0 then
    call('HDEL', state.key, unpack(fields))
  end
end

-- Fails now, while nothing has changed, if the hash could not take another leaf.
function tree.verify(state)
  read(state, height(state.sealed), 0)
end

function tree.seal(state, leaf, window)
  local count = state.sealed
  if count == 0 then
    call('UNLINK', state.key)
    state.nodes = nil
  end
  write(state, 0, count, leaf)
  local top = height(count + 1)
  if top > height(count) then
    write(state, top, 0, { totals(read(state, top - 1, 0)) })
  end
  local span, amount = totals(leaf)
  local child = count
  for level = 1, top do
    local index, at = floor(child / FANOUT), child % FANOUT * 2 + 1
    local node = read(state, level, index)
    for missing = #node + 1, at + 1 do
      node[missing] = 0
    end
    node[at], node[at + 1] = node[at] + span, node[at + 1] + amount
    write(state, level, index, node)
    child = index
  end
  state.sealed = count + 1
  dropExpired(state, window)
  call('PEXPIREAT', state.key, batch.keyExpiry(state.expiresAt))
end

return tree
