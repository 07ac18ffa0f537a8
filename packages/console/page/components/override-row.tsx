import type { Override } from '@headgate/core/operator';
import type { VNode } from 'preact';
import { effectInWords, lifeInWords, overrideInWords } from '../../src/words';
import { RemoveOverride } from '../dialogs/remove-override';
import { useShell } from '../shell';
import { Action } from './controls';
import { Ago, LimiterLink, Note, Row, Subject } from './parts';

interface OverrideRowProps {
  override: Override;
  limiter: string;
  /** In a look-up, whether it makes a difference to the subject. */
  isApplied?: boolean;
}

export function OverrideRow({ override, limiter, isApplied }: OverrideRowProps): VNode {
  const { match, author, createdAt, expiresAt, note } = override;
  const { now } = useShell().session;
  const remove = (
    <Action
      dialog={<RemoveOverride override={override} limiter={limiter} />}
      about={overrideInWords(override)}
    >
      Remove
    </Action>
  );
  return (
    <Row actions={remove}>
      <p>
        {isApplied !== undefined && <strong>{isApplied ? 'Applies' : 'No effect'}: </strong>}
        <Subject target={{ subject: match }} isPlain={match.ip?.includes('/')} />{' '}
        <span class={`badge ${isApplied === false ? 'plain' : override.block ? 'bad' : 'accent'}`}>
          {effectInWords(override)}
        </span>
      </p>
      <p class="quiet">
        In <LimiterLink id={limiter} />, {lifeInWords(expiresAt, now)}. Added by <bdi>{author}</bdi>{' '}
        <Ago at={createdAt} />.
      </p>
      <Note text={note} />
    </Row>
  );
}
