import express from 'express';
import supertest from 'supertest';
import { until } from '../support/until';
import { runSample, sampleOf } from '../support/manual';
import { describeStores } from '../support/stores';

const sample = sampleOf('charging.md', 'Who is charged when');

describeStores((world) => {
  test('a translation costs its words, an error nothing, and the whole reservation must fit', async () => {
    const translate = async (text) =>
      text === 'crash' ? Promise.reject(new Error()) : { text, words: +text };
    const { routes, credits } = runSample(`${sample}; exports.credits = credits;`, {
      store: world.store,
      translate,
    });
    const app = express().use((req, _res, next) => next(void Object.assign(req, { user: 'ann' })), routes);

    const steps = [
      ['', 400, 1000],
      ['crash', 500, 1000],
      ['501', 200, 499],
      ['1', 429, 499],
    ] as const;
    for (const [text, status, left] of steps) {
      await supertest(app).post('/translate').type('text').send(text).expect(status);
      await until(`${left} are left`, async () => (await credits.balance('ann')).remaining === left);
    }
  });
});
