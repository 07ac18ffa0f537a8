-- Runs commands that take keys and no rule: those of the tables, of subject-commands.lua and of upkeep/.
--
-- KEYS     The same number for each command.
-- Request  For each command, its name and a list of its arguments.
-- Results  As in commands.lua.
local commands, algorithms = require('$MODULE'), require('algorithms')
local COMMAND_WORK = 5

for place = 1, #request / 2 do
  if work >= WORK_BUDGET then
    break
  end
  local ok, result = pcall(commands[request[2 * place - 1]], $COMMAND_KEYS, unpack(request[2 * place]))
  reply[out + 1], reply[out + 2] = ok and 0 or algorithms.failureOf(result), ok and algorithms.marked(result) or 0
  out, hasChanged, work = out + 2, true, work + COMMAND_WORK
end
