-- The commands of every kind of table, in one script so that they can share a batch. Their state is the key's name.
local commands = {}
for _, kind in ipairs({ require('journal'), require('tallies'), require('notices'), require('secret') }) do
  for name, command in pairs(kind) do
    commands[name] = function(state, ...)
      return command(state.key, ...)
    end
  end
end

return {
  load = function(key)
    return { key = key }
  end,
  commands = commands,
}
