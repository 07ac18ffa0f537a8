-- Lists and removes what one key holds. Each command is safe to repeat.
local records = require('records')

return {
  listStates = function(key)
    return records.ids(call('GET', key) or '')
  end,

  removeStates = function(key, ids)
    local old = call('GET', key) or ''
    local new = old
    for _, id in ipairs(ids) do
      new = records.replace(new, id, '')
    end
    if new ~= old then
      records.save(key, old, new)
    end
  end,

  removeKey = function(key)
    call('UNLINK', key)
  end,

  removeField = function(key, field)
    return call('HDEL', key, field)
  end,
}
