import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Input, ShownCircuit } from '../../src/protocol';
import { limiterIdInWords } from '../../src/words';
import { call } from '../api';
import { isEverybody, Subject } from '../components/parts';
import { useShell } from '../shell';
import { ChangeDialog } from './change-dialog';
import { DurationField } from './fields';

const inputOf = ({ limiter, rule, subject }: ShownCircuit): Input<'closeCircuit'> => ({
  limiter,
  rule,
  subject,
});

export function HoldCircuit({ circuit }: { circuit: ShownCircuit }): VNode {
  const limiter = limiterIdInWords(circuit.limiter, useShell().session.limiters);
  const [duration, setDuration] = useState('15 minutes');
  return (
    <ChangeDialog
      title={`Hold the circuit ${circuit.rule} open`}
      verb="Hold open"
      isDangerous
      confirmation={isEverybody(circuit) && `I understand that this refuses everybody's calls to ${limiter}.`}
      send={(note) => call('holdCircuit', { ...inputOf(circuit), for: duration, note })}
      done={`The circuit ${circuit.rule} is held open.`}
    >
      <p>
        {limiter} will refuse the calls of <Subject target={circuit} isPlain /> until the time is up, or the
        circuit is closed.
      </p>
      <DurationField label="How long" value={duration} onChange={setDuration} />
    </ChangeDialog>
  );
}

export function CloseCircuit({ circuit }: { circuit: ShownCircuit }): VNode {
  const limiter = limiterIdInWords(circuit.limiter, useShell().session.limiters);
  return (
    <ChangeDialog
      title={`Close the circuit ${circuit.rule}`}
      verb="Close circuit"
      confirmation={
        isEverybody(circuit) && `I understand that this lets everybody's calls to ${limiter} through.`
      }
      send={(note) => call('closeCircuit', { ...inputOf(circuit), note })}
      done={`The circuit ${circuit.rule} is closed.`}
    >
      <p>
        The calls of <Subject target={circuit} isPlain /> will pass at once. If they still fail, the circuit
        opens again.
      </p>
    </ChangeDialog>
  );
}
