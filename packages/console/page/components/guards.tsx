import type { PublishedProcess } from '@headgate/core/operator';
import type { VNode } from 'preact';
import { figureInWords } from '../../src/words';
import { LimiterLink } from './parts';

/** The figures of the rules that guard one process, whatever they are. Those of a quiet process are marked as old. */
export function Guards({ report: { guards, state } }: { report: PublishedProcess }): VNode[] {
  const isCurrent = state === 'busy' || state === 'outage';
  return guards.map(({ limiter, rule, figures }) => (
    <div key={`${limiter} ${rule}`} class={isCurrent ? 'guard' : 'guard quiet'}>
      <p>
        <strong>{rule}</strong> of <LimiterLink id={limiter} />
        {!isCurrent && ', when last heard'}
      </p>
      <dl>
        {Object.entries(figures).map(([name, value]) => {
          const [label, text] = figureInWords(name, value);
          return (
            <div key={name} class={isCurrent && value === true ? 'raised' : undefined}>
              <dt>{label}</dt>
              <dd>{text}</dd>
            </div>
          );
        })}
      </dl>
    </div>
  ));
}
