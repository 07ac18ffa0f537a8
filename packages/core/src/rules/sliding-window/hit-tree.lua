-- The older hits of a long log, in a hash of MessagePack nodes: the own key numbered `own`. See hit-tree.ts for
-- the structure. `sealed` leaves were written, and the first `dropped` of them deleted.
local floor = math.floor

local FANOUT = 16
local MAX_DROPS = 8
local NODE_WORK = 8

local tree = {}
local nodesByKey = {}

local function field(level, index)
  return index * 16 + level
end

local function read(own, level, index)
  local nodes, name = nodesByKey[own] or {}, field(level, index)
  nodesByKey[own] = nodes
  if not nodes[name] then
    work = work + NODE_WORK
    local bytes = call('HGET', KEYS[recordCount + own], name)
    nodes[name] = bytes and { cmsgpack.unpack(bytes) } or {}
  end
  return nodes[name]
end

local function write(own, level, index, node, bytes)
  work = work + NODE_WORK
  call('HSET', KEYS[recordCount + own], field(level, index), bytes or cmsgpack.pack(unpack(node)))
  if nodesByKey[own] then
    nodesByKey[own][field(level, index)] = node
  end
end

local function height(leaves)
  local levels, reach = 1, FANOUT
  while reach < leaves do
    levels, reach = levels + 1, reach * FANOUT
  end
  return levels
end

-- Walks back over a node. Returns the position of the pair that stops it, if any, and the age and sum before.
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

local function totals(node)
  return select(2, scan(node, 0, 0, math.huge, math.huge))
end

-- Goes on with a walk that the tail did not stop. Returns the sum before the hit that stops it, that hit's age
-- and, if it is at hand, the age of the last hit with an amount before it. `path` receives the way down.
function tree.seek(own, sealed, age, sum, stopAge, stopSum, path)
  local index, at = 0, nil
  for level = height(sealed), 0, -1 do
    local node = read(own, level, index)
    work = work + #node / 32
    at, age, sum = scan(node, age, sum, stopAge, stopSum)
    if not at then
      break
    elseif path then
      path[level] = { index, at }
    end
    if level == 0 then
      return sum, age + node[at], (node[at + 3] or 0) > 0 and age or nil
    end
    index = index * FANOUT + (at - 1) / 2
  end
  return sum, age
end

-- Takes up to `amount` from the hit of that age, and returns what it took.
function tree.refund(own, sealed, age, hitAge, amount)
  local path = {}
  local _, found = tree.seek(own, sealed, age, 0, hitAge, math.huge, path)
  if found ~= hitAge or not path[0] then
    return 0
  end
  amount = math.min(amount, read(own, 0, path[0][1])[path[0][2] + 1])
  for level = 0, #path do
    local index, at = unpack(path[level])
    local node = read(own, level, index)
    node[at + 1] = node[at + 1] - amount
    write(own, level, index, node)
  end
  return amount
end

-- Fails now, while nothing has changed, if the hash could not take another leaf.
function tree.verify(own, sealed)
  read(own, height(sealed), 0)
end

-- Appends a leaf, given as a node and as its bytes.
function tree.seal(own, sealed, leaf, bytes, expiresAt)
  if sealed == 0 then
    call('UNLINK', KEYS[recordCount + own])
    nodesByKey[own] = { [field(1, 0)] = {} }
  end
  write(own, 0, sealed, leaf, bytes)
  local top = height(sealed + 1)
  if top > height(sealed) then
    write(own, top, 0, { totals(read(own, top - 1, 0)) })
  end
  local child, span, amount = sealed, totals(leaf)
  for level = 1, top do
    local index, at = floor(child / FANOUT), child % FANOUT * 2 + 1
    local node = read(own, level, index)
    for missing = #node + 1, at + 1 do
      node[missing] = 0
    end
    node[at], node[at + 1] = node[at] + span, node[at + 1] + amount
    write(own, level, index, node)
    child = index
  end
  call('PEXPIREAT', KEYS[recordCount + own], keyExpiry(expiresAt))
end

-- Deletes a few of the leaves whose hits are all older than `oldestAge`, and returns the new `dropped`.
function tree.dropBefore(own, sealed, dropped, oldestAge)
  local path, fields = {}, {}
  tree.seek(own, sealed, 0, 0, oldestAge + 1, math.huge, path)
  local last = math.min(path[0] and path[0][1] or 0, dropped + MAX_DROPS)
  while dropped < last do
    dropped = dropped + 1
    -- A parent goes with its last child.
    local level, count = 0, dropped
    while count == floor(count) do
      fields[#fields + 1] = field(level, count - 1)
      level, count = level + 1, count / FANOUT
    end
  end
  if #fields > 0 then
    call('HDEL', KEYS[recordCount + own], unpack(fields))
  end
  return dropped
end

return tree
