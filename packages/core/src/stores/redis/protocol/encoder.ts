import type { AppliedRule, Target } from '../../../model/applied-rule';
import type { Checks } from '../../../model/check';
import type { Command } from '../../../model/command';
import type { LuaModule } from '../../../model/lua';
import type { TableName } from '../../../model/table';
import type { Place } from '../../../model/upkeep';
import allotmentCommands from '../allotments/allotment-commands.generated';
import algorithms from '../scripts/algorithms.generated';
import { commandScript, keyCommandScript, type Script } from '../scripts/generate';
import subjectCommands from '../scripts/subject-commands.generated';
import trafficShare from '../subjects/traffic-share.generated';
import { CallShape } from './call-shape';
import { EncodedRule } from './encoded-rule';

/** All tables have one subject, and so one Cluster slot. A process then reaches them all in one call. */
export const TABLES_SUBJECT = '*';

/** All that a script needs for a command, apart from its name. */
export interface EncodedCommand {
  readonly script: Script;
  readonly subjectKey: string;
  readonly targets: readonly Target[];
  readonly keys: readonly string[];
  /** What follows the name in the request. `now` is the time that the script will use, or close to it. */
  json(args: readonly unknown[], now: number): string;
}

/** Encodes the calls and commands of one store, and keeps what it can for those that follow. */
export class Encoder {
  readonly #rules = new WeakMap<AppliedRule, EncodedRule>();
  /** The latest shape that starts with each rule. */
  readonly #shapes = new WeakMap<AppliedRule, CallShape>();

  constructor(private readonly prefix: string) {}

  rule(rule: AppliedRule): EncodedRule {
    let encoded = this.#rules.get(rule);
    if (!encoded) this.#rules.set(rule, (encoded = new EncodedRule(rule, this.prefix)));
    return encoded;
  }

  shapeOf(checks: Checks, mode: number): CallShape {
    let shape = this.#shapes.get(checks[0].rule);
    if (!shape?.fits(checks, mode)) {
      const rules = checks.map(({ rule }) => this.rule(rule));
      this.#shapes.set(checks[0].rule, (shape = new CallShape(checks, rules, mode)));
    }
    return shape;
  }

  /** A command without a twin is one of those in subject-commands.lua, which are the same under every rule. */
  forRule(target: Target, { type }: Command): EncodedCommand {
    if (type.run) return this.#withRule(target, algorithms);
    const key = this.rule(target.rule).recordKey(target.subjectKey);
    return withKeys(subjectCommands, [key], target.subjectKey, [target], [target.rule.id]);
  }

  forAllotments(target: Target): EncodedCommand {
    return this.#withRule(target, allotmentCommands);
  }

  forTraffic({ rule, subjectKey }: Target): EncodedCommand {
    const suffix = `:traffic:${rule.block.id.toString(36)}`;
    return this.forPlaces(trafficShare, [{ namespace: rule.owner.namespace, subjectKey, suffix }]);
  }

  forTable({ namespace, lua }: TableName): EncodedCommand {
    return this.forPlaces(lua, [{ namespace, subjectKey: TABLES_SUBJECT, suffix: '' }]);
  }

  /** A module's command on keys of one subject. All commands of a module take the same number of keys. */
  forPlaces(lua: LuaModule, places: readonly Place[]): EncodedCommand {
    const keys = places.map(
      ({ namespace, subjectKey, suffix }) => `${this.prefix}:${namespace}{${subjectKey}}${suffix}`,
    );
    return withKeys(lua, keys, places[0].subjectKey);
  }

  #withRule(target: Target, runner: LuaModule): EncodedCommand {
    const { subjectKey } = target;
    const rule = this.rule(target.rule);
    const { storage } = rule.algorithm;
    const keys = storage === 'own-key' ? [] : [rule.recordKey(subjectKey)];
    for (const tail of rule.tails) keys.push(rule.ownKey(subjectKey, tail));
    const json: EncodedCommand['json'] = (args, now) => `${JSON.stringify(args)},${rule.json(0, now)}`;
    return { script: commandScript(rule, runner), subjectKey, targets: [target], keys, json };
  }
}

/** `firstArgs` go before the command's own. */
function withKeys(
  module: LuaModule,
  keys: readonly string[],
  subjectKey: string,
  targets: Target[] = [],
  firstArgs: unknown[] = [],
): EncodedCommand {
  const json: EncodedCommand['json'] = (args) => JSON.stringify([...firstArgs, ...args]);
  return { script: keyCommandScript(module, keys.length), subjectKey, targets, keys, json };
}
