-- MGET shows a key of another type as missing, and a write would destroy it. From record `first` on, this
-- gives such keys a value that is no record, so that the operations on them fail.
return function(first)
  local missing = {}
  for record = first, recordCount do
    if not stored[record] then
      missing[#missing + 1] = KEYS[record]
    end
  end
  if call('EXISTS', unpack(missing)) == 0 then
    return
  end
  for record = first, recordCount do
    if not stored[record] and call('EXISTS', KEYS[record]) == 1 then
      stored[record] = '?'
    end
  end
end
