import * as core from '@headgate/core';
import express from 'express';
import supertest from 'supertest';
import { Latch, times, until } from '../http/site';
import { HOUR } from '../support/clock';
import { runSample, sampleOf } from '../support/manual';
import { describeStores } from '../support/stores';

const sample = sampleOf('recipes.md', 'Banning scanners');

describeStores((world) => {
  let pages: Latch;
  let get: (path: string) => Promise<number>;

  beforeEach(() => {
    pages = new Latch();
    const routes = express.Router().get('/page', async (_req, res) => void res.send(await pages.wait()));
    const modules = { '@headgate/core': { ...core, redisStore: () => world.store } };
    const { app } = runSample(sample, { routes }, modules);
    get = async (path) => (await supertest(app).get(path)).status;
  });

  test('25 requests at once earn no ban, even after 20 misses', async () => {
    expect(await Promise.all(times(20, '/typo').map(get))).toEqual(times(20, 404));
    const statuses = Promise.all(times(25, '/page').map(get));
    await until(() => pages.arrived === 25);
    pages.release();
    expect([...(await statuses), await get('/page')]).toEqual(times(26, 200));
  });

  test('the 21st miss bans the address from every route for an hour', async () => {
    pages.release();
    const statuses = await Promise.all(times(25, '/.env').map(get));
    expect(statuses.sort()).toEqual([...times(20, 404), ...times(5, 429)]);
    world.clock.advance(HOUR - 1);
    expect(await get('/page')).toBe(429);
    world.clock.advance(1);
    expect(await get('/page')).toBe(200);
  });
});
