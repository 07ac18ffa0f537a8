-- The commands of every kind of table, in one script so that they can share a batch.
local commands = {}
for _, kind in ipairs({ require('journal'), require('tallies'), require('notices'), require('deadlines') }) do
  for name, command in pairs(kind) do
    commands[name] = command
  end
end
return commands
