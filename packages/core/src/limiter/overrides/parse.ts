// Turns what a user gives `override` into what is stored, or refuses it.
import { hostname } from 'node:os';
import { ConfigError, invalid, invalidSubject, show } from '../../errors';
import type { SubjectReader, UntypedAttributes } from '../../model/subject';
import { parseRange, rangeText } from '../../values/address-range';
import { parseCount } from '../../values/count';
import { parseDuration } from '../../values/duration';
import { checkOptions, isPlainObject, parseChoice } from '../../values/options';
import { withNormalizedRoute } from '../../values/route';
import type { Secrets } from '../../values/secrets';
import { type RuleOutline, rulesBelongingTo } from './coverage';
import type { ChangeOptions, Override, OverrideEffect, OverrideOptions } from './types';

const EFFECTS = ['factor', 'limits', 'exempt', 'enforce', 'block'] as const;
export const CHANGE_OPTION_NAMES = ['author', 'note'];
const MAX_MATCHED_ATTRIBUTES = 8;
const MAX_MATCH_LENGTH = 4096;
const MAX_AUTHOR_LENGTH = 200;
const MAX_NOTE_LENGTH = 1000;
const MAX_FACTOR = 1e6;

/** Who made a change, and why. */
export type Authorship = Pick<Override, 'author' | 'note'>;
/** An override without what the store adds to it. */
export type OverrideContent = Omit<Override, 'id' | 'createdAt' | 'expiresAt'>;

/** Reads `author` and `note`, and leaves other options to the caller. */
export function parseAuthorship({ author, note }: ChangeOptions): Authorship {
  return {
    author: parseText('author', author, MAX_AUTHOR_LENGTH) ?? hostname(),
    note: parseText('note', note, MAX_NOTE_LENGTH),
  };
}

function parseText(option: string, value: unknown, maxLength: number): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === 'string' && value.length <= maxLength) return value.trim() || undefined;
  throw invalid(option, value, `Use text of at most ${maxLength} characters.`);
}

/** An override as it is stored. An `ip` stays readable, since calls are matched against its range. */
export function concealOverride<Content extends OverrideContent>(
  content: Content,
  secrets: Secrets,
): Content {
  const { ip: _range, ...others } = content.match;
  const match = { ...content.match, ...secrets.concealAll(others) };
  return { ...content, match, ...(content.note && { note: secrets.concealIn(content.note, others) }) };
}

/** `lastsMs` is undefined if it lasts until it is removed. */
export function parseOverride(
  givenMatch: unknown,
  options: OverrideOptions,
  rules: readonly RuleOutline[],
  reader: SubjectReader | undefined,
): { content: OverrideContent; lastsMs: number | undefined } {
  checkOptions('override()', options, [...EFFECTS, 'overBans', 'rules', 'for', ...CHANGE_OPTION_NAMES]);
  const match = parseMatch(givenMatch, reader);
  const effect = parseEffect(options, rules);
  // The choice is stored, since a stored factor that names no rules covers them all.
  if (effect.factor && Object.keys(match).length > 0) effect.rules ??= chooseRules(match, rules, reader);
  return {
    content: { match, ...effect, ...parseAuthorship(options) },
    lastsMs: options.for === undefined ? undefined : parseDuration('for', options.for),
  };
}

function chooseRules(
  match: Override['match'],
  rules: readonly RuleOutline[],
  reader: SubjectReader | undefined,
): string[] {
  const chosen = rulesBelongingTo(match, rules, reader);
  if (chosen.length > 0) return chosen;
  throw new ConfigError(
    "This factor would cover no rule, since everybody shares this limiter's counts. " +
      'Name the rules that it is to cover, or match everybody.',
  );
}

function parseMatch(match: unknown, reader: SubjectReader | undefined): Override['match'] {
  if (typeof match !== 'object' || match === null || !isPlainObject(match))
    throw invalidSubject(
      'match',
      match,
      "Pass a plain object of attributes, such as { user: 'u1' }, or {} for everybody.",
    );
  const texts = Object.entries(match).map(([name, value]) => [name, parseValue(name, value)]);
  if (texts.length > MAX_MATCHED_ATTRIBUTES || texts.flat().join('').length > MAX_MATCH_LENGTH) {
    const fix = `Use at most ${MAX_MATCHED_ATTRIBUTES} attributes and ${MAX_MATCH_LENGTH} characters.`;
    throw invalid('match', Object.keys(match), fix);
  }
  const { ip, ...others }: UntypedAttributes = Object.fromEntries(texts);
  const normalized = reader ? reader.normalize(withNormalizedRoute(others)) : others;
  const { user, userOrIp } = normalized;
  if (reader && user && userOrIp && userOrIp !== `user:${user}`)
    throw invalid('match', Object.keys(match), 'No call has that user and that userOrIp. Give one of them.');
  return { ...normalized, ...(ip && { ip }) };
}

