import type { Grant, PackBalance } from '@headgate/core';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Target } from '../../src/protocol';
import { packLeftInWords, packInWords, subjectInWords, unknownAccountInWords } from '../../src/words';
import { call, CallError } from '../api';
import { Subject } from '../components/parts';
import { FILLED, VERBATIM } from '../components/subject-fields';
import { useShell } from '../shell';
import { ChangeDialog } from './change-dialog';
import { Choice, CountField, countIn, Field } from './fields';

const DAY_MS = 86_400_000;
const PERIODS: [Grant['per'], string][] = [
  ['total', 'Never'],
  ['day', 'Each day'],
  ['week', 'Each week'],
  ['month', 'Each month'],
  ['year', 'Each year'],
];
const LIVES: [days: string, label: string][] = [
  ['', 'Never'],
  ['1', 'In 1 day'],
  ['7', 'In 7 days'],
  ['30', 'In 30 days'],
  ['365', 'In a year'],
];
const ID_IS_TAKEN =
  'The account has had a pack with that id. If you have sent this form before, that went through. For a further pack, change the id.';

interface OfAccount {
  ledger: string;
  account: Target;
}

export function GrantPack({ ledger, account }: OfAccount): VNode {
  const { now } = useShell().session;
  // An account takes an id only once, so sending this form again can never grant twice.
  const [id, setId] = useState(`console-${Math.random().toString(36).slice(2, 8)}`);
  const [amount, setAmount] = useState('');
  const [per, setPer] = useState<Grant['per']>('total');
  const [days, setDays] = useState('');
  const [isUnknown, setUnknown] = useState(false);
  const pack = {
    id: id.trim(),
    limit: countIn(amount),
    per,
    expiresAt: days ? now + Number(days) * DAY_MS : undefined,
  };

  async function isKnownOrConfirmed(): Promise<boolean> {
    if (isUnknown) return true;
    const { data: isKnown } = await call('knowsAccount', { subject: account.subject, ledger });
    setUnknown(!isKnown);
    return isKnown;
  }

  async function grant(note: string | undefined): Promise<{ data: boolean }> {
    const answer = await call('grant', { subject: account.subject, ledger, ...pack, note });
    if (answer.data) return answer;
    throw new CallError(409, ID_IS_TAKEN);
  }

  return (
    <ChangeDialog
      title="Grant a pack"
      verb="Grant"
      check={isKnownOrConfirmed}
      warnings={isUnknown ? [unknownAccountInWords(ledger, Object.values(account.subject)[0])] : []}
      confirmation={isUnknown && 'The id is right. Open the account.'}
      send={grant}
      done={`Granted ${subjectInWords(account.subject)} ${packInWords(pack)}.`}
    >
      <p>
        To <Subject target={account} isPlain />, in {ledger}.
      </p>
      <CountField required label="Credits" value={amount} onChange={setAmount} />
      <div class="side-by-side">
        <Choice<Grant['per']> label="Refills" value={per} onChange={setPer} options={PERIODS} />
        <Choice label="Ends" value={days} onChange={setDays} options={LIVES} />
      </div>
      <Field {...VERBATIM} {...FILLED} label="The pack's id" value={id} onChange={setId} />
    </ChangeDialog>
  );
}

export function RevokePack({ ledger, account, pack }: OfAccount & { pack: PackBalance }): VNode {
  return (
    <ChangeDialog
      title="Revoke the pack"
      verb="Revoke"
      isDangerous
      send={(note) => call('revoke', { subject: account.subject, ledger, id: pack.id, note })}
      done="The pack is revoked."
      unchanged="The pack had already ended."
    >
      <p>
        <Subject target={account} isPlain /> loses the pack <bdi class="value">{pack.id}</bdi>, which has{' '}
        {packLeftInWords(pack)}. Its id cannot be used again.
      </p>
    </ChangeDialog>
  );
}
