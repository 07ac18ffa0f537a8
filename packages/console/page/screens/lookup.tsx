import type { Inspection, PublishedLimiter, RelatedSubject } from '@headgate/core/operator';
import type { VNode } from 'preact';
import type { Finding, Target } from '../../src/protocol';
import {
  askedSubject,
  countInWords,
  isStranger,
  limiterInWords,
  verdictInParts,
  verdictInWords,
  waitInWords,
} from '../../src/words';
import { Action } from '../components/controls';
import { Heading, Live } from '../components/live';
import { LookupForm } from '../components/lookup-forms';
import { OverrideRow } from '../components/override-row';
import { Card, isEverybody, LimiterLink, Row, Subject, type Tone } from '../components/parts';
import { RuleStanding } from '../components/rule-standing';
import { AddOverride } from '../dialogs/add-override';
import { useShell } from '../shell';
import { useView } from '../use-view';

const TONES: Record<Inspection['verdict'], Tone> = {
  refused: 'bad',
  depends: 'warn',
  allowed: 'good',
  unknown: 'plain',
};

interface Result {
  limiter: PublishedLimiter;
  inspection: Inspection;
}

/** Green is only for a subject that has not been refused lately, and that every rule and override lets through. */
function toneOf({ inspection: { verdict, recent, rules, unchecked } }: Result): Tone {
  if (verdict !== 'refused' && recent.refused > 0) return 'warn';
  const isPartial =
    unchecked.length > 0 || rules.some(({ missing, isGuess }) => isGuess || missing.length > 0);
  return verdict === 'allowed' && isPartial ? 'plain' : TONES[verdict];
}

/** Refusals come first, then the limiters that know the subject, and shadows after those that act. */
function rank(result: Result): number {
  const { limiter, inspection } = result;
  return (
    (limiter.shadow ? 10 : 0) +
    Object.values(TONES).indexOf(toneOf(result)) * 2 +
    (inspection.isKnown ? 0 : 1)
  );
}

/** Whom an override from here is for: what was looked up, as far as the limiter's calls have those attributes. */
function overrideTarget({ limiter, inspection }: Result): Target {
  const asked = Object.entries(askedSubject(inspection));
  return { subject: Object.fromEntries(asked.filter(([name]) => limiter.attributes.includes(name))) };
}

function RelatedRow({ related }: { related: RelatedSubject }): VNode {
  const { rule, blockedMs, calls, isUnread } = related;
  return (
    <Row>
      <Subject target={related} />{' '}
      <span class="quiet">
        under {rule}
        {calls > 0 && `, ${countInWords(calls, 'call')} refused in 5 minutes`}
      </span>{' '}
      {blockedMs > 0 && <span class="badge bad">blocked for another {waitInWords(blockedMs)}</span>}
      {isUnread && <span class="badge">its Redis node is out of reach</span>}
    </Row>
  );
}

function Verdict(result: Result): VNode {
  const { limiter, inspection } = result;
  const { past, outcome, provisos } = verdictInParts(inspection);
  return (
    <p class={`verdict ${limiter.shadow ? 'plain' : toneOf(result)}`}>
      {limiter.shadow && 'A shadow limiter refuses nobody. If it did: '}
      {past} <strong>{outcome}</strong> <small>{provisos}</small>
    </p>
  );
}

function ResultCard({ result }: { result: Result }): VNode {
  const { limiter, inspection } = result;
  const start = { limiter: limiter.id, target: overrideTarget(result) };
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
  const standings = (
    <ul>
      {inspection.overrides.map((override) => (
        <OverrideRow
          key={override.id}
          override={override}
          limiter={limiter.id}
          isApplied={override.isApplied}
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
  );
  return (
    <Card title={<LimiterLink id={limiter.id} />} aside={actions}>
      <Verdict {...result} />
      {inspection.related.length > 0 && (
        <>
          <h3>Blocked or refused together with other attributes</h3>
          <ul>
            {inspection.related.map((related) => (
              <RelatedRow key={JSON.stringify([related.rule, related.subject])} related={related} />
            ))}
          </ul>
        </>
      )}
      {isStranger(inspection) ? (
        <details>
          <summary>What a first call would meet</summary>
          {standings}
        </details>
      ) : (
        standings
      )}
    </Card>
  );
}

function Findings({ findings }: { findings: Finding[] }): VNode {
  const { limiters } = useShell().session;
  const results: Result[] = [];
  const unread: [limiter: string, why: string][] = [];
  for (const finding of findings) {
    const limiter = limiters.find(({ id }) => id === finding.limiter);
    if ('problem' in finding) unread.push([finding.limiter, finding.problem]);
    else if (limiter) {
      const { inspection } = finding;
      const isNoConcern = isStranger(inspection) && isEverybody(overrideTarget({ limiter, inspection }));
      if (isNoConcern) unread.push([limiter.id, verdictInWords(inspection)]);
      else results.push({ limiter, inspection });
    }
  }
  return (
    <>
      {findings.length === 0 && <p class="card empty">No limiter has reported yet.</p>}
      {results
        .sort((a, b) => rank(a) - rank(b))
        .map((result) => (
          <ResultCard key={result.limiter.id} result={result} />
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
            <Findings findings={data} />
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
