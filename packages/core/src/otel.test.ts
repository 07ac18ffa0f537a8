import { PrometheusExporter } from '@opentelemetry/exporter-prometheus';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { HOST, reservePort } from '../../../test/support/ports';
import { startRedis } from '../../../test/support/redis-server';
import {
  circuitBreaker,
  concurrency,
  ConfigError,
  createLimiter,
  loadShedder,
  memoryStore,
  redisStore,
  slidingWindow,
} from './index';
import { instrument } from './otel';

class Reader extends MetricReader {
  async onForceFlush() {}
  async onShutdown() {}
}

function telemetry() {
  const reader = new Reader();
  const meter = new MeterProvider({ readers: [reader] }).getMeter('headgate');
  const collect = async () =>
    (await reader.collect()).resourceMetrics.scopeMetrics.flatMap(({ metrics }) => metrics);
  /** A metric's values, each under the values of its `labels`. */
  const read = async (name, ...labels) => {
    const points = (await collect()).find(({ descriptor }) => descriptor.name === name)?.dataPoints ?? [];
    const values = Object.fromEntries(
      points.map(({ attributes, value }) => [
        labels.map((label) => attributes[label] ?? '-').join(' '),
        value,
      ]),
    );
    expect(Object.keys(values)).toHaveLength(points.length);
    return values;
  };
  return { meter, collect, read };
}

const perMinute = (limit) => slidingWindow({ limit, window: '1m' });

async function consume(limiter, times, subject = 'someone') {
  for (let call = 0; call < times; call++) await limiter.consume(subject);
}

test('counts each call once, and each rule by its own verdict', async () => {
  const { meter, read } = telemetry();
  const limiter = createLimiter({
    name: 'api',
    rules: { a: perMinute(2), b: perMinute(2), c: perMinute(9) },
  });
  instrument(limiter, meter);
  await consume(limiter, 5);
  await limiter.consume('another', { cost: 3 });
  await limiter.peek('someone');

  expect(await read('headgate.decisions', 'limiter', 'result', 'reason')).toEqual({
    'api allowed -': 2,
    'api refused limit': 3,
    'api refused cost': 1,
  });
  expect(await read('headgate.rule.decisions', 'limiter', 'rule', 'result')).toEqual({
    'api a allowed': 2,
    'api a refused': 4,
    'api b allowed': 2,
    'api b refused': 4,
    'api c allowed': 6,
  });
  expect(await read('headgate.degraded.decisions')).toEqual({});
});

test("labels a load shedder's verdicts with the priority, and reads its figures until it is stopped", async () => {
  const { meter, read } = telemetry();
  const limiter = createLimiter({ rules: { shed: loadShedder({ priority: ({ level }) => level }) } });
  const stop = instrument(limiter, meter);
  const first = await limiter.consume({ level: 'low' });
  await limiter.consume({ level: 'critical' });
  await limiter.consume({ level: 'critical' });
  await first.settle();

  expect(await read('headgate.rule.decisions', 'priority', 'result')).toEqual({
    'low allowed': 1,
    'critical allowed': 2,
  });
  const figures = ['running', 'queued', 'limit', 'shedding'];
  const values = [];
  for (const figure of figures) values.push((await read(`headgate.rule.${figure}`, 'rule')).shed);
  expect(values).toEqual([2, 0, 0, 0]);
  stop();
  await limiter.consume({ level: 'low' });
  expect((await read('headgate.rule.running', 'rule')).shed).not.toBe(3);
});

test('keeps a shadow limiter apart from the one that enforces under the same name', async () => {
  const { meter, read } = telemetry();
  for (const shadow of [false, true]) {
    const limiter = createLimiter({ name: 'api', shadow, limit: shadow ? 1 : 2, window: '1m' });
    instrument(limiter, meter);
    await consume(limiter, 3);
  }
  const expected = { 'false allowed': 2, 'false refused': 1, 'true allowed': 1, 'true would_refuse': 2 };
  expect(await read('headgate.decisions', 'shadow', 'result')).toEqual(expected);
  expect(await read('headgate.rule.decisions', 'shadow', 'result')).toEqual(expected);
});

test('records decision time in seconds, with waiting, and a call that waits once', async () => {
  const { meter, read } = telemetry();
  const limiter = createLimiter({ rules: { slot: concurrency({ limit: 1 }) } });
  const holder = await limiter.consume('someone');
  let elapsedMs = NaN;
  limiter.on('decision', (_decision, _subject, elapsed) => (elapsedMs = elapsed));
  instrument(limiter, meter);
  await limiter.consume('someone', { wait: '50ms' });
  await holder.settle();

  const { unnamed } = await read('headgate.decision.duration', 'limiter');
  expect(elapsedMs).toBeGreaterThan(40);
  expect(unnamed).toMatchObject({ count: 1, sum: elapsedMs / 1000 });
  expect(unnamed.buckets.boundaries[0]).toBe(0.0001);
});

