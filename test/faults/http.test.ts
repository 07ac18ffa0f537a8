import { once } from 'node:events';
import { concurrency, quotaPacks } from '@headgate/core';
import { rateLimit } from '@headgate/express';
import express from 'express';
import request from 'supertest';
import { HOST } from '../support/ports';
import { rateRules } from './programs/rules';
import { afterTest } from './support/cleanup';
import { FROZEN, KILLED, OUT_OF_MEMORY, READ_ONLY, startScene } from './support/faults';
import { openStore, times } from './support/store';

test.each([FROZEN, KILLED, OUT_OF_MEMORY, READ_ONLY])(
  'no false 429 or 500 while Redis is $name',
  async (fault) => {
    const scene = await startScene();
    const { store, untilUp } = openStore(scene.redis.url);
    const packs = quotaPacks({ name: 'credits', store, by: 'ip', free: { limit: 100, per: 'month' } });
    const ok = (_req: unknown, res: express.Response) => void res.send('ok');
    const server = express()
      .get('/rates', rateLimit({ name: 'rates', store, rules: rateRules(20) }), ok)
      .get('/scarce', rateLimit({ name: 'scarce', store, rules: rateRules(3) }), ok)
      .get(
        '/paid',
        rateLimit({ name: 'paid', store, rules: { packs, permits: concurrency({ limit: 100 }) } }),
        ok,
      )
      .listen(0, HOST);
    afterTest(() => once(server.close(), 'close'));
    await once(server, 'listening');
    const statuses = (path: string, count: number) =>
      times(count, async () => (await request(server).get(path)).status);
    expect([await statuses('/rates', 1), await statuses('/paid', 1)]).toEqual([[200], [200]]);

    await fault.begin(scene);
    expect(await Promise.all([statuses('/rates', 10), statuses('/paid', 10)])).toEqual([
      Array(10).fill(200),
      Array(10).fill(503),
    ]);
    await request(server).get('/paid').expect(503).expect('Retry-After', '1');
    expect((await statuses('/scarce', 4)).sort()).toEqual([200, 200, 200, 429]);

    await fault.end(scene);
    await untilUp();
    // One call before the outage and ten during it leave nine.
    expect((await statuses('/rates', 10)).sort()).toEqual([...Array(9).fill(200), 429]);
    await request(server).get('/paid').expect(200);
    expect(await packs.balance(HOST)).toMatchObject({ remaining: 98 });
  },
);
