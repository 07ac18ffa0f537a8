import {
  circuitBreaker,
  concurrency,
  fixedWindow,
  slidingCounter,
  slidingWindow,
  tokenBucket,
} from '@headgate/core';
import { createOperator } from '@headgate/core/operator';
import { rateLimit } from '@headgate/express';
import { rateLimit as compat } from '@headgate/express/compat';
import express from 'express';
import supertest from 'supertest';
import { exported } from '../conformance/packs/support';
import { openConsole } from '../console/support';
import { useRedis, World } from '../support/stores';
import { until } from '../support/until';
import { API, FINGERPRINT, KEY, keysWith } from './support';

const redis = useRedis();
const world = new World(redis.backend, { realTime: true });

/** Every secret here has this part, and so have their longer and odder forms. */
const PART = 'Zq8Lm2Xw';
const hourly = { limit: 2, window: '1h' } as const;

test('a run that uses every feature sends no secret to Redis, and shows none', async () => {
  const commands: string[] = [];
  const monitor = await redis.client().duplicate().connect();
  await monitor.monitor((line) => commands.push(line));
  const shown: unknown[] = [];
  const packs = world.packs({
    by: 'apiKey',
    secret: true,
    free: { limit: 50, per: 'day' },
    labels: ['email', 'apiKey'],
    history: 10,
  });
  const rules = {
    fixed: fixedWindow({ ...hourly, blockFor: '1h' }),
    log: slidingWindow({ ...hourly, limit: () => 2, by: ['apiKey', 'route'], blockFor: '1h' }),
    counter: slidingCounter({ ...hourly, by: 'email' }),
    bucket: tokenBucket({ capacity: 9, refill: 1, per: '1h', by: 'org' }),
    slots: concurrency({ limit: 9 }),
    breaker: circuitBreaker({ by: 'apiKey' }),
    packs,
  };
  const limiter = world.limiter(rules, { by: 'apiKey', secret: ['email'] });
  const ops = await openConsole({ store: world.peer() });

  for (const apiKey of [KEY, `é{${KEY}}`, KEY.repeat(10)]) {
    const subject = { apiKey, route: 'GET /', email: `${apiKey}@example.com`, org: apiKey.length };
    await packs.grant(apiKey, { id: 'paid', limit: 10, per: 'total' });
    await limiter.run(subject, (_signal, decision) => decision.adjust(1), { chargeId: 'job' });
    shown.push(await packs.usage(apiKey, { by: 'email' }), await packs.history(apiKey));
    for (let call = 0; call < 3; call++) await (await limiter.consume(subject)).settle('failure');
    await limiter.block({ apiKey }, '1h');
    shown.push(await limiter.peek(subject), await limiter.top('refused'));
    shown.push(await limiter.override({ apiKey, org: 7 }, { block: true, note: `${apiKey} has leaked` }));

    const target = await ops.call('conceal', { subject: { '': apiKey } });
    const named = { subject: { apiKey } };
    shown.push(target, await ops.call('inspect', target), await ops.call('inspect', named));
    shown.push(await ops.call('conceal', named));
    await ops.call('addOverride', { limiter: API, ...named, effect: { factor: 2 } });
    await ops.call('reset', { limiter: API, rule: 'fixed', ...named, note: `for ${apiKey}` });
    await ops.call('holdCircuit', { limiter: API, rule: 'breaker', ...named, for: '1h' });
    await ops.call('closeCircuit', { limiter: API, rule: 'breaker', ...named });
    await ops.call('grant', { ledger: 'credits', ...named, id: 'gift', limit: 5, per: 'total' });
    await ops.call('revoke', { ledger: 'credits', ...named, id: 'gift' });
    await limiter.removeOverride((await limiter.overrides())[0].id);
  }
  // To a limiter that has no secrets, this one might be the name of an organisation.
  world.limiter({ packs: world.packs({ name: 'seats', by: 'org' }) }, { name: 'plain' });
  const [unused, operator] = [`sk_never_used_${PART}`, createOperator(world.store)];
  await operator.limiters();
  const typed = { subject: { '': unused } };
  shown.push(await ops.call('conceal', typed), await ops.call('inspect', typed));
  const refusals = [operator.reset(API, unused), operator.previewErase(unused), operator.erase(unused)];
  shown.push(await Promise.all(refusals.map((change) => change.catch(({ message }) => message))));
  await world.packs({ name: 'copy', by: 'apiKey', secret: true }).import(packs.export());

  const options = { store: world.store, keyGenerator: (req) => req.get('X-Key'), limit: 1 };
  const middlewares = [
    rateLimit({ ...options, name: 'main', window: '1h' }),
    compat({ ...options, name: 'compat' }),
  ];
  for (const middleware of middlewares) {
    const app = express().use(middleware as any, (_req, res) => void res.end());
    for (const status of [200, 429])
      shown.push((await supertest(app).get('/').set('X-Key', KEY).expect(status)).headers);
    expect(await middleware.limiter.top('refused')).toMatchObject([{ subject: { key: FINGERPRINT } }]);
  }
  shown.push(
    await exported(packs),
    await ops.call('history'),
    await ops.call('limiter', { limiter: API, span: '5m' }),
  );
  await redis.command('ECHO', 'the end');
  await until('the monitor has caught up', () => commands.some((line) => line.includes('the end')));
  monitor.destroy();

  expect(commands.filter((line) => line.includes(PART)).map((line) => line.slice(0, 300))).toEqual([]);
  expect(await keysWith(PART, redis)).toEqual([]);
  expect(JSON.stringify(shown)).not.toContain(PART);
});
