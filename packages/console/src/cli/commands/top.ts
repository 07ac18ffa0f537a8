import type { Command } from 'commander';
import { capitalized, limiterInWords, subjectInWords } from '../../words';
import { chooseLimiters, nameOf, type ShadowOption, shadowOption } from '../input/limiters';
import { countBetween } from '../input/values';
import { table } from '../output/table';
import { examples, openSession } from '../session';

interface TopOptions extends ShadowOption {
  allowed?: boolean;
  count: number;
}

export function addTop(program: Command): void {
  program
    .command('top')
    .summary('list who is refused most, or who calls most')
    .description(
      'Lists the subjects with the most calls in the last five minutes. Large figures are estimates.',
    )
    .argument('[limiter]', "a limiter's name (default: all)")
    .addOption(program.createOption('--refused', 'count refused calls (the default)').conflicts('allowed'))
    .option('--allowed', 'count allowed calls')
    .option('-n, --count <number>', 'how many to list', countBetween(1, 1000), 20)
    .addOption(shadowOption())
    .addHelpText('after', examples('top', 'top api --allowed -n 5'))
    .action(async (name: string | undefined, options: TopOptions, command: Command) => {
      const { operator, limiters, show } = await openSession(command);
      const kind = options.allowed ? 'allowed' : 'refused';
      const lists = await Promise.all(
        chooseLimiters(limiters, name, options).map(async (limiter) =>
          (await operator.top(limiter.id, kind)).map((entry) => ({ limiter: nameOf(limiter), ...entry })),
        ),
      );
      const top = lists
        .flat()
        .sort((a, b) => b.calls - a.calls)
        .slice(0, options.count);
      await show(top, (shown) =>
        shown.length === 0
          ? [`No call was ${kind} in the last 5 minutes.`]
          : table(
              [`${capitalized(kind)} in 5 minutes`, 'Limiter', 'Rule', 'Subject'],
              shown.map((one) => [
                one.calls,
                limiterInWords(one.limiter),
                one.rule,
                subjectInWords(one.subject),
              ]),
            ),
      );
    });
}
