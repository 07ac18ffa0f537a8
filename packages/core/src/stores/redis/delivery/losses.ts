import type { StoreError } from '../../../errors';
import { warn } from '../../../warn';
import type { Batch } from '../protocol/batch';
import { PendingCommand } from '../protocol/command-batch';
import type { Operation } from '../protocol/operation';

const SUBJECTS_IN_MESSAGE = 5;

/**
 * Ends batches that will not be sent again. Permits and reservations lapse by their leases, but an adjustment is lost,
 * and a call may stay charged. So one warning names every subject to whom that may have happened.
 */
export function giveUp(batches: readonly Pick<Batch, 'operations' | 'call'>[], error: StoreError): void {
  const subjects = new Set<string>();
  for (const { operations, call } of batches) {
    for (const operation of operations) {
      if (isLoss(operation, call?.replyKey !== undefined)) subjects.add(`{${operation.subjectKey}}`);
      operation.fail(error);
    }
  }
  if (subjects.size === 0) return;
  const names = [...subjects];
  const more = names.length > SUBJECTS_IN_MESSAGE ? ` and ${names.length - SUBJECTS_IN_MESSAGE} more` : '';
  warn(
    `${error.message}, so the usage of ${names.slice(0, SUBJECTS_IN_MESSAGE).join(', ')}${more} may be wrong.`,
    {
      code: 'HEADGATE_REPLY_LOST',
      detail: more ? `All subjects: ${names.join(' ')}` : undefined,
    },
  );
}

function isLoss(operation: Operation, mayHaveRun: boolean): boolean {
  if (operation instanceof PendingCommand)
    return operation.isWanted && operation.command.type.delivery === 'adjustment';
  return mayHaveRun && operation.targets.some(({ rule }) => rule.definition.ledger);
}
