import { setTimeout as sleep } from 'node:timers/promises';
import { SHEDDERS } from '../../contenders/shedders';
import { type Figure, type Figures, quantile } from '../../harness/figures';
import { isHeadgate, type Scenario } from '../../harness/scenario';
import { withStolenShare } from '../../harness/steal';
import { arrivals, type Span, useful, usefulPercent, usefulRate } from './plans';
import { blockFor, type Outcome, QUERY_MS, Service, type SetUp } from './service';

const SET_UPS: SetUp[] = [
  { name: 'cpu-keep', title: 'CPU, keep-alive', bottleneck: 'cpu', keepAlive: true },
  { name: 'cpu-new', title: 'CPU, new connections', bottleneck: 'cpu', keepAlive: false },
  { name: 'pool-keep', title: 'Pool, keep-alive', bottleneck: 'pool', keepAlive: true },
  { name: 'pool-new', title: 'Pool, new connections', bottleneck: 'pool', keepAlive: false },
];
const [, CPU_NEW, POOL_KEEP, POOL_NEW] = SET_UPS;

const CRITICAL_PER_SECOND = 60;

/** One kind of load, which becomes a scenario in each set-up. */
interface Load {
  name: string;
  title: string;
  columns: Figure[];
  measure(service: Service, contender: string): Promise<Figures>;
}

function scenarioOf(load: Load, setUp: SetUp): Scenario {
  return {
    name: `shed-${load.name}-${setUp.name}`,
    title: `${load.title}: ${setUp.title}`,
    redis: 'none',
    once: true,
    columns: [...load.columns, 'stolenPercent'],
    contenders: Object.keys(SHEDDERS).map((name) => ({
      name,
      async measure() {
        const { result, share } = await withStolenShare(async () =>
          load.measure(await Service.start(setUp, name), name),
        );
        return { ...result, stolenPercent: Math.round(100 * share) };
      },
    })),
  };
}

/** A steady multiple of capacity, from the first moment on. */
async function overload(service: Service, times: number, seconds: number): Promise<Figures> {
  const { capacity } = service;
  const span: Span = [0, seconds];
  const outcomes = await service.offer([
    ...arrivals(times * capacity - CRITICAL_PER_SECOND, span),
    ...arrivals(CRITICAL_PER_SECOND, span, { critical: true }),
  ]);
  const latencies = useful(outcomes).map(({ latencyMs }) => latencyMs);
  return {
    capacityPercent: (100 * usefulRate(outcomes, span)) / capacity,
    lastQuarterPercent: (100 * usefulRate(outcomes, [0.75 * seconds, seconds])) / capacity,
    criticalPercent: usefulPercent(outcomes.filter(({ critical }) => critical)),
    p99Ms: quantile(latencies, 0.99),
    capacity,
    seconds,
  };
}

const OVERLOAD_COLUMNS: Figure[] = [
  'capacityPercent',
  'lastQuarterPercent',
  'criticalPercent',
  'p99Ms',
  'capacity',
  'seconds',
];

const threeTimes: Load = {
  name: '3x',
  title: '3 ×',
  columns: OVERLOAD_COLUMNS,
  measure: (service, contender) => overload(service, 3, isHeadgate(contender) ? 120 : 3),
};

const tenTimes: Load = {
  name: '10x',
  title: '10 ×',
  columns: OVERLOAD_COLUMNS,
  measure: (service, contender) => overload(service, 10, isHeadgate(contender) ? 15 : 3),
};

const CALM_SECONDS = 4;
const BURST_SECONDS = 0.1;
const PAUSE_MS = 150;

const calm: Load = {
  name: 'calm',
  title: '70%',
  columns: ['usefulPercent', 'shed', 'p99Ms'],
  async measure(service) {
    const span: Span = [0, CALM_SECONDS];
    const bursts = [0.5, 2.5].flatMap((at) => arrivals(3 * service.capacity, [at, at + BURST_SECONDS]));
    const planned = [
      ...arrivals(0.7 * service.capacity - bursts.length / CALM_SECONDS, span),
      ...bursts,
      ...arrivals(50, span, { path: '/fast' }),
      ...[100, 300, 600].flatMap((ms) => arrivals(7, span, { path: `/slow/${ms}` })),
      ...arrivals(5, span, { path: '/stream' }),
    ];
    for (const atMs of [1500, 3500]) setTimeout(blockFor, atMs, PAUSE_MS);
    const outcomes = await service.offer(planned);
    const latencies = useful(outcomes.filter(({ path }) => path === '/work')).map(
      ({ latencyMs }) => latencyMs,
    );
    const shed = outcomes.filter(({ status }) => status === 503).length;
    return { usefulPercent: usefulPercent(outcomes), shed, p99Ms: quantile(latencies, 0.99) };
  },
};

