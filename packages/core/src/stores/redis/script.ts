import { createHash } from 'node:crypto';
import type { LuaModule } from '../../rules/algorithm';
import driver from './lua/driver.generated';

/** Redis builds every function of a script on each call, so a module is built only when it is required. */
const LOADER = `local builders, modules = {}, {}
local function require(name)
  if not modules[name] then modules[name] = builders[name]() end
  return modules[name]
end`;

/** The driver with the algorithms that a store has met so far. */
export class Script {
  source = '';
  sha = '';
  readonly #modules = new Set<LuaModule>();

  constructor() {
    this.include(driver);
  }

  include(module: LuaModule): void {
    if (this.#modules.has(module)) return;
    this.#add(module);
    // Sorted, so that processes which met them in another order share one script.
    const builders = [...this.#modules].map(
      ({ name, source }) => `builders['${name}'] = function()\n${source}end`,
    );
    this.source = [LOADER, ...builders.sort(), `return builders['${driver.name}']()`].join('\n');
    this.sha = createHash('sha1').update(this.source).digest('hex');
  }

  #add(module: LuaModule): void {
    this.#modules.add(module);
    for (const required of module.requires) this.#add(required);
  }
}
