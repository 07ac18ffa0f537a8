-- When packs reset. Its twin is periods.ts, and time-zones.ts describes a table of offsets.
-- Node cannot know an account's packs before a call. So the dates are worked out here, from the offsets of the ledger's
-- zone, which come with each call, and from those of the packs' own zones, which are stored with the account.
local floor = math.floor
local RENEWAL_WORK = 5

local periods = {}

local function offsetsOf(state, rule, pack)
  state.offsets = state.offsets or {}
  local name = pack.timeZone or rule.around
  if not state.offsets[name] then
    local bytes, writtenAt, offsets = pack.timeZone and call('HGET', state.key, '@' .. name), 0, nil
    if bytes then
      writtenAt, offsets = cmsgpack.unpack(bytes)
    end
    if pack.timeZone and now - writtenAt >= ZONE_REFRESH_MS then
      state.staleZone = name
    end
    state.offsets[name] = offsets or cjson.decode(rule.around)
  end
  return state.offsets[name]
end

local function offsetAt(offsets, time)
  while time >= offsets[1] * 1000 do
    time = time - CALENDAR_CYCLE_MS
  end
  local at = 2
  while offsets[at + 1] and offsets[at + 1] * 1000 <= time do
    at = at + 2
  end
  return offsets[at] * 1000
end

local function instantOf(offsets, localTime)
  local before, after = offsetAt(offsets, localTime - DAY_MS), offsetAt(offsets, localTime + DAY_MS)
  local isAfter = before ~= after and offsetAt(offsets, localTime - before) ~= before and offsetAt(offsets, localTime - after) == after
  return localTime - (isAfter and after or before)
end

function periods.dayAt(rule, time)
  return floor((time + offsetAt(cjson.decode(rule.around), time)) / DAY_MS)
end

-- Months are counted from January 1970. Years start in March here, so that a leap day is the last day of one.
local function startOfMonth(month)
  local year, sinceMarch = 1970 + floor((month - 2) / 12), (month - 2) % 12
  local leapDays = floor(year / 4) - floor(year / 100) + floor(year / 400)
  return (365 * year + leapDays + floor(30.6 * sinceMarch + 0.5) - 719468) * DAY_MS
end

local function monthOf(localTime)
  local month = floor(localTime / (30.436875 * DAY_MS)) + 1
  while startOfMonth(month) > localTime do
    month = month - 1
  end
  return month
end

function periods.nextRenewal(state, rule, pack, time)
  local offsets, early = offsetsOf(state, rule, pack), time - DAY_MS
  local origin = pack.anniversary or (pack.per == 'week' and FIRST_MONDAY or 0)
  local months = pack.per == 'year' and 12 or pack.per == 'month' and 1
  local length = pack.per == 'week' and 7 * DAY_MS or DAY_MS
  local firstMonth = months and monthOf(origin)
  local intoMonth = months and origin - startOfMonth(firstMonth)
  local count = floor(months and (monthOf(early) - firstMonth) / months or (early - origin) / length + 1)
  work = work + RENEWAL_WORK
  while true do
    local localTime = origin + count * length
    if months then
      local month = firstMonth + count * months
      localTime = math.min(startOfMonth(month) + intoMonth, startOfMonth(month + 1) - DAY_MS + intoMonth % DAY_MS)
    end
    local at = instantOf(offsets, localTime)
    if at > time then
      return at, count
    end
    count = count + 1
  end
end

-- Packs in a row that are on one schedule share the answer.
local latest = {}

function periods.endOf(state, rule, pack, time)
  if pack.resetsAt > time then
    return pack.resetsAt
  elseif pack.per == 'total' then
    return END_OF_TIME
  end
  time = math.max(time, pack.resetsAt > 0 and pack.resetsAt + SHORTEST_PERIOD_MS or 0)
  local offsets = offsetsOf(state, rule, pack)
  if latest.time ~= time or latest.offsets ~= offsets or latest.per ~= pack.per or latest.anniversary ~= pack.anniversary then
    local at = periods.nextRenewal(state, rule, pack, time)
    latest = { time = time, offsets = offsets, per = pack.per, anniversary = pack.anniversary, at = at }
  end
  return latest.at
end

return periods
