import { rateLimit as expressLimit } from '@headgate/express';
import { rateLimit as koaLimit } from '@headgate/koa';
import cors from 'cors';
import express from 'express';
import Koa from 'koa';
import supertest from 'supertest';
import { runSample, sampleOf } from '../support/manual';

const ORIGIN = 'https://app.example.com';
const EXPOSED = ['Retry-After', 'RateLimit', 'RateLimit-Policy', 'X-Should-Retry'];
const koaCors = jest.requireActual('@koa/cors');

const preflight = (app) =>
  supertest(app).options('/').set({ Origin: ORIGIN, 'Access-Control-Request-Method': 'GET' });
const get = (app) => supertest(app).get('/').set('Origin', ORIGIN);

const apps = {
  'the sample': () =>
    runSample(sampleOf('responses.md', 'CORS').replace('limit: 100', 'limit: 1')).app.use((_req, res) =>
      res.end(),
    ),
  Koa: () =>
    new Koa()
      .use(koaCors({ origin: ORIGIN, exposeHeaders: EXPOSED }))
      .use(koaLimit({ limit: 1, window: '1m' }))
      .use((ctx) => (ctx.body = ''))
      .callback(),
};

test.each(Object.entries(apps))(
  '%s: preflights are free, and the page may read a refusal',
  async (_, build) => {
    const app = build();
    await preflight(app).expect(204);
    await get(app).expect(200);
    await preflight(app).expect(204);
    await get(app)
      .expect(429)
      .expect('Access-Control-Allow-Origin', ORIGIN)
      .expect('Access-Control-Expose-Headers', EXPOSED.join());
  },
);

test('with the limiter first, a preflight counts and the refusal is hidden from the page', async () => {
  const app = express().use(expressLimit({ limit: 1, window: '1m' }), cors({ origin: ORIGIN }));
  await preflight(app).expect(204);
  expect((await get(app).expect(429)).headers).not.toHaveProperty('access-control-allow-origin');
});
