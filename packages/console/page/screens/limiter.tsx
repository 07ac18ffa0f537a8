import type { PublishedLimiter, TrafficSpan } from '@headgate/core/operator';
import type { VNode } from 'preact';
import type { Output } from '../../src/protocol';
import { capitalized, limiterInWords, nameInWords, numberInWords, ruleInWords } from '../../src/words';
import { Attention } from '../components/attention';
import { CircuitRows } from '../components/circuits';
import { Action, SPANS, SpanSwitch } from '../components/controls';
import { Heading, Live } from '../components/live';
import { OverrideRow } from '../components/override-row';
import { Ago, Card, Row } from '../components/parts';
import { ProcessList } from '../components/process-list';
import { TopList, TrafficSummary } from '../components/traffic';
import { AddOverride } from '../dialogs/add-override';
import { linkTo, useRemembered } from '../route';
import { useLimiter } from '../shell';
import { useView } from '../use-view';

function Rules({ limiter }: { limiter: PublishedLimiter }): VNode {
  const reported = (
    <span class="quiet">
      Reported <Ago at={limiter.seenAt} />
    </span>
  );
  return (
    <Card title="Rules" aside={reported}>
      <ul>
        {limiter.rules.map((rule) => (
          <Row key={rule.name}>
            <p>
              <strong>{rule.name}</strong> <span class="badge">{nameInWords(rule.type)}</span>
            </p>
            <p class="quiet">{capitalized(ruleInWords(rule))}</p>
          </Row>
        ))}
      </ul>
    </Card>
  );
}

function NewestOverrides({ id, page }: { id: string; page: Output<'limiter'>['overrides'] }): VNode {
  const all = <a href={linkTo('overrides', { limiter: id })}>See all {numberInWords(page.total)}</a>;
  return (
    <Card title="Overrides" aside={page.total > page.size && all}>
      {page.total === 0 && <p class="empty">None is in force.</p>}
      <ul>
        {page.items.map((override) => (
          <OverrideRow key={override.id} override={override} limiter={id} />
        ))}
      </ul>
    </Card>
  );
}

/** All about one limiter. */
export function Limiter({ id }: { id: string }): VNode {
  const limiter = useLimiter(id);
  const [span, setSpan] = useRemembered<TrafficSpan>('span', '5m');
  const view = useView('limiter', { limiter: id, span });
  const lately = <span class="quiet">Last 5 minutes</span>;
  return (
    <>
      <Heading title={limiter ? limiterInWords(limiter) : 'Limiter'} view={view}>
        <SpanSwitch span={span} onChange={setSpan} />
        {limiter && (
          <Action dialog={<AddOverride limiter={id} />} isPrimary>
            Add an override
          </Action>
        )}
      </Heading>
      <Live view={view}>
        {({ traffic, allowed, refused, circuits, unreadCircuits, overrides, processes }) => {
          const guarded = processes
            .map((report) => ({ ...report, guards: report.guards.filter((guard) => guard.limiter === id) }))
            .filter(({ guards }) => guards.length > 0);
          return (
            <>
              <Attention processes={processes} unreadCircuits={unreadCircuits} />
              <Card title={`Calls in the last ${SPANS[span]}`}>
                <TrafficSummary limiter={id} traffic={traffic} isLarge />
              </Card>
              {circuits.length > 0 && (
                <Card title="Circuits">
                  <ul>
                    <CircuitRows circuits={circuits} />
                  </ul>
                </Card>
              )}
              <div class="grid halves">
                <Card title="Most refused" aside={lately}>
                  <TopList top={refused} kind="refused" />
                </Card>
                <Card title="Most allowed" aside={lately}>
                  <TopList top={allowed} kind="allowed" />
                </Card>
                {limiter && <Rules limiter={limiter} />}
                <NewestOverrides id={id} page={overrides} />
              </div>
              {guarded.length > 0 && (
                <Card title="In each process">
                  <ProcessList processes={guarded} />
                </Card>
              )}
            </>
          );
        }}
      </Live>
    </>
  );
}
