import type { Command } from 'commander';
import {
  capitalized,
  changeInWords,
  limiterInWords,
  listInWords,
  remainingBanInWords,
  skippedInWords,
} from '../../words';
import { misuse } from '../exit';
import { confirm, type YesOption, yesOption } from '../input/confirmation';
import { findLimiter, type ShadowOption, shadowOption } from '../input/limiters';
import { parseTarget } from '../input/subjects';
import { namesOf } from '../input/values';
import { relatedTable } from '../output/related';
import { indented } from '../output/table';
import { examples, openSession, recorded } from '../session';

interface ResetOptions extends ShadowOption, YesOption {
  rule?: string[];
}

export function addReset(program: Command): void {
  recorded(
    program
      .command('reset')
      .summary("clear a customer's counts and blocks")
      .description("Clears a subject's counts and blocks under the rate rules. Overrides and packs stay.")
      .argument('<limiter>', "a limiter's name")
      .argument('[subject...]', 'an id, an address or name=value pairs')
      .option(
        '--rule <name>',
        'only this rule, which may be one that everybody shares; may be repeated',
        namesOf,
      )
      .addOption(shadowOption())
      .addOption(yesOption()),
  )
    .addHelpText(
      'after',
      examples(
        'reset login ip=198.51.100.7 username=ann',
        'reset api user=ann --rule hourly',
        'reset api --rule total --yes',
      ),
    )
    .action(async (name: string, words: string[], options: ResetOptions, command: Command) => {
      const { rule: named } = options;
      if (words.length === 0 && !named)
        throw misuse(
          'After the limiter, say whom to reset, or name a count that everybody shares with --rule.',
        );
      const { operator, limiters, authorship, show } = await openSession(command);
      const limiter = findLimiter(limiters, name, options);
      const subject = parseTarget(words, limiter);
      for (const { name, by } of limiter.rules.filter(({ name }) => named?.includes(name))) {
        if (by.length > 0 && words.length === 0)
          throw misuse(`Say whom to reset: ${name} counts by ${listInWords(by)}.`);
      }
      const shared = limiter.rules.filter(
        ({ name, by }) =>
          by.every((attribute) => attribute === 'route') &&
          (named ? named.includes(name) : by.length > 0 && 'route' in subject),
      );
      if (shared.length > 0) {
        const names = listInWords(shared.map(({ name }) => name));
        await confirm(`Resetting ${names} in ${limiterInWords(limiter)} affects everybody.`, options);
      }
      const outcome = await operator.reset(limiter.id, subject, { rules: named, ...authorship });
      const whom = { limiter: limiter.id, subject: await operator.conceal(subject) };
      await show({ action: 'reset' as const, ...whom, ...outcome }, (change) => [
        `${capitalized(changeInWords(change, limiters))}.`,
        ...change.skipped.map(skippedInWords),
        ...indented(relatedTable(change.related)),
        ...(change.ban ? [remainingBanInWords(change.ban)] : []),
      ]);
    });
}
