import { setTimeout as sleep } from 'node:timers/promises';
import { createLimiter } from '@headgate/core';
import { startCluster } from '../support/cluster';
import { startLink } from '../support/link';
import { HOST } from '../support/ports';
import { startSentinel } from '../support/sentinel';
import { until } from '../support/until';
import { forTest } from './support/cleanup';
import { makeClient, NODE_REDIS } from './support/clients';
import { openStore } from './support/store';

describe.each(NODE_REDIS)('$name', ({ library }) => {
  test.each(['createClient', 'createClientPool', 'createCluster', 'createSentinel'] as const)(
    '%s recovers when its connection is reset in the turn in which a call is sent',
    async (factory) => {
      const sentinel = factory === 'createSentinel' ? await forTest(startSentinel()) : undefined;
      const node = sentinel?.primary ?? (await forTest(startCluster({ shards: 1 }))).primaries[0];
      const link = await forTest(startLink(node));
      const { url } = link;
      const nodeAddressMap = (address: string) =>
        address.endsWith(`:${node.port}`) ? { host: HOST, port: link.port } : undefined;
      const options = { url, rootNodes: [{ url }], ...sentinel?.options, nodeAddressMap };
      const client = makeClient({ library, factory, options });
      await client.connect();
      const limiter = createLimiter({
        name: 'api',
        store: openStore(client).store,
        limit: 100,
        window: '1h',
      });
      await limiter.consume('ann', { cost: 40 });

      // After a timer, the event loop reads the reset before it gets to the client's write.
      await sleep(20);
      link.reset();
      await limiter.consume('ann', { cost: 0 });

      await until(
        'Redis decides again',
        async () => !(await limiter.consume('ann', { cost: 0 })).degraded,
        5000,
      );
      expect([(await limiter.peek('bob')).remaining, (await limiter.peek('ann')).remaining]).toEqual([
        100, 60,
      ]);
    },
  );
});
