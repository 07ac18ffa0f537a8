import type { PublishedLimiter } from '@headgate/core/operator';
import type { VNode } from 'preact';
import { type Finding, type ShownInspection, type ShownTop, type Target } from '../../src/protocol';
import { limiterInWords, verdictInWords } from '../../src/words';
import { Action } from '../components/controls';
import { Heading, Live } from '../components/live';
import { LookupForm } from '../components/lookup-forms';
import { OverrideRow } from '../components/override-row';
import { Card, isEverybody, LimiterLink, Row, type Tone } from '../components/parts';
import { RuleStanding } from '../components/rule-standing';
import { TopList } from '../components/traffic';
import { AddOverride } from '../dialogs/add-override';
import { useShell } from '../shell';
import { useView } from '../use-view';

const TONES: Record<ShownInspection['verdict'], Tone> = {
  refused: 'bad',
  depends: 'warn',
  allowed: 'good',
  unknown: 'plain',
};

interface Result {
  limiter: PublishedLimiter;
  inspection: ShownInspection;
  related: ShownTop[];
}

/** Whether the limiter has a count, a block or a pack of this subject's own. */
const isUsed = ({ subject, readings, blockedMs, balance }: ShownInspection['rules'][number]): boolean =>
  !isEverybody({ subject }) &&
  (blockedMs > 0 ||
    readings.some(({ used }) => used) ||
    Boolean(balance?.packs.some(({ id }) => id !== 'free')));

/** A subject that is allowed only as far as the rules could be read gets no green. */
function toneOf({ inspection: { verdict, rules }, related }: Result): Tone {
  if (verdict !== 'refused' && related.length > 0) return 'warn';
  return verdict === 'allowed' && rules.some(({ missing }) => missing.length > 0) ? 'plain' : TONES[verdict];
}

/** Refusals come first, then the limiters that have seen the subject, and shadows after those that act. */
function rank(result: Result): number {
  const {
    limiter,
    inspection: { rules, overrides },
  } = result;
  const isSeen = overrides.length > 0 || rules.some(isUsed);
  return (limiter.shadow ? 10 : 0) + Object.values(TONES).indexOf(toneOf(result)) * 2 + (isSeen ? 0 : 1);
}

/** Whom an override from here is for. A bare id could be several attributes, so it is the one that has been used. */
function overrideTarget({ limiter, inspection }: Result, asked: Target): Target {
  const own = inspection.rules.filter((rule) => rule.missing.length === 0 && !isEverybody(rule));
  const known = Object.entries(asked.subject).filter(([name]) => limiter.attributes.includes(name));
  if (known.length > 0) return { subject: Object.fromEntries(known) };
  return own.find(isUsed) ?? own[0] ?? { subject: {} };
}

function Verdict(result: Result): VNode {
  const { limiter, inspection } = result;
  return (
    <p class={`verdict ${limiter.shadow ? 'plain' : toneOf(result)}`}>
      {limiter.shadow && 'A shadow limiter refuses nobody. If it did: '}
      {verdictInWords(inspection)}
    </p>
  );
}

function ResultCard({ result, asked }: { result: Result; asked: Target }): VNode {
  const { limiter, inspection } = result;
  const start = { limiter: limiter.id, target: overrideTarget(result, asked) };
  const actions = (
    <div class="row-actions">
      {limiter.rules.some(({ isOverridable }) => isOverridable) && (
        <Action dialog={<AddOverride {...start} />} about={limiterInWords(limiter)}>
          Change limits
        </Action>
      )}
      <Action dialog={<AddOverride {...start} kind="block" />} about={limiterInWords(limiter)}>
        Block
      </Action>
    </div>
  );
  return (
    <Card title={<LimiterLink id={limiter.id} />} aside={actions}>
      <Verdict {...result} />
      {result.related.length > 0 && (
        <>
          <h3>Refused in the last 5 minutes, together with other attributes</h3>
          <TopList top={result.related} kind="refused" />
        </>
      )}
      <ul>
        {inspection.overrides.map((override, index) => (
          <OverrideRow
            key={override.id}
            override={override}
            limiter={limiter.id}
            rank={index === 0 ? 'Applies' : 'Outranked'}
          />
        ))}
        {inspection.rules.map((rule) => {
          const description = limiter.rules.find(({ name }) => name === rule.rule);
          return (
            description && (
              <RuleStanding key={rule.rule} limiter={limiter.id} rule={rule} description={description} />
            )
          );
        })}
      </ul>
    </Card>
  );
}

function Findings({ findings, asked }: { findings: Finding[]; asked: Target }): VNode {
  const { limiters } = useShell().session;
  const results: Result[] = [];
  const unread: [limiter: string, why: string][] = [];
  for (const finding of findings) {
    const limiter = limiters.find(({ id }) => id === finding.limiter);
    if ('problem' in finding) unread.push([finding.limiter, finding.problem]);
    else if (
      finding.inspection.verdict === 'unknown' &&
      finding.inspection.overrides.length + finding.related.length === 0
    ) {
      unread.push([finding.limiter, verdictInWords(finding.inspection)]);
    } else if (limiter) results.push({ ...finding, limiter });
  }
  return (
    <>
      {findings.length === 0 && <p class="card empty">No limiter has reported yet.</p>}
      {results
        .sort((a, b) => rank(a) - rank(b))
        .map((result) => (
          <ResultCard key={result.limiter.id} result={result} asked={asked} />
        ))}
      {unread.length > 0 && (
        <Card title="Limiters that cannot tell">
          <ul>
            {unread.map(([limiter, why]) => (
              <Row key={limiter}>
                <LimiterLink id={limiter} /> <span class="quiet">{why}</span>
              </Row>
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}

/** Why a subject is refused, under every limiter. */
export function Lookup({ target }: { target: Target }): VNode {
  const isBlank = isEverybody(target);
  // With nobody to look up, the page still needs the limiters' attributes, which come with any answer.
  const view = useView(isBlank ? 'conceal' : 'inspect', target);
  return (
    <>
      <Heading title="Look up" view={isBlank ? undefined : view} />
      <LookupForm target={target} />
      <Live view={view}>
        {(data) =>
          Array.isArray(data) ? (
            <Findings findings={data} asked={target} />
          ) : (
            <p class="empty">
              Type a customer's id, key or address to learn whether they are refused, and why. Looking changes
              nothing.
            </p>
          )
        }
      </Live>
    </>
  );
}
