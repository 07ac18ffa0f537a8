import type { Circuit, PublishedLimiter, PublishedProcess } from '@headgate/core/operator';
import type { Command } from 'commander';
import {
  agoInWords,
  capitalized,
  circuitInWords,
  countInWords,
  limiterInWords,
  listInWords,
  numberInWords,
  outageInWords,
  processInWords,
  reasonInWords,
  ruleInWords,
  shareInWords,
  subjectInWords,
} from '../../words';
import { chooseLimiters, NONE_PUBLISHED, type ShadowOption, shadowOption } from '../input/limiters';
import { indented, paragraphs, table } from '../output/table';
import { tell } from '../output/terminal';
import { examples, openSession, type Session } from '../session';

interface Overview extends PublishedLimiter {
  lastFiveMinutes: { allowed: number; refused: number; degraded: number; reasons: Record<string, number> };
  overrides: number;
  circuits: Circuit[];
}

export function addLimiters(program: Command): void {
  program
    .command('limiters')
    .summary('list limiters, their rules and their traffic')
    .description(
      'Lists limiters with their rules, their last five minutes, open circuits and processes in trouble.',
    )
    .argument('[limiter]', "a limiter's name (default: all)")
    .addOption(shadowOption())
    .addHelpText('after', examples('limiters', 'limiters api --json'))
    .action(async (name: string | undefined, options: ShadowOption, command: Command) => {
      const session = await openSession(command);
      const isEmpty = name === undefined && session.limiters.length === 0;
      if (isEmpty) await tell(NONE_PUBLISHED);
      const chosen = isEmpty ? [] : chooseLimiters(session.limiters, name, options);
      const [limiters, processes] = await Promise.all([
        Promise.all(chosen.map((limiter) => overviewOf(limiter, session))),
        session.operator.processes(),
      ]);
      await session.show({ limiters, processes }, (shown) =>
        paragraphs([
          ...shown.limiters.map((limiter) => overviewLines(limiter, session.now)),
          troubleLines(shown.processes, session.now),
        ]),
      );
    });
}

async function overviewOf(limiter: PublishedLimiter, { operator }: Session): Promise<Overview> {
  const [{ points }, overrides, circuits] = await Promise.all([
    operator.traffic(limiter.id, '5m'),
    operator.overrides(limiter.id),
    operator.circuits(limiter.id),
  ]);
  const sum: Overview['lastFiveMinutes'] = { allowed: 0, refused: 0, degraded: 0, reasons: {} };
  for (const point of points) {
    for (const kind of ['allowed', 'refused', 'degraded'] as const) sum[kind] += point[kind];
    for (const [reason, calls] of Object.entries(point.reasons))
      sum.reasons[reason] = (sum.reasons[reason] ?? 0) + calls;
  }
  return { ...limiter, lastFiveMinutes: sum, overrides: overrides.length, circuits };
}

function overviewLines(limiter: Overview, now: number): string[] {
  const { allowed, refused, degraded, reasons } = limiter.lastFiveMinutes;
  const traffic =
    allowed + refused === 0
      ? `no calls in the last 5 minutes; last heard ${agoInWords(limiter.seenAt, now)}`
      : `${numberInWords(allowed)} allowed and ${numberInWords(refused)} refused ` +
        `(${shareInWords(refused / (allowed + refused))}) in the last 5 minutes`;
  const causes = Object.entries(reasons).map(
    ([reason, calls]) => `${numberInWords(calls)} ${reasonInWords(reason)}`,
  );
  const remarks = [
    refused > 0 && `refused: ${listInWords(causes)}`,
    degraded > 0 && `${countInWords(degraded, 'call')} decided without Redis`,
    limiter.overrides > 0 && `${countInWords(limiter.overrides, 'override')} in force`,
    ...limiter.circuits.map(
      ({ rule, subject, state, retryAfterMs }) =>
        state !== 'closed' &&
        `the circuit ${rule} for ${subjectInWords(subject)} is ${circuitInWords(state, retryAfterMs)}`,
    ),
  ];
  const rules = table(
    ['Rule', 'What it does'],
    limiter.rules.map((rule) => [rule.name, ruleInWords(rule)]),
  );
  return [
    `${limiterInWords(limiter)}: ${traffic}`,
    ...indented([...rules, ...remarks.flatMap((remark) => (remark ? `${capitalized(remark)}.` : []))]),
  ];
}

function troubleLines(processes: readonly PublishedProcess[], now: number): string[] {
  const troubled = processes.filter(({ state, outage }) => state === 'silent' || outage);
  return table(
    ['Host', 'Process', 'State', 'Outage'],
    troubled.map((one) => [
      one.host,
      `${one.pid}`,
      processInWords(one, now),
      one.outage ? outageInWords(one.outage, now) : '',
    ]),
  );
}
