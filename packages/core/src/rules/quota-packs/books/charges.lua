-- Keeps the books around a change of a call's cost: its charge id, and its postings. See charges.ts.
local fields = require('expiring-fields')

local NUMBER, LEASE_END, DAY, PARTS, LABELS = 1, 2, 3, 4, 5
local CLAIM_WORK = 5

local charges = {}

local function sum(parts)
  local total = 0
  for at = 1, #parts do
    total = total + parts[at][2]
  end
  return total
end

-- A missing claim has no owner.
local function readClaim(rule, id)
  local stored = call('HMGET', rule.idsKey, '', 'c' .. id)
  local owner, isAdjusted, shares = fields.read(stored[2])
  work = work + CLAIM_WORK
  return { head = stored[1], isNew = not stored[2], owner = owner, isAdjusted = isAdjusted, shares = shares }
end

local function isTaken(claim)
  for at = 1, claim.owner and #claim.shares or 0 do
    local leaseEnd = claim.shares[at][LEASE_END]
    if leaseEnd == 0 or leaseEnd > now then
      return true
    end
  end
  return false
end

local function writeClaim(state, rule, id, claim)
  local shares, expiresAt = claim.shares, now + rule.keepIds
  if not shares[1] then
    return call('HDEL', rule.idsKey, 'c' .. id)
  end
  for at = 1, #shares do
    expiresAt = math.max(expiresAt, shares[at][LEASE_END])
  end
  expiresAt = math.max(expiresAt, claim.awaitedUntil or 0)
  local bytes = cmsgpack.pack(expiresAt, claim.owner, claim.isAdjusted, shares)
  fields.write(state, rule, rule.idsKey, claim.head, expiresAt, claim.isNew and 1 or 0, 'c' .. id, bytes)
end

-- Sets the cost of a share, and brings that up to date. Returns the receipt and the change in what is billed.
local function bill(setCost, state, rule, id, share, cost, isReserved)
  local parts, billed, changes = share[PARTS], 0, nil
  if share[LEASE_END] == 0 and parts[1] then
    billed, changes = sum(parts), {}
    for at, part in ipairs(parts) do
      changes[at] = { part[1], -part[2], part[3] }
    end
  end
  local opened = not isReserved and cost ~= billed and (rule.labels or rule.history) and require('postings').open(rule, share[DAY], share[LABELS])
  local receipt
  receipt, parts = setCost(state, rule, share[LEASE_END], parts, cost, isReserved)
  local amount = isReserved and 0 or sum(parts) - billed
  if opened and amount ~= 0 then
    for at = 1, changes and #parts or 0 do
      changes[#changes + 1] = parts[at]
    end
    share[DAY] = require('postings').post(state, rule, opened, amount, changes or parts, id, share[LABELS])
  end
  share[LEASE_END], share[PARTS] = isReserved and receipt[1] == 0 and now + rule.lease or receipt[1], parts
  receipt[2], receipt[3], receipt[4] = receipt[2] or 0, share[DAY], share[NUMBER]
  return receipt, amount
end

-- A commit follows the check of the same call, so it takes over what that has read.
function charges.isDuplicate(state, rule, tag)
  local claim = readClaim(rule, tag[1])
  state.checkedTag, state.checkedClaim = tag, claim
  return isTaken(claim) and (claim.owner ~= tag[2] or claim.isAdjusted == 1)
end

function charges.charge(setCost, state, rule, leaseEnd, parts, cost, isReserved, tag)
  local id, owner, labels, day, number, frees = unpack(tag or { '', '', {} })
  local share = { number or 0, leaseEnd, day or NO_DAY, parts, labels }
  local claim = id ~= '' and (state.checkedTag == tag and state.checkedClaim or readClaim(rule, id))
  state.checkedTag = nil
  if claim and claim.owner == owner and claim.isAdjusted == 1 then
    return { 0, {}, NO_DAY, OVERRULED }
  elseif claim and claim.owner ~= owner then
    if not isTaken(claim) then
      claim.owner, claim.isAdjusted, claim.shares = owner, 0, {}
    elseif leaseEnd > 0 or not parts[1] then
      return { 0, {}, share[DAY], share[NUMBER] }
    else
      claim = false
    end
  end
  if not claim then
    return (bill(setCost, state, rule, id, share, cost, isReserved))
  end

  local shares, place, highest = claim.shares, #claim.shares + 1, 0
  for at = 1, #shares do
    highest = math.max(highest, shares[at][NUMBER])
    place = shares[at][NUMBER] == number and at or place
  end
  share[NUMBER] = share[NUMBER] > 0 and share[NUMBER] or highest + 1
  share = shares[place] or share
  shares[place] = share
  local knowsParts = leaseEnd > 0 and leaseEnd == share[LEASE_END]
  local receipt = bill(setCost, state, rule, id, share, cost, isReserved)
  receipt[2] = knowsParts and receipt[2] or share[PARTS]
  if frees then
    table.remove(shares, place)
  end
  writeClaim(state, rule, id, claim)
  return receipt
end

function charges.adjust(setCost, state, rule, id, cost)
  local claim, billed, change, crossings = readClaim(rule, id), 0, 0, {}
  if not claim.owner then
    return { 0, 0, crossings }
  end
  for _, share in ipairs(claim.shares) do
    billed = billed + sum(share[PARTS])
    claim.awaitedUntil = math.max(claim.awaitedUntil or 0, share[LEASE_END])
  end
  if claim.isAdjusted == 1 and billed == cost then
    return { 1, 0, crossings }
  end
  for at, share in ipairs(claim.shares) do
    local own = at == #claim.shares and cost or math.min(cost, sum(share[PARTS]))
    local receipt, amount = bill(setCost, state, rule, id, share, own, false)
    cost, change = cost - own, change + amount
    for _, crossing in ipairs(receipt[5] or {}) do
      crossings[#crossings + 1] = crossing
    end
  end
  claim.isAdjusted = 1
  writeClaim(state, rule, id, claim)
  return { 1, change, crossings }
end

return charges
