import fc, { type Arbitrary } from 'fast-check';
import { DAY, HOUR, MINUTE, START } from '../../support/clock';
import type { Call, RateSpec, RuleSpec, Scenario, Step } from './scenario';

export const RATE_KINDS = [
  'slidingWindow',
  'fixedWindow',
  'clockWindow',
  'slidingCounter',
  'tokenBucket',
] as const;

/** What a family of scenarios is made of. */
export interface Recipe {
  kinds: readonly RuleSpec['kind'][];
  /** Each operation with its weight. */
  calls: Partial<Record<Call['op'], number>>;
  maxRules?: number;
  subjects?: number;
  packIds?: number;
  steps?: number;
  /** With `'finite'`, every plan has a limit. */
  plans?: boolean | 'finite';
  /** Whether packs may have a rollover, with which a wait can be too short. */
  rollover?: boolean;
  blockFor?: boolean;
  shadow?: boolean;
  clockStepsBack?: boolean;
}

/** The size of a scenario's counts and durations. Values of one size collide often, which is the point. */
interface Scale {
  count: number;
  time: number;
}

const between = (min: number, max: number) => fc.noBias(fc.integer({ min, max }));
const oneOf = <const T>(...values: T[]) => fc.noBias(fc.constantFrom(...values));
const sometimes = <T>(value: Arbitrary<T>) => fc.oneof(fc.constant(undefined), value);
const listOf = <T>(item: Arbitrary<T>, maxLength: number) =>
  fc.noBias(fc.array(item, { minLength: 1, maxLength, size: 'max' }));
const near = (unit: number, min: number, max: number) =>
  fc.oneof(
    between(min, max).map((units) => units * unit),
    between(min, max * unit),
  );
const period = oneOf('day', 'day', 'week', 'month', 'year', 'total', 'total');
const timeZone = oneOf('UTC', 'Asia/Kathmandu', 'America/Santiago', 'America/Havana', 'Australia/Lord_Howe');
/** These take several steps, so their order among other calls of the same turn is not promised. */
const SOLITARY = ['start', 'finish', 'forget', 'restore', 'override', 'removeOverride'];

/** Leases and slow calls also run on real timers, which must not fire during a scenario. */
const lease = (time: number) => near(time, 1, 10).map((ms) => Math.max(ms, 5 * MINUTE));

function ruleSpec(kind: RuleSpec['kind'], { count, time }: Scale, recipe: Recipe): Arbitrary<RuleSpec> {
  const size = fc.oneof(near(count, 0, 10), near(count, 4, 10), near(count, 4, 10));
  const duration = near(time, 1, 10);
  const limit = recipe.plans
    ? fc.record({
        free: size,
        pro: recipe.plans === 'finite' ? size : fc.oneof(size, size, fc.constant(Infinity)),
      })
    : size.map((both) => ({ free: both, pro: both }));
  switch (kind) {
    case 'packs':
      return fc.record({
        kind: fc.constant(kind),
        timeZone,
        thresholds: oneOf<number[] | undefined>(undefined, [0.8, 1], [0.25, 0.5]),
        lease: lease(time),
        free: sometimes(fc.record({ limit: size, per: period })),
      });
    case 'concurrency':
      return fc.record({ kind: fc.constant(kind), limit, lease: lease(time) });
    case 'breaker': {
      const common = { window: duration, openFor: duration, probes: between(1, 3), probeTimeout: duration };
      const options = fc.oneof(
        fc.record({ ...common, failures: between(1, 3) }),
        fc.record({ ...common, failureRate: oneOf(0.1, 0.5, 1), minimumCalls: between(1, 4) }),
      );
      return fc.record({ kind: fc.constant(kind), options, shared: fc.boolean() });
    }
    default:
      return fc.record<RateSpec>({
        kind: fc.constant(kind),
        limit,
        window: duration,
        refill: near(count, 1, 10),
        blockFor: recipe.blockFor ? sometimes(listOf(duration, 3)) : fc.constant(undefined),
        shared: oneOf(false, false, false, true),
      });
  }
}

