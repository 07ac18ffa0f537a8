import type { Command } from 'commander';
import { agoInWords, capitalized, changeInWords } from '../../words';
import { countBetween, countOf } from '../input/values';
import { table } from '../output/table';
import { examples, openSession } from '../session';

export function addHistory(program: Command): void {
  program
    .command('history')
    .summary('list who changed what, and why')
    .description(
      'Lists changes made with this command, in the console or with override() in code, newest first.',
    )
    .option('-n, --count <number>', 'how many to list', countBetween(1, 500), 20)
    .option('--before <number>', 'only those before the change with this number', countOf)
    .addHelpText('after', examples('history', 'history -n 100 --before 250'))
    .action(async ({ count, before }: { count: number; before?: number }, command: Command) => {
      const { operator, limiters, now, show } = await openSession(command);
      await show(await operator.history({ count, before }), (changes) =>
        changes.length === 0
          ? ['There are no changes to list.']
          : table(
              ['Number', 'When', 'Who', 'What'],
              changes.map((change) => [
                change.number,
                agoInWords(change.at, now),
                change.author,
                capitalized(changeInWords(change, limiters)) + (change.note ? `. Note: ${change.note}` : ''),
              ]),
            ),
      );
    });
}
