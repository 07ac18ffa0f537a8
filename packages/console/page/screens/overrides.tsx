import type { VNode } from 'preact';
import { countInWords, limiterInWords } from '../../src/words';
import { Action, Filter, Pager } from '../components/controls';
import { Heading, Live } from '../components/live';
import { OverrideRow } from '../components/override-row';
import { Card } from '../components/parts';
import { AddOverride } from '../dialogs/add-override';
import { useRemembered } from '../route';
import { useShell } from '../shell';
import { useView } from '../use-view';

/** The overrides in force, newest first. */
export function Overrides({ firstLimiter }: { firstLimiter: string }): VNode {
  const { limiters } = useShell().session;
  const [limiter, setLimiter] = useRemembered('limiter', firstLimiter);
  const [place, setPlace] = useRemembered('place', { filter: '', offset: 0 });
  const view = useView('overrides', { ...place, limiter: limiter || undefined });

  function chooseLimiter(id: string): void {
    setLimiter(id);
    setPlace({ ...place, offset: 0 });
  }

  return (
    <>
      <Heading title="Overrides" view={view}>
        <Filter
          label="Filter by who, effect or note"
          first={place.filter}
          onChange={(filter) => setPlace({ filter, offset: 0 })}
        />
        <select
          aria-label="Show the overrides of"
          value={limiter}
          onChange={(event) => chooseLimiter(event.currentTarget.value)}
        >
          <option value="">All limiters</option>
          {limiters.map((each) => (
            <option key={each.id} value={each.id}>
              {limiterInWords(each)}
            </option>
          ))}
        </select>
        {limiters.length > 0 && (
          <Action dialog={<AddOverride limiter={limiter} />} isPrimary>
            Add an override
          </Action>
        )}
      </Heading>
      <Live view={view}>
        {({ items, total }) => (
          <Card title={`${countInWords(total, 'override')} ${place.filter.trim() ? 'found' : 'in force'}`}>
            {total === 0 && (
              <p class="empty">
                An override lifts a customer's limits, or blocks an address, without a deploy.
              </p>
            )}
            <ul>
              {items.map((override) => (
                <OverrideRow key={override.id} override={override} limiter={override.limiter} />
              ))}
            </ul>
          </Card>
        )}
      </Live>
      <Pager page={view.data} onTurn={(offset) => setPlace({ ...place, offset })} />
    </>
  );
}
