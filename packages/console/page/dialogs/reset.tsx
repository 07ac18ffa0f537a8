import type { VNode } from 'preact';
import type { ShownRule } from '../../src/protocol';
import { subjectInWords } from '../../src/words';
import { call } from '../api';
import { isEverybody, Subject, targetOf } from '../components/parts';
import { ChangeDialog } from './change-dialog';

export function Reset({ limiter, rule }: { limiter: string; rule: ShownRule }): VNode {
  return (
    <ChangeDialog
      title={`Reset ${rule.rule}`}
      verb="Reset"
      confirmation={isEverybody(rule) && 'I understand that everybody shares this count.'}
      send={(note) => call('reset', { ...targetOf(rule), limiter, rule: rule.rule, note })}
      done={`Reset ${subjectInWords(rule.subject)} under ${rule.rule}.`}
    >
      <p>
        The count of <Subject target={rule} isPlain /> under {rule.rule} starts again from zero, and a block
        under that rule ends. Overrides and packs stay as they are.
      </p>
    </ChangeDialog>
  );
}
