import type { RuleInspection } from '@headgate/core/operator';
import type { VNode } from 'preact';
import { remainingBanInWords, subjectInWords } from '../../src/words';
import { call } from '../api';
import { isEverybody, Subject } from '../components/parts';
import { asTyped } from '../route';
import { ChangeDialog } from './change-dialog';

export function Reset({ limiter, rule }: { limiter: string; rule: RuleInspection }): VNode {
  return (
    <ChangeDialog
      title={`Reset ${rule.rule}`}
      verb="Reset"
      confirmation={isEverybody(rule) && 'I understand that everybody shares this count.'}
      send={async (note) => {
        const { subject } = asTyped(rule);
        const { ban } = (await call('reset', { subject, limiter, rule: rule.rule, note })).data;
        return { data: true, remark: ban && remainingBanInWords(ban) };
      }}
      done={`Reset ${subjectInWords(rule.subject)} under ${rule.rule}.`}
    >
      <p>
        The count of <Subject target={rule} isPlain /> under {rule.rule} starts again from zero, and a block
        under that rule ends. Overrides and packs stay as they are.
      </p>
    </ChangeDialog>
  );
}
