import { redisStore } from '@headgate/core';
import { Queue } from 'bullmq';
import { runSample, sampleOf } from '../support/manual';
import { startRedis } from '../support/redis-server';
import { until } from '../support/until';

test("a tenant's jobs over the limit go back to the queue, and hold up nobody else", async () => {
  const redis = await startRedis();
  const connection = { host: '127.0.0.1', port: redis.port };
  const store = redisStore(redis.url, { timeout: '10s' });
  const queue = new Queue('emails', { connection });
  const sent: string[] = [];
  const sample = sampleOf('sockets-and-workers.md', 'Workers').replace('limit: 100', 'limit: 3');
  const { worker } = runSample(sample, { store, connection, sendEmail: async (to) => sent.push(to) });
  try {
    const tenants = [...Array(15).fill('busy'), 'quiet'];
    await queue.addBulk(tenants.map((tenant) => ({ name: 'email', data: { tenant, to: tenant } })));
    await until('all are sent or put off', async () => {
      const { completed, delayed } = await queue.getJobCounts();
      return completed === 4 && delayed === 12;
    });
    expect(sent.sort()).toEqual(['busy', 'busy', 'busy', 'quiet']);
    expect((await queue.getDelayed()).map((job) => job.attemptsMade)).toEqual(Array(12).fill(0));
  } finally {
    await Promise.all([worker.close(), queue.close()]);
    await store.close();
    await redis.stop();
  }
});
