import type { Erased, ErasurePreview, PublishedLimiter } from '@headgate/core/operator';
import type { Command } from 'commander';
import { countInWords, limiterIdInWords, listInWords, numberInWords } from '../../words';
import { confirm, type YesOption, yesOption } from '../input/confirmation';
import { attributesOf, parseSubject } from '../input/subjects';
import { examples, openSession, recorded } from '../session';
import { sweeping } from './sweeping';

interface EraseOptions extends YesOption {
  anyAttribute?: boolean;
}

export function addErase(program: Command): void {
  recorded(program.command('erase').addOption(yesOption()))
    .summary('remove a value from all that is stored')
    .description(
      'Removes a value from counts, blocks, packs, overrides, top subjects and the history, under every limiter. ' +
        'It asks before it removes packs or a ban. It can be stopped and run again.',
    )
    .argument('<value>', 'name=value, or a value alone to erase it under every attribute')
    .option('--any-attribute', 'take a name that no call is known to have')
    .addHelpText('after', examples('erase user=bob@example.com', 'erase 198.51.100.7 --yes'))
    .action(async (word: string, options: EraseOptions, command: Command) => {
      const { operator, limiters, authorship, show } = await openSession(command);
      const known = [...new Set(limiters.flatMap(attributesOf))];
      const value = parseSubject([word], options.anyAttribute ? undefined : known);
      const losses = lossesInWords(await operator.previewErase(value), limiters);
      if (losses) await confirm(`This also removes ${losses}, which cannot be undone.`, options);
      const erased = await sweeping('Erasing', (sweep) => operator.erase(value, { ...authorship, ...sweep }));
      await show(erased, erasedInWords);
    });
}

function lossesInWords({ bans, accounts }: ErasurePreview, limiters: readonly PublishedLimiter[]): string {
  return listInWords([
    ...accounts.flatMap(({ ledger, packs, owed }) => [
      ...(packs > 0 ? [`${countInWords(packs, 'pack')} in ${ledger}`] : []),
      ...(owed > 0 ? [`a debt of ${numberInWords(owed)} in ${ledger}`] : []),
    ]),
    ...bans.map(({ id, limiter }) => `the ban ${id} in ${limiterIdInWords(limiter, limiters)}`),
  ]);
}

function erasedInWords({ keys, ledgers, overrides, entries, leftAttributes, leftLedgers }: Erased): string[] {
  const removed = listInWords([
    ...(keys > 0 ? [countInWords(keys, 'key')] : []),
    ...ledgers.map((ledger) => `the account in ${ledger}`),
    ...(overrides > 0 ? [countInWords(overrides, 'override')] : []),
    ...(entries > 0 ? [`${countInWords(entries, 'mention')} in the history, lists and labels`] : []),
  ]);
  return [
    removed ? `Removed ${removed}.` : 'Found nothing to remove.',
    ...leftAttributes.map(
      (name) => `The same text is still stored as ${name}. To erase that too, give it as ${name}=….`,
    ),
    ...leftLedgers.map(
      (ledger) => `The ledger ${ledger} still has an account of that name. Use its forget().`,
    ),
  ];
}
