import type { Decision } from '@headgate/core';
import { HeadgateModule, RateLimit, RateLimitDecision } from '@headgate/nest';
import { Controller, Get, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { Store } from './main.js';

export { RateLimit as rateLimit };

export async function listen(name: string, store: Store) {
  @Controller()
  class Home {
    @Get()
    @RateLimit({ name, by: ['userOrIp', 'route'], limit: 2, window: '1h' })
    show(@RateLimitDecision() { remaining, degraded }: Decision) {
      return { remaining, degraded };
    }
  }

  const global = { name: `${name}-all`, limit: 100, window: '1h' } as const;
  @Module({ imports: [HeadgateModule.forRoot({ store, global })], controllers: [Home] })
  class Root {}

  const app = await NestFactory.create(Root, { logger: ['error'] });
  return app.listen(0, '127.0.0.1');
}
