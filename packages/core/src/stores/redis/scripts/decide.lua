-- Decides calls under one list of rules. generate.ts repeats each `#each` block and fills in each `$NAME`, so that
-- Redis runs straight-line code. decision-batch.ts writes the request and reads the results.
--
-- KEYS     Each subject's records, for one subject after another. Then the rules' own keys, in the same order.
-- Request  Runs of calls that share their shape. A run is its number of subjects, the number of calls by each, the
--          mode, and each rule's fields. The field `details` is false, or a list with those of each subject.
-- Results  Three values for each check: what is left, resetMs and the receipt. If there is more to say, the first is
--          a list: { remaining, extra }, with waitMs, block and blockMs after those if the rule refuses.
--          A call that must wait for other processes' allotments is refused with the block HELD_ELSEWHERE.
--          If a key could not be used, the first value of the call is { message }.
--          Equal calls that were decided as one give their number, negated, and then the results of the last.
local recordKeys = (ARGV[4] and #KEYS - 1 or #KEYS) / ($RECORDS + $OWN_KEYS) * $RECORDS
-- The records as they were found, by place, and those that have been written since, by key. A lone record is read
-- when it is needed, which costs Redis less.
local known = recordKeys > 1 and call('MGET', unpack(KEYS, 1, recordKeys))
local cursor, keysRead, ownKeysRead, lastExpiry, lastExpiryText = 1, 0, recordKeys, nil, nil

while request[cursor] and work < WORK_BUDGET do
  local repeats, commits = request[cursor + 1], request[cursor + 2] % OFFEND == COMMIT
  #each rule
  $LOCAL_SETTINGS
  #end
  for subject = 1, request[cursor] do
    -- Equal calls are first tried as one. A first attempt writes nothing. If all rules fit but one of them has to
    -- write to Redis, a final attempt follows.
    local callsLeft, calls, final, workBefore = repeats, repeats, false, work
    repeat
      local fits, results, needsFinal, failure = commits, out
      if calls > 1 then
        reply[out + 1], results = -calls, out + 1
      end
      #each record
      local old_$R, oldEnd_$R, new_$R, newEnd_$R = known and (known[KEYS[keysRead + $R]] or known[keysRead + $R]), 0, '', 0
      if not old_$R then
        -- MGET shows a key of another type as missing, and a write would destroy it. Any other error is raised anew.
        old_$R = redis.pcall('GET', KEYS[keysRead + $R]) or ''
        if old_$R.err then
          old_$R = string.find(old_$R.err, 'WRONGTYPE') and '?' or call('GET', KEYS[keysRead + $R])
        end
      end
      do
        local bytes, length, start, isTouched = old_$R, #old_$R, 0
        #each rule of the record
        local at_$N, generation_$N, expiresAt_$N, size_$N
        #end
        while start + HEADER_SIZE <= length do
          local id, generation, expiresAt, size, at = unpackStruct(HEADER, bytes, start + 1)
          if expiresAt <= now then
            -- An expired segment is dropped.
            if expiresAt == 0 then
              break
            end
          #each rule of the record
          elseif id == rule.id then
            at_$N, generation_$N, expiresAt_$N, size_$N = at, generation, expiresAt, size
          #end
          else
            -- Blocks, allotments and the segments of rules that this call does not know, are kept as they are.
            new_$R, newEnd_$R = new_$R .. string.sub(bytes, start + 1, at + size - 1), math.max(newEnd_$R, expiresAt)
            work = work + 1 + #new_$R / 200
          end
          start = at + size - 1
          if expiresAt > oldEnd_$R then
            oldEnd_$R = expiresAt
          end
        end
        if start ~= length then
          fits, failure = false, FOREIGN_VALUE
        end
        local others = new_$R

        #each rule of the record
        if fits and (others == '' or require('blocks').timeLeft(others, rule.id) == 0) then
          local amount, remaining, resetMs, receipt, segment, endsAt = rule.cost * calls
          if $HAS_INLINE and amount > 0 then
            local at, size, generation, expiresAt = at_$N, size_$N, generation_$N, expiresAt_$N
            if not at then
              generation, expiresAt = now % GENERATIONS, 0
            elseif size == 0 then
              expiresAt = 0
            end
            $INLINE
          else
            needsFinal, failure, remaining, resetMs, receipt, segment, endsAt = not final, require('algorithms').charge($RULE, final)
          end
          if $HAS_INLINE and others ~= '' and remaining and remaining ~= true then
            remaining = require('held').subtract(others, rule.id, remaining, amount)
          end
          if remaining and not failure then
            reply[results + $ANSWER_PLACE] = remaining
            reply[results + ($ANSWER_PLACE + 1)] = resetMs
            reply[results + ($ANSWER_PLACE + 2)] = receipt
          else
            fits = false
          end
          if segment then
            isTouched = true
          elseif at_$N then
            segment, endsAt = string.sub(bytes, at_$N - HEADER_SIZE, at_$N + size_$N - 1), expiresAt_$N
          end
          if segment then
            new_$R = new_$R == '' and segment or new_$R .. segment
            if endsAt > newEnd_$R then
              newEnd_$R = endsAt
            end
          end
        else
          fits = false
        end
        #end
        new_$R = isTouched and new_$R
      end
      #end

      if fits and not needsFinal then
        #each record
        if new_$R then
          local key, old, oldEnd, new, newEnd = KEYS[keysRead + $R], old_$R, oldEnd_$R, new_$R, newEnd_$R
          if known then
            known[key] = new
          end
          $WRITE_RECORD
        end
        #end
        out = results + $CALL_SIZE
        callsLeft = callsLeft - calls
        final, hasChanged = false, true
      elseif fits then
        final = true
      elseif calls > 1 then
        calls, final = 1, false
      else
        local rules = {}
        #each rule
        rules[$N] = $RULE
        #end
        if require('refusal')(rules, request[cursor + 2], failure, reply, out, known or {}) then
          hasChanged = true
        elseif callsLeft > 1 then
          -- Nothing has changed, so the equal calls that follow get the same answer.
          for place = out + $CALL_SIZE, out + 1, -1 do
            reply[place + 1] = reply[place]
          end
          reply[out + 1], out, calls = -callsLeft, out + 1, callsLeft
        end
        out, callsLeft, final = out + $CALL_SIZE, callsLeft - calls, false
      end
    until callsLeft == 0
    keysRead = keysRead + $RECORDS
    ownKeysRead = ownKeysRead + $OWN_KEYS
    if work ~= workBefore then
      if work - workBefore > COSTLY_WORK then
        reply[out + 1], work = 1, WORK_BUDGET
      end
      if work >= WORK_BUDGET then
        break
      end
    end
  end
  cursor = cursor + $RUN_SIZE
end
