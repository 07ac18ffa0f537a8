import type { Balance } from '@headgate/core';
import type { Inspection, PublishedLimiter, RuleDescription, RuleInspection } from '@headgate/core/operator';
import type { Command } from 'commander';
import {
  circuitInWords,
  isStranger,
  lifeInWords,
  limiterInWords,
  numberInWords,
  packBalanceInWords,
  readingInWords,
  reasonInWords,
  settingsInWords,
  standingInWords,
  subjectInWords,
  verdictInWords,
} from '../../words';
import { misuse } from '../exit';
import { chooseLimiters, nameOf, type ShadowOption, shadowOption } from '../input/limiters';
import { attributesOf, isPair, parseSubject } from '../input/subjects';
import { relatedTable } from '../output/related';
import { indented, paragraphs, table } from '../output/table';
import { examples, openSession } from '../session';
import { OVERRIDE_HEADINGS, overrideCells } from './override';

export function addInspect(program: Command): void {
  program
    .command('inspect')
    .summary('say why a customer is refused')
    .description(
      "Says what has happened to a customer's calls and what would pass, with its usage, overrides and packs.",
    )
    .usage('[options] [limiter] <subject...>')
    .argument(
      '<subject...>',
      "an id, an address or name=value pairs, after a limiter's name to look at that one only",
    )
    .addOption(shadowOption())
    .addHelpText(
      'after',
      examples('inspect acme', 'inspect api 198.51.100.7', 'inspect api user=ann plan=free'),
    )
    .action(async (words: string[], options: ShadowOption, command: Command) => {
      const { operator, limiters, now, show } = await openSession(command);
      const name = words.length > 1 && !isPair(words[0]) ? words[0] : undefined;
      if (words.length === 1 && limiters.some((limiter) => limiter.name === words[0]))
        throw misuse(`"${words[0]}" is a limiter. Add an id or an address after it.`);
      const chosen = chooseLimiters(limiters, name, options);
      // An override may match on an attribute that no recent call has had.
      const matched = (await operator.overrides()).flatMap(({ match }) => Object.keys(match));
      const known = [...new Set([...chosen.flatMap(attributesOf), ...matched])];
      const subject = parseSubject(words.slice(name === undefined ? 0 : 1), known);
      const inspections = await Promise.all(
        chosen.map(async (limiter) => ({
          limiter: nameOf(limiter),
          ...(await operator.inspect(limiter.id, subject)),
        })),
      );
      await show(inspections, (shown) =>
        paragraphs(shown.map((one, at) => inspectionLines(one, chosen[at], now))),
      );
    });
}

function inspectionLines(inspection: Inspection, limiter: PublishedLimiter, now: number): string[] {
  const { overrides } = inspection;
  // Blank counts would pass for those of somebody.
  const rules = isStranger(inspection) ? [] : inspection.rules;
  const standings = table(
    ['Rule', 'For', 'Standing'],
    rules.flatMap((rule) => {
      const description = limiter.rules.find(({ name }) => name === rule.rule);
      const whom = rule.missing.length === 0 ? subjectInWords(rule.subject) : '';
      return standingLines(rule, description, now).map((line, at) =>
        at > 0 ? ['', '', line] : [rule.rule, whom, line],
      );
    }),
  );
  const matches = table(
    ['Override', ...OVERRIDE_HEADINGS],
    overrides.map((override) => [
      override.isApplied ? 'applies' : 'no effect',
      ...overrideCells(override, now),
    ]),
  );
  return [
    `${limiterInWords(limiter)}: ${verdictInWords(inspection)}`,
    ...indented(paragraphs([standings, matches, relatedTable(inspection.related)])),
  ];
}

function standingLines(
  rule: RuleInspection,
  description: RuleDescription | undefined,
  now: number,
): string[] {
  const readings = rule.readings.map((reading) => {
    const usage = readingInWords(reading);
    const guess = rule.isGuess && description ? `at ${settingsInWords(description, reading.settings)}: ` : '';
    const remarks = [
      reading.reason && reasonInWords(reading.reason),
      rule.isOverridden && 'overridden',
    ].filter(Boolean);
    return usage && `${guess}${usage}${remarks.length > 0 ? ` (${remarks.join(', ')})` : ''}`;
  });
  const openMs = rule.readings.find(({ reason }) => reason === 'circuit-open')?.retryAfterMs;
  return [
    standingInWords(rule, description),
    rule.circuit ? circuitInWords(rule.circuit, openMs) : '',
    ...readings,
    ...(rule.balance ? balanceLines(rule.balance, now) : []),
  ].filter((line) => line !== '');
}

function balanceLines({ packs, owed }: Balance, now: number): string[] {
  const lines = packs.map((pack) => {
    const life = pack.expiresAt === undefined ? '' : `, ${lifeInWords(pack.expiresAt, now)}`;
    return `pack ${pack.id}: ${packBalanceInWords(pack, now)}${life}`;
  });
  return [...lines, owed > 0 ? `owes ${numberInWords(owed)}, which the next credits pay first` : ''];
}
