import { setTimeout as sleep } from 'node:timers/promises';
import { circuitBreaker, DeniedError, type Outcome, slidingWindow } from '@headgate/core';
import { HOUR, MINUTE, SECOND } from '../support/clock';
import { describeStores, type Limiter } from '../support/stores';
import { admitted, burst } from './helpers';

type Options = Parameters<typeof circuitBreaker>[0];

const stateOf = async (limiter: Limiter) => (await limiter.peek('a')).rules.upstream.state;

/** Makes `calls` calls in turn, each ending as `outcome`. */
async function end(limiter: Limiter, outcome: Outcome, calls = 1): Promise<void> {
  for (let call = 0; call < calls; call++) {
    const decision = await limiter.consume('a');
    expect(decision.allowed).toBe(true);
    await decision.settle(outcome);
  }
}

function changesOf(limiter: Limiter): string[] {
  const changes: string[] = [];
  limiter.on('circuit', ({ rule, from, to }) => changes.push(`${rule}: ${from} > ${to}`));
  return changes;
}

describeStores((world) => {
  const breaker = (options: Options, store = world.store) =>
    world.limiter({ upstream: circuitBreaker(options) }, { store });

  async function halfOpen(options: Options = {}): Promise<Limiter> {
    const limiter = breaker({ failures: 1, ...options });
    await end(limiter, 'failure', options.failures ?? 1);
    world.clock.advance(30 * SECOND);
    return limiter;
  }

  describe('closed', () => {
    test('opens at 5 failures spread over two processes, and both refuse', async () => {
      const here = breaker({ failures: 5 });
      const there = breaker({ failures: 5 }, world.peer());
      const changes = [changesOf(here), changesOf(there)];
      await end(here, 'failure', 3);
      await end(here, 'success', 20);
      await end(there, 'failure', 2);
      for (const limiter of [here, there]) {
        expect(await limiter.consume('anybody')).toMatchObject({
          allowed: false,
          reason: 'circuit-open',
          retryAfterMs: 30 * SECOND,
          rules: { upstream: { state: 'open' } },
        });
      }
      expect(changes).toEqual([[], ['upstream: closed > open']]);
    });

    test('6 calls that fail together open it once, and a probe passes after openFor', async () => {
      const limiter = breaker({ failures: 5, openFor: '10s' });
      const changes = changesOf(limiter);
      await Promise.all((await burst(limiter, 6)).map((decision) => decision.settle('failure')));
      expect(changes).toEqual(['upstream: closed > open']);
      world.clock.advance(10 * SECOND - 1);
      expect(await limiter.consume('a')).toMatchObject({ allowed: false, retryAfterMs: 1 });
      world.clock.advance(1);
      await end(limiter, 'success');
      expect(changes.slice(1)).toEqual(['upstream: open > half-open', 'upstream: half-open > closed']);
    });

    test.each([
      [27 * SECOND - 1, 'open'],
      [33 * SECOND, 'closed'],
    ])('two failures %i ms apart in a 30 s window leave it %s', async (gap, state) => {
      const limiter = breaker({ failures: 2 });
      world.clock.advance(20_500);
      await end(limiter, 'failure');
      world.clock.advance(gap);
      await end(limiter, 'failure');
      expect(await stateOf(limiter)).toBe(state);
    });

    test.each([
      [{}, 0, 9, 'closed'],
      [{}, 0, 10, 'open'],
      [{}, 5, 5, 'open'],
      [{}, 6, 5, 'closed'],
      [{ failureRate: 0.3 }, 7, 3, 'open'],
      [{ failureRate: 0.07, minimumCalls: 100 }, 93, 7, 'open'],
      [{ failureRate: 1, minimumCalls: 2 }, 1, 20, 'closed'],
      [{ failureRate: 1, minimumCalls: 2 }, 0, 2, 'open'],
    ])('with %j, %i successes and %i failures leave it %s', async (options, successes, failures, state) => {
      const limiter = breaker(options);
      await end(limiter, 'success', successes);
      await end(limiter, 'failure', failures);
      expect(await stateOf(limiter)).toBe(state);
    });

    test('opens when a success is the call that reaches minimumCalls', async () => {
      const limiter = breaker({});
      await end(limiter, 'failure', 9);
      await end(limiter, 'success');
      expect(await stateOf(limiter)).toBe('open');
    });

    test('ignored calls and calls still running do not count', async () => {
      const limiter = breaker({ minimumCalls: 3 });
      await burst(limiter, 5);
      await end(limiter, 'ignored', 5);
      await end(limiter, 'failure', 2);
      expect(await stateOf(limiter)).toBe('closed');
      await end(limiter, 'failure');
      expect(await stateOf(limiter)).toBe('open');
    });

    test('counts the failure of a call that ran for longer than the window', async () => {
      const limiter = breaker({ failures: 1 });
      const decision = await limiter.consume('a');
      world.clock.advance(HOUR);
      await decision.settle('failure');
      expect(await stateOf(limiter)).toBe('open');
    });

    test('with `by`, keeps a circuit for each value', async () => {
      const limiter = breaker({ failures: 1, by: 'key' });
      await end(limiter, 'failure');
      expect([await admitted(limiter, 1, 'a'), await admitted(limiter, 1, 'b')]).toEqual([0, 1]);
    });
  });

  describe('half-open', () => {
    test.each([1, 3])('lets exactly %i of 20 calls from two processes pass', async (probes) => {
      const here = await halfOpen({ probes });
      const there = breaker({ failures: 1, probes }, world.peer());
      const counts = await Promise.all([admitted(here, 10), admitted(there, 10)]);
      expect(counts[0] + counts[1]).toBe(probes);
      expect(await here.consume('a')).toMatchObject({ reason: 'circuit-open', retryAfterMs: 1000 });
    });

    test('closes only when all probes have succeeded, and a success frees no place', async () => {
      const limiter = await halfOpen({ probes: 2 });
      const [first, second] = await burst(limiter, 2);
      await first.settle('success');
      expect(await admitted(limiter, 1)).toBe(0);
      await second.settle('success');
      expect(await admitted(limiter, 5)).toBe(5);
    });

    test('closes with an empty window', async () => {
      const limiter = await halfOpen({ failures: 3, window: '1h' });
      await end(limiter, 'success');
      await end(limiter, 'failure', 2);
      expect(await stateOf(limiter)).toBe('closed');
    });

    test('one failure opens it again for the whole of openFor', async () => {
      const limiter = await halfOpen({ probes: 3 });
      const [first, second, third] = await burst(limiter, 3);
      const changes = changesOf(limiter);
      await first.settle('success');
      world.clock.advance(SECOND);
      await second.settle('failure');
      await third.settle('success');
      expect((await limiter.consume('a')).retryAfterMs).toBe(30 * SECOND);
      expect(changes).toEqual(['upstream: half-open > open']);
      world.clock.advance(30 * SECOND);
      expect(await admitted(limiter, 5)).toBe(3);
    });

    test('an ignored probe frees its place', async () => {
      const limiter = await halfOpen();
      await end(limiter, 'ignored');
      expect(await admitted(limiter, 3)).toBe(1);
    });

    test.each([
      [{ probeTimeout: '5s' }, 5 * SECOND, 'success'],
      [{}, 30 * SECOND, 'failure'],
    ] as const)(
      'with %j a probe silent for %i ms is replaced, and its %s dropped',
      async (options, ms, late) => {
        const limiter = await halfOpen(options);
        const silent = await limiter.consume('a');
        world.clock.advance(ms - 1);
        expect(await admitted(limiter, 1)).toBe(0);
        world.clock.advance(1);
        expect(await admitted(limiter, 2)).toBe(1);
        await silent.settle(late);
        expect(await stateOf(limiter)).toBe('half-open');
        expect(await admitted(limiter, 1)).toBe(0);
      },
    );

    test('neither a peek nor a call that another rule refuses takes the probe', async () => {
      await halfOpen();
      const limiter = world.limiter({
        upstream: circuitBreaker({ failures: 1 }),
        rate: slidingWindow({ limit: 5, window: '1m' }),
      });
      expect((await limiter.peek('a')).allowed).toBe(true);
      expect((await limiter.consume('a', { cost: 6 })).deniedBy).toEqual(['rate']);
      expect(await admitted(limiter, 3)).toBe(1);
    });

    test('stays half-open when a later limiter refuses the probe', async () => {
      const limiter = await halfOpen();
      const inner = world.limiter({ rate: slidingWindow({ limit: 0, window: '1m' }) }, { name: 'inner' });
      const isFailure = (error: unknown) => !(error instanceof DeniedError);
      const probe = limiter.run('a', () => inner.run('a', () => undefined), { isFailure });
      await expect(probe).rejects.toThrow('rate');
      expect(await stateOf(limiter)).toBe('half-open');
      expect(await admitted(limiter, 2)).toBe(1);
    });

    test('still lets only the probes pass after a long silence', async () => {
      const limiter = await halfOpen();
      world.clock.advance(10 * MINUTE);
      expect(await admitted(limiter, 5)).toBe(1);
    });
  });

  test('drops a result from before the latest change of state', async () => {
    const limiter = breaker({ failures: 1 });
    const [opener, duringOpen, duringProbe, afterClosing] = await burst(limiter, 4);
    await opener.settle('failure');
    world.clock.advance(10 * SECOND);
    await duringOpen.settle('failure');
    world.clock.advance(20 * SECOND);
    const probe = await limiter.consume('a');
    await duringProbe.settle('success');
    expect(await stateOf(limiter)).toBe('half-open');
    await probe.settle('success');
    await afterClosing.settle('failure');
    expect(await stateOf(limiter)).toBe('closed');
  });

  describe('by hand', () => {
    test('block holds the circuit open, and probes follow', async () => {
      const limiter = breaker({});
      const changes = changesOf(limiter);
      await limiter.block({}, '1h');
      expect(await limiter.consume('a')).toMatchObject({ reason: 'circuit-open', retryAfterMs: HOUR });
      expect(changes).toEqual(['upstream: closed > open']);
      world.clock.advance(HOUR);
      expect(await admitted(limiter, 3)).toBe(1);
    });

    test('reset closes it, and drops the results of earlier calls', async () => {
      const limiter = breaker({ failures: 1 });
      const [opener, straggler] = await burst(limiter, 2);
      await opener.settle('failure');
      const changes = changesOf(limiter);
      await limiter.reset({});
      await straggler.settle('failure');
      expect(await admitted(limiter, 3)).toBe(3);
      expect(changes).toEqual(['upstream: open > closed']);
    });

    test('reset forgets the failures so far', async () => {
      const limiter = breaker({ failures: 2 });
      await end(limiter, 'failure');
      await limiter.reset('a', { rules: ['upstream'] });
      await end(limiter, 'failure');
      expect(await stateOf(limiter)).toBe('closed');
    });

    test("one subject's reset or block leaves the shared circuit alone", async () => {
      const limiter = world.limiter({
        upstream: circuitBreaker({ failures: 1 }),
        rate: slidingWindow({ limit: 5, window: '1m' }),
      });
      await limiter.block('b', '1h');
      await end(limiter, 'failure');
      await limiter.reset('a');
      expect(await stateOf(limiter)).toBe('open');
    });
  });

  describe('slowCall, which runs on real timers', () => {
    test('a call that never ends is a failure', async () => {
      const limiter = breaker({ failures: 1, slowCall: 20 });
      const changed = new Promise((resolve) => limiter.on('circuit', resolve));
      await limiter.consume('a');
      expect(await changed).toMatchObject({ from: 'closed', to: 'open' });
    });

    test('a slow call counts once, however it ends', async () => {
      const limiter = breaker({ failures: 2, slowCall: 20 });
      const slow = await limiter.consume('a');
      await sleep(100);
      await slow.settle('failure');
      expect(await stateOf(limiter)).toBe('closed');
      await end(limiter, 'failure');
      expect(await stateOf(limiter)).toBe('open');
    });

    test('a call that ends in time is no failure later', async () => {
      const limiter = breaker({ failures: 1, slowCall: 50 });
      await end(limiter, 'success');
      await sleep(150);
      expect(await stateOf(limiter)).toBe('closed');
    });
  });
});
