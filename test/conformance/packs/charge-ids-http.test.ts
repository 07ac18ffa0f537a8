import { rateLimit } from '@headgate/express';
import express from 'express';
import supertest from 'supertest';
import { describeStores } from '../../support/stores';
import { until } from '../../support/until';

describeStores((world) => {
  test('limiters on one request share its id, a retry gets a 409, and a worker refunds them together', async () => {
    const credits = world.packs({ by: 'user', labels: ['route'], free: { limit: 1000, per: 'day' } });
    let billed = 0;
    credits.on('charge', ({ amount }) => (billed += amount));
    const options = {
      store: world.store,
      rules: { credits },
      user: () => 'ann',
      chargeId: (req) => req.get('Id'),
    };
    const gates = [20, 70].map((cost) => rateLimit({ ...options, name: `costs-${cost}`, cost }));
    const app = express().post(
      '/jobs/:status',
      ...gates,
      (req, res) => void res.sendStatus(+req.params.status),
    );
    const post = (status: number, id: string) => supertest(app).post(`/jobs/${status}`).set('Id', id);

    await post(500, 'first').expect(500);
    await until('the failure is refunded', async () => (await credits.balance('ann')).remaining === 1000);
    for (const id of ['first', '', '']) await post(202, id).expect(202);
    const { body } = await post(202, 'first').expect(409);
    expect(body).toMatchObject({ status: 409, error: { code: 'duplicate_request' } });
    await until('three requests are billed', () => billed === 270);
    expect(await credits.adjust('ann', 'first', 0)).toBe(true);
    expect(await credits.usage('ann', { by: 'route' })).toMatchObject([
      { value: 'POST /jobs/:status', used: 180 },
    ]);
  });

  test('a label that no request has, and an id without packs, stop the start-up', () => {
    const credits = world.packs({ by: 'user', labels: ['model'] });
    expect(() => rateLimit({ name: 'a', store: world.store, rules: { credits } })).toThrow(/label: 'model'/);
    expect(() => rateLimit({ limit: 1, window: '1m', chargeId: () => 'x' })).toThrow(/has none/);
  });
});
