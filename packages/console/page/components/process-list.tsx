import type { PublishedProcess } from '@headgate/core/operator';
import type { VNode } from 'preact';
import { capitalized, outageInWords, processInWords } from '../../src/words';
import { useShell } from '../shell';
import { Guards } from './guards';
import { Row, type Tone } from './parts';

const TONES: Record<PublishedProcess['state'], Tone> = {
  outage: 'bad',
  silent: 'warn',
  busy: 'good',
  idle: 'plain',
};

/** The processes, those in trouble first. */
export function ProcessList({ processes }: { processes: PublishedProcess[] }): VNode {
  const { now } = useShell().session;
  const isWell = ({ state }: PublishedProcess): number => Number(state === 'busy' || state === 'idle');
  const sorted = processes.toSorted(
    (a, b) => isWell(a) - isWell(b) || a.host.localeCompare(b.host) || a.pid - b.pid,
  );
  return (
    <ul>
      {sorted.map((report) => (
        <Row key={report.id}>
          <p>
            <strong>{report.host}</strong> <span class="quiet">process {report.pid}</span>
          </p>
          <p class={`state ${TONES[report.state]}`}>{capitalized(processInWords(report, now))}</p>
          {report.outage && <p class="quiet">{capitalized(outageInWords(report.outage, now))}</p>}
          <Guards report={report} />
        </Row>
      ))}
    </ul>
  );
}
