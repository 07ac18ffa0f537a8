import { createHash } from 'node:crypto';
import { blocksOf, fill, type LuaModule } from '../../../model/lua';
import { createCache } from '../../../values/cache';
import { ANSWER_SIZE } from '../constants';
import type { EncodedRule } from '../protocol/encoded-rule';
import commands from './commands.generated';
import decide from './decide.generated';
import frame from './frame.generated';
import keyCommands from './key-commands.generated';

export interface Script {
  readonly source: string;
  readonly sha: string;
}

type Rules = readonly EncodedRule[];
/** Writes one copy of an `#each` block. */
type Filler = (block: string) => string;

const { FRAME, WRITE_RECORD } = blocksOf(frame);
const EACH_RULE = /#each rule\n([^]*?)#end\n/g;
const EACH_RULE_OF_RECORD = /#each rule of the record\n([^]*?)#end\n/g;
/** It steps over the blocks nested in it, whose `#end` is not its own. */
const EACH_RECORD = /#each record\n((?:#each rule of the record\n[^]*?#end\n|[^])*?)#end\n/g;

/** Lua allows 200 local variables. With more rules than this, their settings stay in the request. */
const MAX_RULES_WITH_LOCAL_SETTINGS = 8;

/** Scripts differ by the types of their rules and never by their settings, so a program has few. */
const scripts = createCache<string, Script>(500);

/** The script for calls under these rules. `records[i]` numbers the subject of rule `i` among the call's, from 1. */
export function decisionScript(rules: Rules, records: readonly number[]): Script {
  const key = rules.map(({ signature }, index) => `${records[index]}:${signature}`).join(';');
  return scripts.get(key) ?? generateFor(key, decide, rules, records);
}

/** The script for commands on a rule of this signature, which the module `runner` carries out. Record 0 stands for none. */
export function commandScript(rule: EncodedRule, runner: LuaModule): Script {
  const key = `${runner.name} ${rule.signature}`;
  const records = [rule.algorithm.storage === 'own-key' ? 0 : 1];
  return scripts.get(key) ?? generateFor(key, bodyFor(commands, runner), [rule], records);
}

/** The script for a module's commands, which each take that many keys. */
export function keyCommandScript(module: LuaModule, keyCount: number): Script {
  const known = scripts.get(module.name);
  if (known) return known;
  const COMMAND_KEYS = Array.from(
    { length: keyCount },
    (_, at) => `KEYS[(place - 1) * ${keyCount} + ${at + 1}]`,
  ).join();
  const { source, requires } = bodyFor(keyCommands, module);
  return generate(module.name, fill(source, { COMMAND_KEYS }), requires);
}

/** The body with that module in the place of its `$MODULE`. */
function bodyFor({ name, source, requires }: LuaModule, module: LuaModule): LuaModule {
  return { name, source: fill(source, { MODULE: module.name }), requires: [module, ...requires] };
}

function generateFor(key: string, body: LuaModule, rules: Rules, records: readonly number[]): Script {
  return generate(key, unroll(body, rules, records), [
    ...rules.map(({ algorithm }) => algorithm.lua),
    ...body.requires,
  ]);
}

function generate(key: string, BODY: string, modules: readonly LuaModule[]): Script {
  const BUILD_MODULE = moduleBuilder(modules);
  const source = fill(fill(FRAME, { BODY, BUILD_MODULE }), { WRITE_RECORD });
  const script = { source, sha: createHash('sha1').update(source).digest('hex') };
  scripts.set(key, script);
  return script;
}

/** The body as straight-line code for these rules. */
function unroll(body: LuaModule, rules: Rules, records: readonly number[]): string {
  // In the request, the rules' fields follow a run's three numbers, or a command's name and arguments.
  const sizes = { RUN_SIZE: body === decide ? 3 : 2, OWN_KEYS: 0, RECORDS: Math.max(...records) };
  const ruleFillers = rules.map(({ algorithm, fields, keyNames }, index): Filler => {
    const record = records[index];
    const inRequest = fields.map(() => `request[cursor + ${sizes.RUN_SIZE++}]`);
    const asLocals = fields.map((field) => `rule${index + 1}_${field}`);
    const hasLocals = body === decide && algorithm.inline && rules.length <= MAX_RULES_WITH_LOCAL_SETTINGS;
    const places = new Map(fields.map((field, at) => [field, (hasLocals ? asLocals : inRequest)[at]]));
    for (const name of keyNames) places.set(name, `KEYS[ownKeysRead + ${++sizes.OWN_KEYS}]`);
    const details = body === decide && places.get('details');
    if (details) places.set('details', `${details} and ${details}[subject]`);
    const table = [
      ...[...places].map(([field, place]) => `${field} = ${place}`),
      `algorithm = '${algorithm.lua.name}'`,
      `recordKey = ${record > 0 && `KEYS[keysRead + ${record}]`}`,
      `record = ${body === decide && `old_${record}`}`,
    ];
    const values = {
      N: index + 1,
      RULE: `{ ${table.join(', ')} }`,
      LOCAL_SETTINGS: hasLocals ? `local ${asLocals} = ${inRequest}` : '',
      HAS_INLINE: `${algorithm.inline !== undefined}`,
      INLINE: algorithm.inline?.lua ?? '',
      ANSWER_PLACE: index * ANSWER_SIZE + 1,
    };
    // A setting is read straight from its place, which spares Redis a table.
    return (block) => fill(block, values).replace(/\brule\.(\w+)/g, (_, field) => places.get(field) ?? 'nil');
  });
  const recordFillers = [...new Set(records)].map((record): Filler => {
    const ownRules = ruleFillers.filter((_, index) => records[index] === record);
    return (block) => fill(repeat(block, EACH_RULE_OF_RECORD, ownRules), { R: record });
  });
  const code = repeat(repeat(body.source, EACH_RECORD, recordFillers), EACH_RULE, ruleFillers);
  return fill(code, { ...sizes, CALL_SIZE: rules.length * ANSWER_SIZE });
}

/** Replaces each block that matches with a copy from every filler. */
function repeat(code: string, blocks: RegExp, fillers: readonly Filler[]): string {
  return code.replace(blocks, (_, block) => fillers.map((filler) => filler(block)).join(''));
}

/** The Lua that builds the module called `name`. Each is a branch, so that a call pays only for those that it uses. */
function moduleBuilder(roots: readonly LuaModule[]): string {
  const modules = new Map(roots.map((module) => [module.name, module]));
  for (const { requires } of modules.values())
    for (const module of requires) modules.set(module.name, module);
  const branches = [...modules].map(
    ([name, { source }]) => `if name == '${name}' then modules[name] = (function()\n${source}end)()\n`,
  );
  return `${branches.join('else')}end`;
}