const flooder: Load = {
  name: 'flooder',
  title: 'One floods',
  columns: ['othersPercent', 'capacityPercent', 'seconds'],
  async measure(service, contender) {
    const seconds = isHeadgate(contender) ? 15 : 3;
    const span: Span = [0, seconds];
    const others = (3 * service.capacity) / 11;
    const outcomes = await service.offer([
      ...arrivals(others, span),
      ...arrivals(10 * others, span, { user: 'flooder' }),
    ]);
    return {
      othersPercent: usefulPercent(outcomes.filter(({ user }) => user !== 'flooder')),
      capacityPercent: (100 * usefulRate(outcomes, span)) / service.capacity,
      seconds,
    };
  },
};

const SLOW_SPAN: Span = [1, 14];
const SLOWER_SECONDS = 20;

/** How long into the span the last request with one of these statuses was sent. It is 0 if there was none. */
function secondsUntilLast(outcomes: Outcome[], [from, to]: Span, statuses: number[]): number {
  const last = outcomes.findLast(({ atMs, status }) => atMs < to * 1000 && statuses.includes(status));
  return Math.max(0, (last?.atMs ?? 0) / 1000 - from);
}

const slower: Load = {
  name: 'slower',
  title: 'Five times slower',
  columns: ['slowedSeconds', 'recoveredSeconds', 'capacityPercent'],
  async measure(service) {
    const [from, to] = SLOW_SPAN;
    const offered = 0.7 * service.capacity;
    const slowCapacity = service.capacity / 5;
    const planned = Array.from({ length: SLOWER_SECONDS }, (_, at) => arrivals(offered, [at, at + 1])).flat();
    void sleep(from * 1000).then(() => (service.queryMs = 5 * QUERY_MS));
    void sleep(to * 1000).then(() => (service.queryMs = QUERY_MS));
    const outcomes = await service.offer(planned);
    return {
      slowedSeconds: secondsUntilLast(outcomes, SLOW_SPAN, [0]),
      recoveredSeconds: secondsUntilLast(outcomes, [to, SLOWER_SECONDS], [0, 503]),
      capacityPercent: (100 * usefulRate(outcomes, [from + 5, to])) / slowCapacity,
    };
  },
};

/** The multiples of capacity through which the load rises, by their columns. */
export const STEPS = { atHalf: 0.5, atOnce: 1, atTwice: 2, atFourTimes: 4, atTenTimes: 10 } as const;
const STEP_SECONDS = 2;

const rising: Load = {
  name: 'rising',
  title: 'Rising',
  columns: Object.keys(STEPS) as Figure[],
  async measure(service) {
    const spanOf = (step: number): Span => [step * STEP_SECONDS, (step + 1) * STEP_SECONDS];
    const planned = Object.values(STEPS).flatMap((times, step) =>
      arrivals(times * service.capacity, spanOf(step)),
    );
    const outcomes = await service.offer(planned);
    return Object.fromEntries(
      Object.keys(STEPS).map((figure, step) => [figure, usefulRate(outcomes, spanOf(step))]),
    );
  },
};

const inEachSetUp = (load: Load): Scenario[] => SET_UPS.map((setUp) => scenarioOf(load, setUp));

export const shedCalm = inEachSetUp(calm);
export const shedThreeTimes = inEachSetUp(threeTimes);
export const shedTenTimes = inEachSetUp(tenTimes);
export const shedFlooder = inEachSetUp(flooder);
export const shedSlower = [POOL_KEEP, POOL_NEW].map((setUp) => scenarioOf(slower, setUp));
export const shedRisingCpu = scenarioOf(rising, CPU_NEW);
export const shedRisingPool = scenarioOf(rising, POOL_KEEP);