function call(rules: Scenario['rules'], { count, time }: Scale, recipe: Recipe): Arbitrary<Call> {
  const namesBut = (...kinds: string[]) =>
    Object.keys(rules).filter((name) => !kinds.includes(rules[name].kind));
  const amount = fc.oneof(oneOf(0, 1, 1), near(count, 0, 3), near(count, 0, 3), near(count, 0, 10));
  const costFor = (names: string[]) =>
    fc.oneof(
      amount,
      fc.record(Object.fromEntries(names.map((name) => [name, amount])), { requiredKeys: [] }),
    );
  const account = between(1, recipe.subjects ?? 2).map((number) => `s${number}`);
  const subject = fc.record({ key: account, plan: recipe.plans ? oneOf('free', 'pro') : oneOf('free') });
  const ago = fc.oneof(between(0, 2), between(0, 20));
  const id = between(1, recipe.packIds ?? 10).map((number) => `${'aZz'[number % 3]}${number}`);
  const cost = costFor(namesBut('breaker'));
  const rule = oneOf(...Object.keys(rules));
  const pack = fc
    .record({
      id,
      limit: fc.oneof(
        { weight: 20, arbitrary: near(count, 1, 10) },
        { weight: 1, arbitrary: oneOf(0, Infinity) },
      ),
      rollover: recipe.rollover ? sometimes(near(count, 0, 10)) : oneOf(undefined),
      per: period,
      used: sometimes(near(count, 0, 3)),
      renews: oneOf(undefined, undefined, undefined, 'calendar', 'anniversary'),
      timeZone: sometimes(timeZone),
      priority: sometimes(between(-1, 1)),
      replaces: fc.oneof(oneOf(undefined), sometimes(id)),
    })
    .filter(({ id, limit, used = 0, replaces }) => used <= limit && replaces !== id)
    .map((pack) =>
      pack.per === 'total' || pack.limit === Infinity ? { ...pack, rollover: undefined } : pack,
    );
  const overridable = namesBut('packs', 'breaker');
  const someRules = sometimes(fc.subarray(overridable, { minLength: Math.min(1, overridable.length) }));
  const lasting = { for: sometimes(near(time, 1, 10)) };
  const options = fc.oneof(
    { weight: 6, arbitrary: fc.record({ factor: oneOf(0.25, 0.5, 2, 3), rules: someRules, ...lasting }) },
    {
      weight: 3,
      arbitrary: fc.record({
        limits: fc.dictionary(rule, near(count, 0, 10), { minKeys: 1, maxKeys: 1, noNullPrototype: true }),
        ...lasting,
      }),
    },
    fc.record({ exempt: oneOf(true), overBans: fc.boolean(), rules: someRules, ...lasting }),
    fc.record({ enforce: oneOf(false), rules: someRules, ...lasting }),
    fc.record({ block: oneOf(true), for: near(time, 1, 5) }),
  );
  const match = fc.record({ key: account, plan: oneOf('free', 'pro') }, { requiredKeys: [] });
  const fields: Record<Call['op'], object | undefined> = {
    consume: { subject, cost },
    peek: { subject, cost },
    start: { subject, cost },
    finish: { ago, served: fc.boolean() },
    adjust: { ago, cost: costFor(namesBut('concurrency', 'breaker')) },
    settle: { ago, outcome: oneOf('success', 'failure', 'ignored') },
    reset: { subject, rule },
    block: { subject, rule, ms: near(time, 1, 10) },
    override: { match, options },
    removeOverride: { ago: between(0, 3) },
    grant: rules.packs && {
      account,
      pack,
      startsIn: sometimes(near(time, -2, 5)),
      lasts: sometimes(near(time, 1, 30)),
    },
    revoke: rules.packs && { account, id, reclaim: oneOf(false, true) },
    balance: rules.packs && { account },
    forget: rules.packs && { account },
    restore: rules.packs && { after: fc.oneof(oneOf(0), near(time, 0, 5)) },
  };
  return fc.oneof(
    ...Object.entries(recipe.calls).flatMap(([op, weight]) => {
      const shape = fields[op as Call['op']];
      return shape
        ? [{ weight, arbitrary: fc.record({ op: fc.constant(op), ...shape }) as Arbitrary<Call> }]
        : [];
    }),
  );
}

