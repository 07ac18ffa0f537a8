// Leaves permits held, a caller waiting and a slow call timed, then closes the store when told to.
const { once } = require('node:events');
const { circuitBreaker, concurrency, createLimiter, quotaPacks, redisStore } = require('@headgate/core');
const { rateRules } = require('./rules');

async function main(url) {
  const store = redisStore(url).on('down', () => {});
  const packs = quotaPacks({ name: 'credits', store, by: 'user', free: { limit: 100, per: 'day' } });
  const rules = {
    ...rateRules(100),
    permits: concurrency({ limit: 1, lease: '1h' }),
    packs,
    breaker: circuitBreaker({ slowCall: '1h' }),
  };
  const limiter = createLimiter({ name: 'api', store, by: 'user', rules });

  const holder = await limiter.consume('ann');
  holder.signal.addEventListener('abort', () => {});
  void limiter.consume('ann', { wait: '1h' }).catch(() => {});
  process.send({ allowed: holder.allowed });

  await once(process, 'message');
  const last = await limiter.consume('bob');
  await store.close();
  process.send({ degraded: last.degraded }, () => process.disconnect());
}

void main(process.argv[2]);
