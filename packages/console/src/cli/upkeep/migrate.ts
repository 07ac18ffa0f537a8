import type { Migrated, PublishedLimiter } from '@headgate/core/operator';
import type { Command } from 'commander';
import { capitalized, changeInWords, countInWords, limiterIdInWords, listInWords } from '../../words';
import { notFound } from '../exit';
import { confirm, type YesOption, yesOption } from '../input/confirmation';
import { NONE_PUBLISHED } from '../input/limiters';
import { examples, openSession, recorded } from '../session';
import { sweeping } from './sweeping';

export function addMigrate(program: Command): void {
  recorded(program.command('migrate').addOption(yesOption()))
    .summary('hash the secrets that are stored whole')
    .description(
      'Moves the counts and blocks that are stored under whole secrets to their hashes, and removes the secrets from ' +
        'keys, overrides and the history. Run it once a deploy is done. It can be stopped and run again.',
    )
    .addHelpText('after', examples('migrate'))
    .action(async (options: YesOption, command: Command) => {
      const { operator, limiters, authorship, show } = await openSession(command);
      if (limiters.length === 0) throw notFound(NONE_PUBLISHED);
      const older = (await operator.processes()).filter(
        ({ keepsSecrets, state }) => !keepsSecrets && state !== 'silent',
      );
      if (older.length > 0) {
        await confirm(
          `An earlier release may still run, as ${older[0].host} (pid ${older[0].pid}) did in the last ten minutes. ` +
            'Such a process would count secrets afresh, and miss their bans once it restarts.',
          options,
        );
      }
      const migrated = await sweeping('Migrating', (sweep) => operator.migrate({ ...authorship, ...sweep }));
      await show(migrated, () => [
        `${capitalized(changeInWords({ action: 'migrate', ...migrated }))}.`,
        ...leftInWords(migrated, limiters),
      ]);
    });
}

function leftInWords(
  { leftLimiters, leftAccounts }: Migrated,
  limiters: readonly PublishedLimiter[],
): string[] {
  const names = listInWords(leftLimiters.map((id) => limiterIdInWords(id, limiters)));
  return [
    ...(names
      ? [`Left ${names}, which an earlier release published last. Run this again after a call to each.`]
      : []),
    ...Object.entries(leftAccounts).map(
      ([ledger, count]) =>
        `Left ${countInWords(count, 'account')} in ${ledger} under whole secrets. Move them by export and import.`,
    ),
  ];
}