function step(rules: Scenario['rules'], scale: Scale, recipe: Recipe): Arbitrary<Step> {
  const one = call(rules, scale, recipe);
  const ms = fc.oneof(
    { weight: 12, arbitrary: near(scale.time, 0, 2) },
    { weight: 3, arbitrary: near(scale.time, 0, 20) },
    { weight: 1, arbitrary: oneOf(DAY - 1, DAY, 40 * DAY) },
    { weight: recipe.clockStepsBack ? 4 : 0, arbitrary: near(scale.time, -5, 0) },
  );
  const approach = { op: oneOf('approach'), field: oneOf('retryAfterMs', 'resetMs'), early: oneOf(0, 1) };
  return fc.oneof(
    { weight: 12, arbitrary: one },
    {
      // A call under a rule that is not enforced may take two trips, whose order among other calls is not promised.
      weight: recipe.calls.override ? 0 : 2,
      arbitrary: fc.record({
        op: oneOf('together'),
        calls: listOf(
          one.filter(({ op }) => !SOLITARY.includes(op)),
          8,
        ),
      }),
    },
    { weight: 4, arbitrary: fc.record({ op: oneOf('advance'), ms }) },
    { weight: 1, arbitrary: fc.record(approach) },
  );
}

/** Scenarios from the smallest counts and durations to the largest that the contract allows. */
export function scenarios(recipe: Recipe): Arbitrary<Scenario> {
  const scales = fc.record({
    count: oneOf(1, 1, 1, 1000, 1e11),
    time: oneOf(1, 30, 1000, HOUR, 12 * HOUR, 4 * DAY, 40 * DAY),
  });
  return scales.chain((scale) =>
    listOf(fc.oneof(...recipe.kinds.map((kind) => ruleSpec(kind, scale, recipe))), recipe.maxRules ?? 1)
      .map((specs) =>
        Object.fromEntries(
          specs.map((spec, index) => [spec.kind === 'packs' ? 'packs' : `rule${index}`, spec]),
        ),
      )
      .chain((rules) =>
        fc.record({
          start: between(START, START + 366 * DAY),
          rules: fc.constant(rules),
          shadow: recipe.shadow ? oneOf(false, false, false, true) : oneOf(false),
          steps: listOf(step(rules, scale, recipe), recipe.steps ?? 100),
        }),
      ),
  );
}

/** One exact window that holds about `hits` hits, loses many at once, and is refunded all over. */
export function longLogs(hits: number): Arbitrary<Scenario> {
  const subject = { key: 'a', plan: 'free' } as const;
  const window = 2 * hits;
  return oneOf(1, 50, 1e8).chain((count) => {
    const limit = hits * count;
    const small = between(1, Math.max(1, 2 * count - 1));
    const hit = fc.tuple(between(1, 3), small).map(([ms, cost]): Step[] => [
      { op: 'advance', ms },
      { op: 'consume', subject, cost },
    ]);
    const refund = fc.tuple(between(0, hits), fc.oneof(oneOf(0), small));
    const moves: [weight: number, Arbitrary<Step[]>][] = [
      [20 * hits, hit],
      [4 * hits, refund.map(([ago, cost]) => [{ op: 'adjust', ago, cost }])],
      [hits, between(0, limit).map((cost) => [{ op: 'peek', subject, cost }])],
      [hits, small.map((cost) => [{ op: 'consume', subject, cost }])],
      [10, between(0, limit).map((cost) => [{ op: 'consume', subject, cost }])],
      [10, between(0, window + 10).map((ms) => [{ op: 'advance', ms }])],
      [2, fc.constant([{ op: 'reset', subject, rule: 'log' }])],
    ];
    const move = fc.oneof(...moves.map(([weight, arbitrary]) => ({ weight, arbitrary })));
    const log: RateSpec = { kind: 'slidingWindow', limit: { free: limit, pro: limit }, window, refill: 1 };
    return fc
      .noShrink(fc.array(move, { minLength: 3 * hits, maxLength: 3 * hits }))
      .map((steps) => ({ start: START, rules: { log }, steps: steps.flat() }));
  });
}
