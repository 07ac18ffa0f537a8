import { createInterface } from 'node:readline';
import { spellOut } from '@headgate/core/internal';
import { Option } from 'commander';
import { EXIT, Failure } from '../exit';
import { write } from '../output/terminal';

export interface YesOption {
  yes?: boolean;
}

export const yesOption = (): Option => new Option('-y, --yes', 'do not ask for confirmation');

/** Resolves if the user agrees to what `warning` says, at the terminal or with `--yes`. */
export async function confirm(warning: string, { yes }: YesOption): Promise<void> {
  if (yes) return;
  if (!process.stdin.isTTY) throw new Failure(EXIT.notConfirmed, `${warning} To confirm, add --yes.`);
  await write(process.stderr, `${spellOut(warning)} Go ahead? [y/N] `);
  const lines = createInterface({ input: process.stdin, terminal: false });
  const { value: answer = '' } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new Failure(EXIT.notConfirmed, 'Nothing was changed.');
}
