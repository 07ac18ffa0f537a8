import type { VNode } from 'preact';
import type { ShownCircuit } from '../../src/protocol';
import { capitalized, circuitInWords, subjectInWords } from '../../src/words';
import { CloseCircuit, HoldCircuit } from '../dialogs/circuit';
import { Action } from './controls';
import { LimiterLink, Row, Subject, type Tone } from './parts';

const TONES: Record<ShownCircuit['state'], Tone> = { closed: 'good', 'half-open': 'warn', open: 'bad' };

export function CircuitState({ circuit }: { circuit: ShownCircuit }): VNode {
  return (
    <p class={`state ${TONES[circuit.state]}`}>
      {capitalized(circuitInWords(circuit.state, circuit.retryAfterMs))}
    </p>
  );
}

export function CircuitActions({ circuit }: { circuit: ShownCircuit }): VNode {
  const about = `${circuit.rule} for ${subjectInWords(circuit.subject)}`;
  return (
    <>
      <Action dialog={<HoldCircuit circuit={circuit} />} about={about}>
        Hold open
      </Action>
      {circuit.state !== 'closed' && (
        <Action dialog={<CloseCircuit circuit={circuit} />} about={about}>
          Close circuit
        </Action>
      )}
    </>
  );
}

/** A row for each circuit, to go in a list. */
export function CircuitRows({ circuits }: { circuits: ShownCircuit[] }): VNode[] {
  return circuits.map((circuit) => (
    <Row
      key={JSON.stringify([circuit.limiter, circuit.rule, circuit.subject])}
      actions={<CircuitActions circuit={circuit} />}
    >
      <p>
        The circuit <strong>{circuit.rule}</strong> of <LimiterLink id={circuit.limiter} />, for{' '}
        <Subject target={circuit} />
      </p>
      <CircuitState circuit={circuit} />
    </Row>
  ));
}
