import type { Balance } from '@headgate/core';
import type { VNode } from 'preact';
import type { Target } from '../../src/protocol';
import { capitalized, numberInWords, packLeftInWords, packFutureInWords } from '../../src/words';
import { RevokePack } from '../dialogs/packs';
import { useShell } from '../shell';
import { Action } from './controls';
import { Row, timeInWords } from './parts';

interface PackListProps {
  ledger: string;
  account: Target;
  balance: Balance;
}

/** An account's debt, its packs in spending order, and those yet to start. */
export function PackList({ ledger, account, balance: { packs, upcoming, owed } }: PackListProps): VNode {
  const { now } = useShell().session;
  return (
    <ul class="packs">
      {packs.length + upcoming.length === 0 && <Row>No packs.</Row>}
      {owed > 0 && <Row>Owes {numberInWords(owed)}, which the next credits pay first.</Row>}
      {[...packs, ...upcoming].map((pack) => (
        <Row
          key={pack.id}
          actions={
            pack.id !== 'free' && (
              <Action dialog={<RevokePack ledger={ledger} account={account} pack={pack} />} about={pack.id}>
                Revoke
              </Action>
            )
          }
        >
          <bdi class="value">{pack.id}</bdi>: {packLeftInWords(pack)}{' '}
          {upcoming.includes(pack) && <span class="badge">yet to start</span>}
          <p class="quiet">{capitalized(packFutureInWords(pack, now, timeInWords))}</p>
        </Row>
      ))}
    </ul>
  );
}
