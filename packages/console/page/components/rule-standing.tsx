import type { Reading, RuleDescription, RuleInspection } from '@headgate/core/operator';
import type { VNode } from 'preact';
import {
  capitalized,
  readingInWords,
  reasonInWords,
  ruleInWords,
  settingsInWords,
  standingInWords,
  subjectInWords,
} from '../../src/words';
import { GrantPack } from '../dialogs/packs';
import { Reset } from '../dialogs/reset';
import { linkToAccount } from '../route';
import { CircuitActions, CircuitState } from './circuits';
import { Action } from './controls';
import { PackList } from './pack-list';
import { Meter, Row, Subject } from './parts';

interface Standing {
  limiter: string;
  rule: RuleInspection;
  description: RuleDescription;
}

function Usage({ reading, rule, description }: Standing & { reading: Reading }): VNode | null {
  const { used, limit, reason, settings } = reading;
  if (used === undefined || limit === undefined) return null;
  return (
    <div class="usage">
      <Meter used={used} limit={limit} />
      <p>
        {rule.isGuess && `At ${settingsInWords(description, settings)}: `}
        {readingInWords(reading)} {reason && <span class="badge bad">{reasonInWords(reason)}</span>}
      </p>
    </div>
  );
}

function Packs({ rule, description: { ledger } }: Standing): VNode | null {
  if (!rule.balance || ledger === undefined) return null;
  return (
    <>
      <PackList ledger={ledger} account={rule} balance={rule.balance} />
      <p>
        <a href={linkToAccount(ledger, rule)}>Statements, usage and history</a>
      </p>
    </>
  );
}

/** Where a subject stands under one rule, and what can be done about it. */
export function RuleStanding(standing: Standing): VNode {
  const { limiter, rule, description } = standing;
  const about = `${rule.rule} for ${subjectInWords(rule.subject)}`;
  const retryAfterMs = rule.readings.find(({ reason }) => reason === 'circuit-open')?.retryAfterMs ?? 0;
  const circuit = rule.circuit && { ...rule, limiter, state: rule.circuit, retryAfterMs };
  const isRead = rule.missing.length === 0;
  const isRateRule = description.isOverridable && description.type !== 'concurrency';
  const remark = standingInWords(rule, description);
  const actions = isRead && !rule.unread && (
    <>
      {(isRateRule || rule.blockedMs > 0) && (
        <Action dialog={<Reset limiter={limiter} rule={rule} />} about={about}>
          Reset
        </Action>
      )}
      {circuit && <CircuitActions circuit={circuit} />}
      {description.ledger !== undefined && (
        <Action dialog={<GrantPack ledger={description.ledger} account={rule} />} about={about}>
          Grant a pack
        </Action>
      )}
    </>
  );
  return (
    <Row actions={actions}>
      <p>
        <strong>{rule.rule}</strong>{' '}
        {isRead && (
          <>
            for <Subject target={rule} isPlain />{' '}
          </>
        )}
        {rule.isOverridden && <span class="badge accent">overridden</span>}
      </p>
      <p class="quiet">{capitalized(ruleInWords(description))}</p>
      {remark && <p class={rule.blockedMs > 0 ? 'state bad' : undefined}>{capitalized(remark)}</p>}
      {circuit && <CircuitState circuit={circuit} />}
      {rule.readings.map((reading, index) => (
        <Usage key={index} {...standing} reading={reading} />
      ))}
      <Packs {...standing} />
    </Row>
  );
}
