import type { ListedOverride, PublishedProcess } from '@headgate/core/operator';
import type { VNode } from 'preact';
import type { Circuits } from '../../src/protocol';
import { countInWords } from '../../src/words';
import { linkTo } from '../route';
import { CircuitRows } from './circuits';
import { OverrideRow } from './override-row';
import { Card, LimiterLink, Row } from './parts';

const MAX_CIRCUITS = 5;

/** Each kind of process that needs a look, and what to say of it. */
const CONCERNS: [matches: (report: PublishedProcess) => boolean, text: string][] = [
  [({ state }) => state === 'outage', 'cannot reach all of Redis.'],
  [
    ({ state }) => state === 'silent',
    'went silent: ended, or cut off from Redis. Calls there are missing from these figures.',
  ],
  [
    ({ state, guards }) => state === 'busy' && guards.some(({ figures }) => figures.shedding === true),
    'had to shed load just now.',
  ],
];

interface AttentionProps extends Partial<Circuits> {
  overrides?: ListedOverride[];
  processes: PublishedProcess[];
}

/** Processes in trouble, circuits that are not closed, and overrides for everybody. It is absent if there is none. */
export function Attention({
  circuits = [],
  unreadCircuits = [],
  overrides = [],
  processes,
}: AttentionProps): VNode | null {
  const concerns = CONCERNS.map(([matches, text]) => ({
    text,
    count: processes.filter(matches).length,
  })).filter(({ count }) => count > 0);
  if (concerns.length + circuits.length + unreadCircuits.length + overrides.length === 0) return null;
  return (
    <div class="attention">
      <Card title="Needs attention">
        <ul>
          {concerns.map(({ text, count }) => (
            <Row key={text}>
              <a href={linkTo('processes')}>{countInWords(count, 'process', 'processes')}</a> {text}
            </Row>
          ))}
          {unreadCircuits.map((id) => (
            <Row key={id}>
              The circuits of <LimiterLink id={id} /> are not known, because part of Redis is out of reach.
            </Row>
          ))}
          <CircuitRows circuits={circuits.slice(0, MAX_CIRCUITS)} />
          {circuits.length > MAX_CIRCUITS && (
            <Row>
              And {countInWords(circuits.length - MAX_CIRCUITS, 'more circuit')}, listed under each limiter.
            </Row>
          )}
          {overrides.map((override) => (
            <OverrideRow key={override.id} override={override} limiter={override.limiter} />
          ))}
        </ul>
      </Card>
    </div>
  );
}
