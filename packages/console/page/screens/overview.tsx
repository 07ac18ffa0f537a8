import type { TrafficSpan } from '@headgate/core/operator';
import type { VNode } from 'preact';
import { Attention } from '../components/attention';
import { Filter, Pager, SpanSwitch } from '../components/controls';
import { Heading, Live } from '../components/live';
import { Card, LimiterLink } from '../components/parts';
import { TopList, TrafficSummary } from '../components/traffic';
import { useRemembered } from '../route';
import { useShell } from '../shell';
import { useView } from '../use-view';

/** With more limiters than this, there is a filter. */
const FEW_LIMITERS = 6;

/** Every limiter's traffic, and what needs attention. */
export function Overview(): VNode {
  const { limiters } = useShell().session;
  const [span, setSpan] = useRemembered<TrafficSpan>('span', '5m');
  const [place, setPlace] = useRemembered('place', { filter: '', offset: 0 });
  const view = useView('overview', { span, ...place });
  return (
    <>
      <Heading title="Traffic" view={view}>
        {limiters.length > FEW_LIMITERS && (
          <Filter
            label="Filter limiters"
            first={place.filter}
            onChange={(filter) => setPlace({ filter, offset: 0 })}
          />
        )}
        <SpanSwitch span={span} onChange={setSpan} />
      </Heading>
      <Live view={view}>
        {({ page, ...concerns }) => (
          <>
            <Attention {...concerns} />
            {page.total === 0 && (
              <p class="card empty">
                {limiters.length > 0
                  ? 'No limiter has such a name.'
                  : 'No limiter has reported yet. One appears here after its first call, if it has a name and uses the same Redis and prefix.'}
              </p>
            )}
            <div class="grid">
              {page.items.map(({ limiter, traffic, refused }) => (
                <Card key={limiter} title={<LimiterLink id={limiter} />}>
                  <TrafficSummary limiter={limiter} traffic={traffic} />
                  {refused.length > 0 && <h3>Most refused in the last 5 minutes</h3>}
                  <TopList top={refused} kind="refused" />
                </Card>
              ))}
            </div>
          </>
        )}
      </Live>
      <Pager page={view.data?.page} onTurn={(offset) => setPlace({ ...place, offset })} />
    </>
  );
}
