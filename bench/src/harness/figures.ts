/** Everything that a turn can measure, with its heading in a table. */
export const FIGURES = {
  roundTrips: 'Round trips',
  nearMs: 'ms, 1 ms link',
  farMs: 'ms, 20 ms link',
  farInPings: 'That in PINGs',
  nearPingMs: 'PING, 1 ms link',
  farPingMs: 'PING, 20 ms link',
  waitInTrips: 'Median wait in round trips',
  unwaitedPercent: '% with no round trip',
  allowedUnwaitedPercent: '% of allowed with no round trip',
  overBelow: '90%: calls over',
  exactBelow: '90%: % of exact',
  overTwice: '200%: calls over',
  exactTwice: '200%: % of exact',
  overBursts: 'Bursts: calls over',
  exactBursts: 'Bursts: % of exact',
  perSecond: 'Decisions/s',
  timeUs: 'µs per decision',
  nodeCpuUs: 'Node CPU µs',
  redisCpuUs: 'Redis CPU µs',
  scriptUs: 'In scripts µs',
  scriptCalls: 'Script calls',
  p50Us: 'p50 µs',
  p99Us: 'p99 µs',
  p99Ms: 'p99 ms',
  callsPerKey: 'Hits per key',
  sentBytes: 'Bytes sent per call',
  reachPercent: '% reaching Redis',
  generatorPercent: 'Generator CPU %',
  bytesPerSubject: 'Bytes per subject',
  largeCostUs: 'Large cost µs',
  halfExpiryUs: 'Half expired µs',
  fullExpiryUs: 'All expired µs',
  firstAnswerMs: 'First answers ms',
  laterAnswerMs: 'Later answers ms',
  recoveryMs: 'Recovery ms',
  holdMs: 'Longest command ms',
  accountsPerSecond: 'Accounts/s',
  slowestMs: 'Slowest answer ms',
  offeredPerSecond: 'Offered/s',
  byRedisPerSecond: 'Decided by Redis/s',
  halfwayHeapMb: 'Heap halfway MB',
  liveHeapMb: 'Live heap MB',
  peakHeapMb: 'Peak heap MB',
  pauseMs: 'Longest pause ms',
  allDoneMs: 'All done ms',
  slowerPercent: '% slower',
  addedUs: 'µs added',
  busyCallsPerSecond: 'Script calls/s, busy',
  idleCallsPerSecond: 'Script calls/s, idle',
  redisKb: 'Redis kB',
  bytesPerWaiter: 'Bytes per waiter',
  capacityPercent: 'Useful, % of capacity',
  lastQuarterPercent: 'In the last quarter',
  criticalPercent: '% of critical served',
  usefulPercent: '% served in time',
  othersPercent: '% of the others served',
  shed: 'Shed',
  stolenPercent: '% of CPU stolen',
  capacity: 'Capacity/s',
  seconds: 'Seconds',
  slowedSeconds: 'Adapts after s',
  recoveredSeconds: 'Recovers after s',
  atHalf: 'Useful/s at 0.5 ×',
  atOnce: '1 ×',
  atTwice: '2 ×',
  atFourTimes: '4 ×',
  atTenTimes: '10 ×',
} as const;

export type Figure = keyof typeof FIGURES;

/** What one turn measured. */
export type Figures = Partial<Record<Figure, number>>;

/** The value below which `share` of the values lie, interpolated between its neighbours. */
export function quantile(values: number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  const rank = (sorted.length - 1) * share;
  const below = sorted[Math.floor(rank)];
  return below + (sorted[Math.ceil(rank)] - below) * (rank % 1);
}

/** One figure from each of a contender's turns. */
export function series(turns: Figures[], figure: Figure): number[] {
  return turns.flatMap((figures) => figures[figure] ?? []);
}

/** A figure over the reference's in the same round, round by round, so that a slow spell weighs on both. */
export function ratios(turns: Figures[], reference: Figures[], figure: Figure): number[] {
  return turns.map((figures, round) => figures[figure]! / reference[round][figure]!);
}

const SHORT = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const COMPACT = new Intl.NumberFormat('en', { maximumSignificantDigits: 3, notation: 'compact' });

/** Three significant digits: `0.125`, `1,480`, `274K`. */
export function formatNumber(value: number): string {
  return (value < 10_000 ? SHORT : COMPACT).format(value);
}