test('counts changes of a circuit', async () => {
  const { meter, read } = telemetry();
  let now = 0;
  const limiter = createLimiter({
    store: memoryStore({ now: () => now }),
    rules: { db: circuitBreaker({ failures: 1, openFor: '5s' }) },
  });
  instrument(limiter, meter);
  for (const outcome of ['failure', 'failure', 'success'] as const) {
    await (await limiter.consume({})).settle(outcome);
    now += 5000;
  }
  expect(await read('headgate.circuit.changes', 'rule', 'from', 'to')).toEqual({
    'db closed open': 1,
    'db open half-open': 2,
    'db half-open open': 1,
    'db half-open closed': 1,
  });
});

test('counts the decisions made without Redis', async () => {
  const { meter, read } = telemetry();
  const redis = await startRedis();
  const store = redisStore(redis.url, { timeout: '2s' });
  store.on('down', () => {});
  try {
    const rate = createLimiter({ name: 'rate', store, limit: 9, window: '1m' });
    const jobs = createLimiter({ name: 'jobs', store, rules: { slots: concurrency({ limit: 1 }) } });
    instrument(rate, meter);
    instrument(jobs, meter);
    await consume(rate, 1);
    await redis.stop();
    await consume(rate, 2);
    await consume(jobs, 1);
  } finally {
    await store.close({ drain: 0 });
    await redis.stop();
  }
  expect(await read('headgate.degraded.decisions', 'limiter', 'result')).toEqual({
    'rate allowed': 2,
    'jobs refused': 1,
  });
  expect(await read('headgate.decisions', 'limiter', 'reason')).toEqual({ 'rate -': 3, 'jobs store': 1 });
  expect(await read('headgate.rule.decisions', 'rule', 'result')).toEqual({
    'default allowed': 3,
    'slots refused': 1,
  });
});

test('puts no subject in any label', async () => {
  const { meter, collect } = telemetry();
  const limiter = createLimiter({
    rules: { rate: perMinute(1), db: circuitBreaker({ by: 'key', failures: 1 }) },
  });
  instrument(limiter, meter);
  await (await limiter.consume('secret')).settle('failure');
  await limiter.consume('secret');
  const metrics = await collect();
  expect(metrics).toHaveLength(4);
  expect(JSON.stringify(metrics)).not.toContain('secret');
});

test('records once however often it is called, in each meter, until it is stopped', async () => {
  const [first, second] = [telemetry(), telemetry()];
  const limiter = createLimiter({ rules: { rate: perMinute(9), db: circuitBreaker({ failures: 1 }) } });
  const stop = instrument(limiter, first.meter);
  instrument(limiter, first.meter);
  instrument(limiter, second.meter);
  await consume(limiter, 1);
  stop();
  await consume(limiter, 2);
  expect(await first.read('headgate.decisions')).toEqual({ '': 1 });

  // A stop that is repeated leaves a later recording alone.
  const stopAgain = instrument(limiter, first.meter);
  stop();
  instrument(limiter, first.meter);
  await consume(limiter, 1);
  stopAgain();
  await (await limiter.consume('someone')).settle('failure');
  expect(await first.read('headgate.decisions')).toEqual({ '': 2 });
  expect(await first.read('headgate.circuit.changes')).toEqual({});
  expect(await second.read('headgate.decisions')).toEqual({ '': 5 });
  expect(await second.read('headgate.circuit.changes')).toEqual({ '': 1 });
});

test('says what to pass in place of a middleware or a provider', () => {
  const limiter = createLimiter({ limit: 1, window: '1m' });
  const middleware = Object.assign(() => {}, { limiter });
  expect(() => instrument(middleware as any, telemetry().meter)).toThrow("a middleware's .limiter");
  expect(() => instrument(limiter, new MeterProvider() as any)).toThrow('provider.getMeter');
  expect(() => instrument(limiter, undefined as any)).toThrow(ConfigError);
});

test('is scraped from the Prometheus exporter under the documented names', async () => {
  const { port, release } = await reservePort();
  const exporter = new PrometheusExporter({ host: HOST, port, withoutScopeInfo: true });
  const provider = new MeterProvider({ readers: [exporter] });
  try {
    await exporter.startServer();
    const limiter = createLimiter({
      name: 'api',
      rules: { burst: perMinute(2), db: circuitBreaker({ failures: 1 }) },
    });
    instrument(limiter, provider.getMeter('headgate'));
    await consume(limiter, 1);
    await (await limiter.consume('someone')).settle('failure');
    await consume(limiter, 1);

    const scraped = await (await fetch(`http://${HOST}:${port}/metrics`)).text();
    expect(scraped.split('\n')).toEqual(
      expect.arrayContaining([
        'headgate_decisions_total{limiter="api",shadow="false",result="allowed"} 2',
        'headgate_decisions_total{limiter="api",shadow="false",result="refused",reason="limit"} 1',
        'headgate_rule_decisions_total{limiter="api",shadow="false",rule="burst",result="refused"} 1',
        'headgate_decision_duration_bucket{limiter="api",shadow="false",le="+Inf"} 3',
        'headgate_circuit_changes_total{limiter="api",shadow="false",rule="db",from="closed",to="open"} 1',
      ]),
    );
  } finally {
    await provider.shutdown();
    release();
  }
});
