import type { Override } from '@headgate/core/operator';
import type { VNode } from 'preact';
import { effectInWords, limiterIdInWords } from '../../src/words';
import { call } from '../api';
import { isEverybody, Note, Subject } from '../components/parts';
import { useShell } from '../shell';
import { ChangeDialog } from './change-dialog';

export function RemoveOverride({ override, limiter }: { override: Override; limiter: string }): VNode {
  const target = { subject: override.match };
  return (
    <ChangeDialog
      title="Remove the override"
      verb="Remove"
      isDangerous
      confirmation={isEverybody(target) && 'I understand that this affects everybody.'}
      send={(note) => call('removeOverride', { id: override.id, note })}
      done="The override is removed. Every process follows within 2 seconds."
      unchanged="The override had already ended, or somebody else removed it."
    >
      <p>
        In {limiterIdInWords(limiter, useShell().session.limiters)}, <Subject target={target} isPlain />:{' '}
        {effectInWords(override)}. Added by <bdi>{override.author}</bdi>.
      </p>
      <Note text={override.note} />
    </ChangeDialog>
  );
}
