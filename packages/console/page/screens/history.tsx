import type { VNode } from 'preact';
import { changeInWords } from '../../src/words';
import { Steps } from '../components/controls';
import { Heading, Live } from '../components/live';
import { Ago, Card, Note, Row, timeInWords } from '../components/parts';
import { useRemembered } from '../route';
import { useShell } from '../shell';
import { useView } from '../use-view';

/** Who changed what, when and why. */
export function History(): VNode {
  const { limiters } = useShell().session;
  // For each page that was turned, the number of its last change.
  const [turned, setTurned] = useRemembered<number[]>('turned', []);
  const view = useView('history', { before: turned.at(-1) });
  const last = view.data?.hasOlder ? view.data.changes.at(-1) : undefined;
  return (
    <>
      <Heading title="History" view={view} />
      <Live view={view}>
        {({ changes }) => (
          <Card title="Changes, newest first">
            {changes.length === 0 && <p class="empty">Nothing has been changed.</p>}
            <ul>
              {changes.map((change) => (
                <Row key={change.number}>
                  <p>
                    <bdi class="author">{change.author}</bdi> {changeInWords(change, limiters)}
                  </p>
                  <p class="quiet">
                    <Ago at={change.at} />, {timeInWords(change.at)}
                  </p>
                  <Note text={change.note} />
                </Row>
              ))}
            </ul>
          </Card>
        )}
      </Live>
      {(last || turned.length > 0 || !view.data) && (
        <Steps
          labels={['Newer', 'Older']}
          onBack={turned.length > 0 ? () => setTurned(turned.slice(0, -1)) : undefined}
          onForward={last && (() => setTurned([...turned, last.number]))}
        />
      )}
    </>
  );
}
