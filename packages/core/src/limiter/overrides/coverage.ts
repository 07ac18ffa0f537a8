// Which of a limiter's rules an override covers.
import type { SubjectReader } from '../../model/subject';
import type { RuleDescription } from '../traffic/types';
import type { Override, OverrideEffect } from './types';

export type RuleOutline = Pick<RuleDescription, 'name' | 'by' | 'isOverridable'>;

/** Whether it covers a rate or concurrency rule of this name. One that names no rules covers them all. */
export function covers({ block, limits, rules }: OverrideEffect, rule: string): boolean {
  if (block) return false;
  return limits ? Object.hasOwn(limits, rule) : (rules?.includes(rule) ?? true);
}

/** The override as users see it, with the rules that it covers. `rules` are its limiter's, if those are known. */
export function withCoverage<Effect extends OverrideEffect>(
  effect: Effect,
  rules: readonly RuleOutline[] | undefined,
): Effect {
  if (effect.block || effect.limits || effect.rules || !rules) return effect;
  return { ...effect, rules: rules.filter(({ isOverridable }) => isOverridable).map(({ name }) => name) };
}

/** The attributes of a match, and those that stand for the same client. */
export function attributesIn(match: Override['match'], reader: SubjectReader | undefined): string[] {
  const names = Object.keys(reader?.forOverrides(match) ?? match);
  if (names.includes('user') || names.includes('ip')) names.push('userOrIp');
  if (names.includes('ip') && reader?.hasOwnKeys === false) names.push('key');
  return names;
}

/** The rules that count by an attribute of the match. If there are none, all but those that everybody shares. */
export function rulesBelongingTo(
  match: Override['match'],
  rules: readonly RuleOutline[],
  reader: SubjectReader | undefined,
): string[] {
  const attributes = attributesIn(match, reader);
  const divided = rules.filter(({ isOverridable, by }) => isOverridable && by.length > 0);
  const own = divided.filter(({ by }) => by.some((name) => attributes.includes(name)));
  return (own.length > 0 ? own : divided).map(({ name }) => name);
}
