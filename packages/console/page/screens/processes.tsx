import type { VNode } from 'preact';
import { countInWords } from '../../src/words';
import { Heading, Live } from '../components/live';
import { Card } from '../components/parts';
import { ProcessList } from '../components/process-list';
import { useView } from '../use-view';

/** The processes that use the store, with their outages and guards. */
export function Processes(): VNode {
  const view = useView('processes', {});
  return (
    <>
      <Heading title="Processes" view={view} />
      <Live view={view}>
        {(processes) => (
          <Card title={`${countInWords(processes.length, 'process', 'processes')} in the last 10 minutes`}>
            {processes.length === 0 && <p class="empty">A process reports only while it has calls.</p>}
            <ProcessList processes={processes} />
          </Card>
        )}
      </Live>
    </>
  );
}
