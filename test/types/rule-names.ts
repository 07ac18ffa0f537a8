// Each line under a `@ts-expect-error` must fail to compile, and every other line must compile.
import {
  circuitBreaker,
  concurrency,
  createLimiter,
  type Decision,
  type Limiter,
  type LimiterOptions,
  memoryStore,
  quotaPacks,
  type Rule,
  slidingWindow,
} from '@headgate/core';
import { RateLimit, rateLimit } from '@headgate/express';
import { rateLimit as koaRateLimit } from '@headgate/koa';

const store = memoryStore();
const rules = {
  hourly: slidingWindow({ limit: ({ plan }) => (plan === 'pro' ? 100 : 10), window: '1h' }),
  slots: concurrency({ limit: 3 }),
  upstream: circuitBreaker(),
  credits: quotaPacks({ store, by: 'user' }),
};
const api = createLimiter({ store, rules });

export async function typed() {
  const decision = await api.consume('a', { cost: { hourly: 2, slots: 1, credits: 5 } });
  // @ts-expect-error a misspelt name
  await api.consume('a', { cost: { hourly: 1, huorly: 2 } });
  // @ts-expect-error a breaker has no cost
  await api.peek('a', { cost: { upstream: 2 } });
  // @ts-expect-error a misspelt name
  await api.run('a', () => 1, { cost: { credit: 2 } });

  await decision.adjust({ hourly: 1, credits: 0 });
  // @ts-expect-error permits cannot be adjusted
  await decision.adjust({ slots: 0 });

  await api.reset('a', { rules: ['hourly', 'upstream'] });
  // @ts-expect-error a misspelt name
  await api.block('a', '1h', { rules: ['daily'] });

  const left: number = decision.rules.credits.remaining + decision.rules.slots.limit;
  const state: 'closed' | 'open' | 'half-open' | undefined = decision.rules.upstream.state;
  // @ts-expect-error a breaker that was not asked has no state
  void decision.rules.upstream.state.length;
  // @ts-expect-error a breaker has no `remaining`
  void decision.rules.upstream.remaining;
  // @ts-expect-error a rate rule has no `state`
  void decision.rules.hourly.state;
  // @ts-expect-error a misspelt name
  api.on('decision', ({ rules }) => rules.huorly);

  const short = await createLimiter({ limit: 1, window: '1h' }).consume('a', { cost: { default: 1 } });
  // @ts-expect-error its one rule is called `default`
  void short.rules.hourly;
  return [left, state, short.rules.default.remaining];
}

export function middleware() {
  rateLimit({ store, rules, cost: () => ({ credits: 4 }), skipFailedRequests: ['credits', 'hourly'] });
  rateLimit({ limiter: api, skipSuccessfulRequests: ['hourly'] });
  // @ts-expect-error a misspelt name
  rateLimit({ store, rules, skipFailedRequests: ['credit'] });
  // @ts-expect-error permits are not refunded
  koaRateLimit({ limiter: api, skipSuccessfulRequests: ['slots'] });
  // @ts-expect-error a misspelt name
  koaRateLimit({ store, rules, cost: () => ({ credit: 4 }) });
  // @ts-expect-error a misspelt name
  RateLimit({ store, rules, cost: { credit: 4 } });
  // @ts-expect-error a misspelt name
  void rateLimit({ store, rules }).limiter.reset('a', { rules: ['daily'] });
}

export async function untyped(name: string, options: LimiterOptions, more: Record<string, Rule>) {
  const limiters: Limiter[] = [api, createLimiter(options), createLimiter({ rules: more })];
  const decision: Decision = await api.consume({ anything: new Date() });
  await limiters[0].consume('a', { cost: { [name]: 1 } });
  await createLimiter({ rules: more }).reset('a', { rules: [name] });
  await decision.adjust({ [name]: 0 });
  return [decision.rules[name].remaining + 1, decision.rules[name].state];
}

export async function units() {
  const budget = createLimiter({
    store,
    rules: {
      requests: slidingWindow({ limit: 60, window: '1m' }),
      minute: slidingWindow({
        limit: ({ plan }) => (plan === 'pro' ? 9000 : 900),
        window: '1m',
        unit: 'tokens',
      }),
      credits: quotaPacks({ store, by: 'user', unit: 'cents' }),
    },
  });
  await budget.run('a', (_signal, decision) => decision.adjust({ tokens: 1, cents: 2 }), {
    cost: { tokens: 9 },
  });
  // @ts-expect-error a misspelt unit
  await budget.run('a', (_signal, decision) => decision.adjust({ token: 1 }));
  // @ts-expect-error a unit is no rule
  await budget.reset('a', { rules: ['tokens'] });
  // @ts-expect-error permits have no unit
  concurrency({ limit: 1, unit: 'tokens' });

  const decision = rateLimit({ limiter: budget, cost: { tokens: 9 } }).decision({} as never);
  void decision?.rules.minute.remaining;
  // @ts-expect-error a misspelt name
  void decision?.rules.minutes;
}
