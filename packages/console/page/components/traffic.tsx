import type { Traffic } from '@headgate/core/operator';
import type { VNode } from 'preact';
import type { ShownTop } from '../../src/protocol';
import { totalsOf } from '../../src/totals';
import {
  BANNED_IN_WORDS,
  capitalized,
  listInWords,
  numberInWords,
  reasonInWords,
  shareInWords,
} from '../../src/words';
import { useLimiter } from '../shell';
import { Chart } from './chart';
import { Subject } from './parts';

/** A limiter's totals, its chart, and why it refused. */
export function TrafficSummary({
  limiter,
  traffic,
  isLarge,
}: {
  limiter: string;
  traffic: Traffic;
  isLarge?: boolean;
}): VNode {
  const { allowed, refused, degraded, reasons } = totalsOf(traffic);
  const commonestFirst = Object.entries(reasons).sort(([, a], [, b]) => b - a);
  const isShadow = useLimiter(limiter)?.shadow;
  return (
    <>
      <div class="totals">
        <p class="allowed">
          <strong>{numberInWords(allowed)}</strong> allowed
        </p>
        <p class="refused">
          <strong>{numberInWords(refused)}</strong> {isShadow ? 'would be refused' : 'refused'}
          {refused > 0 && ` (${shareInWords(refused / (allowed + refused))})`}
        </p>
      </div>
      <Chart traffic={traffic} isLarge={isLarge} />
      <ul class="badges">
        {commonestFirst.map(([reason, count]) => (
          <li key={reason} class="badge">
            {capitalized(reasonInWords(reason))}: {numberInWords(count)}
          </li>
        ))}
        {degraded > 0 && <li class="badge warn">Decided without Redis: {numberInWords(degraded)}</li>}
      </ul>
    </>
  );
}

/** The subjects with most calls, each a link to its look-up. */
export function TopList({ top, kind }: { top: ShownTop[]; kind: 'allowed' | 'refused' }): VNode {
  if (top.length === 0) return <p class="empty">No subject to list for the last 5 minutes.</p>;
  return (
    <ol class={`top-list ${kind}`}>
      {top.map((entry) => (
        <li key={JSON.stringify([entry.rules, entry.subject])}>
          <span>
            <Subject target={entry} /> {entry.isBanned && <span class="quiet">{BANNED_IN_WORDS}</span>}
            {!entry.isBanned && entry.rules.join() !== 'default' && (
              <span class="quiet">under {listInWords(entry.rules)}</span>
            )}
          </span>
          <span class="count">{numberInWords(entry.calls)}</span>
          <span class="share" style={{ width: `${(100 * entry.calls) / top[0].calls}%` }} />
        </li>
      ))}
    </ol>
  );
}
