import { createHash } from 'node:crypto';
import type { LuaModule } from '../../rules/algorithm';
import type { AppliedRule } from '../step';
import driver from './lua/driver.generated';

/** A rule as the script gets it, and the text around the subject in its keys. */
export interface EncodedRule {
  readonly json: string;
  readonly recordHead: string;
  readonly ownHead: string;
  readonly ownTail: string;
  /** Equal for rules whose own keys are the same. */
  readonly ownPattern: string;
  /** The settings that hold only around a certain time. */
  readonly around: object | undefined;
}

/** A store's script, which is the driver with the algorithms met so far, and its form of rules and keys. */
export class Script {
  source = '';
  sha = '';
  readonly #modules = new Set<LuaModule>();
  readonly #rules = new WeakMap<AppliedRule, EncodedRule>();

  constructor(private readonly prefix: string) {
    for (const module of driver.requires) this.#add(module);
  }

  /** A key's text up to its subject, which is the hash tag: all of a subject's keys share a Cluster slot. */
  keyHead(space: string): string {
    return `${this.prefix}:${space}{`;
  }

  /** Adds the rule's algorithm to the script if need be. */
  encode(rule: AppliedRule, now: number): EncodedRule {
    const around = rule.algorithm.settingsAround?.(rule.settings, now);
    const cached = this.#rules.get(rule);
    if (cached && cached.around === around) return cached;

    const { algorithm, settings, state, block, ownKey, blockFor, readOnly } = rule;
    this.#include(algorithm.lua);
    const ids = { algorithm: algorithm.lua.name, stateId: state.id, blockId: block.id };
    const json = JSON.stringify({ ...settings, ...around, ...ids, blockFor, readOnly });
    const [ownHead, ownTail] = ownKey ? [this.keyHead(ownKey.space), `}${ownKey.suffix}`] : ['', ''];
    const encoded = {
      json,
      recordHead: this.keyHead(block.space),
      ownHead,
      ownTail,
      ownPattern: ownHead + ownTail,
      around,
    };
    this.#rules.set(rule, encoded);
    return encoded;
  }

  #include(module: LuaModule): void {
    if (this.#modules.has(module)) return;
    this.#add(module);
    this.source = driver.source.replace('INSERT_MODULES()', () => loaderOf([...this.#modules]));
    this.sha = createHash('sha1').update(this.source).digest('hex');
  }

  #add(module: LuaModule): void {
    this.#modules.add(module);
    for (const required of module.requires) this.#add(required);
  }
}

/** Defines `require`. The modules are branches of one function, so that a call pays only for those it uses. */
function loaderOf(modules: readonly LuaModule[]): string {
  // Sorted, so that processes which met them in another order share one script.
  const branches = modules.map(({ name, source }) => `if name == '${name}' then\n${source}end\n`).sort();
  return `local modules = {}
local function build(name)
${branches.join('')}end
function require(name)
  if not modules[name] then modules[name] = build(name) end
  return modules[name]
end`;
}
