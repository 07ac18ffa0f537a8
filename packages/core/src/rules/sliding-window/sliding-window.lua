-- An exact log of hits, one per millisecond. See sliding-window.ts.
-- Stored: the usage, the newest hit's amount, the oldest hit's age, the tree's counters, then the tail.
local pack, unpackStruct, huge = struct.pack, struct.unpack, math.huge

local HEADER, HEADER_SIZE = '<I6I6I5I4I4', 25
-- In bytes, so that a leaf stays within the 64 that Redis stores compactly.
local FULL_TAIL, FULL_LEAF = 56, 44

local function tailOf(state)
  return state.tail == '' and {} or { cmsgpack.unpack(state.tail) }
end

local function seek(state, stopAge, stopSum)
  if state.newest > stopSum then
    return 0, 0
  end
  local tree, tail = require('hit-tree'), tailOf(state)
  local at, age, sum = tree.scan(tail, 0, state.newest, stopAge, stopSum)
  if at then
    return sum, age + tail[at]
  elseif state.sealed == 0 then
    return sum, age
  end
  return tree.seek(state, age, sum, stopAge, stopSum)
end

local function oldestAge(state, used)
  local _, age = seek(state, huge, used - 1)
  return age
end

local function live(state, now)
  local maxAge = state.expiresAt - now
  if state.used == 0 or state.oldestAge < maxAge then
    return state.used, state.oldestAge
  end
  if not state.live then
    local used = seek(state, maxAge, huge)
    state.live = { used, oldestAge(state, used) }
  end
  return state.live[1], state.live[2]
end

local function blank(state)
  state.used, state.newest, state.oldestAge, state.sealed, state.dropped, state.tail = 0, 0, 0, 0, 0, ''
end

local function tidyTail(state, window)
  local tree, tail = require('hit-tree'), tailOf(state)
  local expired = tree.scan(tail, 0, 0, window, huge)
  if expired then
    state.sealed, state.dropped = 0, 0
  end
  local kept = {}
  for at = expired and expired + 2 or 1, #tail, 2 do
    local size = #kept
    if tail[at + 1] == 0 and size > 0 then
      kept[size - 1] = kept[size - 1] + tail[at]
    else
      kept[size + 1], kept[size + 2] = tail[at], tail[at + 1]
    end
  end
  state.tail = #kept > 0 and cmsgpack.pack(unpack(kept)) or ''
  if #state.tail >= FULL_LEAF then
    tree.seal(state, kept, window)
    state.tail = ''
  end
end

local function refundAt(state, hitAge, amount)
  if hitAge == 0 then
    amount = math.min(amount, state.newest)
    state.newest = state.newest - amount
    return amount
  end
  local tree, tail = require('hit-tree'), tailOf(state)
  local at, age = tree.scan(tail, 0, 0, hitAge, huge)
  if not at then
    return state.sealed > 0 and tree.refund(state, age, hitAge, amount) or 0
  end
  amount = age + tail[at] == hitAge and math.min(amount, tail[at + 1]) or 0
  tail[at + 1] = tail[at + 1] - amount
  state.tail = cmsgpack.pack(unpack(tail))
  return amount
end

return require('meter')({
  blank = blank,
  decode = function(state, bytes, at, size)
    state.used, state.newest, state.oldestAge, state.sealed, state.dropped = unpackStruct(HEADER, bytes, at)
    state.tail = string.sub(bytes, at + HEADER_SIZE, at + size - 1)
  end,
  encode = function(state)
    return pack(HEADER, state.used, state.newest, state.oldestAge, state.sealed, state.dropped) .. state.tail
  end,

  used = function(state, _, now)
    if #state.tail >= FULL_TAIL then
      require('hit-tree').verify(state)
    end
    return (live(state, now))
  end,
  waitUntil = function(state, _, now, keep)
    local used, age = live(state, now)
    if keep < used - 1 then
      used, age = seek(state, huge, keep)
    end
    return state.expiresAt - age - now
  end,
  charge = function(state, rule, now, amount)
    local used, age = live(state, now)
    local newestAt = state.expiresAt - rule.window
    local span = now > newestAt and now - newestAt or 0
    if used == 0 then
      blank(state)
    elseif span > 0 then
      if #state.tail >= FULL_TAIL then
        tidyTail(state, rule.window)
      end
      state.tail, state.newest, state.oldestAge = state.tail .. cmsgpack.pack(span, state.newest), 0, age + span
    else
      state.oldestAge = age
    end
    state.used, state.newest, state.expiresAt = used + amount, state.newest + amount, state.expiresAt + span
    if state.live then
      state.live = nil
    end
    return newestAt + span
  end,
  refund = function(state, rule, now, chargedAt, amount)
    local used, age = live(state, now)
    local hitAge = state.expiresAt - rule.window - chargedAt
    if used > 0 and hitAge >= 0 and hitAge <= age then
      used = math.max(0, used - refundAt(state, hitAge, amount))
      state.used, state.oldestAge, state.live = used, hitAge == age and oldestAge(state, used) or age, nil
    end
  end,
})