function parseValue(name: string, value: unknown): string {
  const text = matchedText(value);
  if (name === '' || name === '__proto__') throw invalid('name in match', name, "Use a name such as 'user'.");
  if (!text)
    throw invalidSubject(`"${name}" in match`, value, 'Give one value: text, a number, true or false.');
  if (name !== 'ip') return text;
  const range = parseRange(text);
  if (range) return rangeText(range);
  throw invalid(
    '"ip" in match',
    value,
    "Use an address, or a range such as '198.51.100.0/24' or '2001:db8::/32'.",
  );
}

/** An attribute's value as a match holds it. Undefined for a value that nothing can match. */
export function matchedText(value: unknown): string | undefined {
  if (typeof value === 'string') return value;
  return Number.isFinite(value) || typeof value === 'bigint' || typeof value === 'boolean'
    ? `${value}`
    : undefined;
}

function parseEffect(options: OverrideEffect, rules: readonly RuleOutline[]): OverrideEffect {
  const given = EFFECTS.filter((name) => options[name] !== undefined);
  if (given.length !== 1) {
    throw new ConfigError(
      `An override has exactly one effect, but this one has ${given.join(' and ') || 'none'}. ` +
        'Give one of factor, limits, exempt: true, enforce: false and block: true.',
    );
  }
  const [effect] = given;
  if (options.rules !== undefined && (effect === 'block' || effect === 'limits')) {
    const why = effect === 'block' ? 'A block refuses the whole call.' : '"limits" names its rules already.';
    throw invalid('rules', options.rules, `${why} Leave "rules" out.`);
  }
  if (options.overBans !== undefined && effect !== 'exempt')
    throw invalid(
      'overBans',
      options.overBans,
      'Only an exemption can lift a ban. Use it with exempt: true.',
    );
  if (effect === 'block') return { block: parseChoice('block', options.block, [true]) };

  const names = rules.filter(({ isOverridable }) => isOverridable).map(({ name }) => name);
  if (names.length === 0)
    throw new ConfigError(`"${effect}" touches only rate and concurrency rules, and this limiter has none.`);
  if (effect === 'limits') return { limits: parseLimits(options.limits, names) };
  const narrowed = options.rules === undefined ? undefined : parseRuleNames('rules', options.rules, names);
  if (effect === 'exempt') {
    const overBans = parseChoice('overBans', options.overBans ?? false, [true, false]) || undefined;
    return { exempt: parseChoice('exempt', options.exempt, [true]), overBans, rules: narrowed };
  }
  if (effect === 'enforce')
    return { enforce: parseChoice('enforce', options.enforce, [false]), rules: narrowed };
  const { factor } = options;
  if (typeof factor === 'number' && factor > 0 && factor <= MAX_FACTOR) return { factor, rules: narrowed };
  throw invalid(
    'factor',
    factor,
    'Use a number above 0 and up to a million. To refuse every call, block instead.',
  );
}

function parseLimits(limits: unknown, names: readonly string[]): Record<string, number> {
  if (typeof limits !== 'object' || limits === null || !isPlainObject(limits))
    throw invalid('limits', limits, `Pass limits by rule, such as ${show({ [names[0]]: 100 })}.`);
  parseRuleNames('limits', Object.keys(limits), names);
  return Object.fromEntries(
    Object.entries(limits).map(([name, limit]) => {
      if (limit === Infinity) throw invalid(`limits.${name}`, limit, 'To lift a limit, use exempt: true.');
      return [name, parseCount(`limits.${name}`, limit)];
    }),
  );
}

function parseRuleNames(option: string, given: unknown, names: readonly string[]): string[] {
  const fix = `Name any of this limiter's rate and concurrency rules: ${names.join(', ')}.`;
  if (!Array.isArray(given) || given.length === 0) throw invalid(option, given, fix);
  for (const name of given) if (!names.includes(name)) throw invalid(`rule in ${option}`, name, fix);
  return [...new Set<string>(given)];
}
