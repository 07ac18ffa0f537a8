-- The algorithm of every rate rule, built from the four blocks of the rule's meter. Its twin is meter.ts.
--
-- Every block can read `now`, the settings as `rule.NAME`, `rule.ownKey`, and its state: `generation`, `expiresAt` (0 if
-- the state is blank), and the payload, which is `size` of the `bytes` from `at` on. A block that catches an error sets
-- `failure` to it. The last three run after USED, and see its locals.
--   USED        Declares `used`, the usage that counts now.
--   WAIT_UNTIL  Sets `waitMs`, the time until usage has fallen to `keep`.
--   CHARGE      Adds `amount`. Sets the new `segment`, its expiry time `endsAt`, the time `chargedAt`, and `resetMs`.
--               It may write to its own key only if `final` is set, and otherwise asks for that with `needsFinal`.
--   REFUND      Takes back `amount`, charged at `chargedAt`. Sets `segment` if that changes, or to '' if none is left.

#block INLINE
$USED
if not failure and (final or used + amount <= rule.limit) then
  local chargedAt = now
  remaining = rule.limit - used - amount
  $CHARGE
  receipt = generation + GENERATIONS * (chargedAt - now)
end

#block READ_STATE
local generation, expiresAt, bytes, at, size = state.generation, state.expiresAt, state.bytes, state.at, state.size
local failure
$USED
if failure then
  error(failure, 0)
end

#block MODULE
-- The usage that counts now, and the wait until it has fallen to `keep`. With `byOne`, it must fall below both.
local function measure(state, rule, now, keep, byOne)
  $READ_STATE
  local waitMs = 0
  keep = byOne and math.min(used, keep) - 1 or keep
  if keep >= 0 and used > keep then
    $WAIT_UNTIL
  end
  return used, waitMs
end

return {
  check = function(state, rule, now, cost)
    return cost > rule.limit and math.huge or cost > 0 and select(2, measure(state, rule, now, rule.limit - cost)) or 0
  end,
  status = function(state, rule, now)
    local used, resetMs = measure(state, rule, now, rule.limit, true)
    return math.max(0, rule.limit - used), resetMs
  end,
  commands = {
    charge = function(state, rule, now, amount)
      $READ_STATE
      local final, chargedAt, segment, endsAt, resetMs = true, now, nil, nil, nil
      amount = math.min(amount, MAX_USAGE - used)
      $CHARGE
      state.replacement = segment
      return { generation + GENERATIONS * (chargedAt - now), now }
    end,
    refund = function(state, rule, now, receipt, decidedAt, from, to)
      if state.expiresAt > 0 and receipt % GENERATIONS == state.generation then
        $READ_STATE
        local chargedAt, amount, segment = decidedAt + math.floor(receipt / GENERATIONS), from - to, nil
        $REFUND
        state.replacement = segment
      end
    end,
  },
}
