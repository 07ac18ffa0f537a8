// An app that was written for express-rate-limit. It sends itself three requests at a limit of two.
import { randomUUID } from 'node:crypto';
import type { AddressInfo } from 'node:net';
import { redisStore } from '@headgate/core';
import byDefault, { ipKeyGenerator, type Options, rateLimit } from '@headgate/express/compat';
import express from 'express';

const store = redisStore(process.env.REDIS_URL!, { prefix: randomUUID(), timeout: '10s' });
const options: Partial<Options> = { store, max: 2, keyGenerator: (req) => ipKeyGenerator(req.ip!) };

const app = express().use(rateLimit(), byDefault(options), (_req, res) => void res.end());
const server = app.listen(0, '127.0.0.1', async () => {
  const answers = [];
  while (answers.length < 3) {
    const { status, headers } = await fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
    answers.push(`${status} ${headers.get('x-ratelimit-remaining')}`);
  }
  console.log(JSON.stringify(answers));
  server.close();
  await store.close();
});
