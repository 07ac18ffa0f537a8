// One face over every framework, so that a test is written once and seldom asks which it runs on.
import { expressKit } from './kits/express';
import { fastifyKit } from './kits/fastify';
import { fetchKit } from './kits/fetch';
import { honoKit } from './kits/hono';
import type { Kit } from './kits/kit';
import { koaKit } from './kits/koa';
import { nestKit } from './kits/nest';

export type { App, Feature, Io, Kit } from './kits/kit';

export const EXPRESS_KITS = [
  expressKit('Express 4', jest.requireActual('express4')),
  expressKit('Express 5', jest.requireActual('express')),
];
export const KOA_KITS = [
  koaKit('Koa 2', jest.requireActual('koa2')),
  koaKit('Koa 3', jest.requireActual('koa')),
];
export const EXPRESS_AND_KOA = [...EXPRESS_KITS, ...KOA_KITS];

/** `npm test` runs these on the memory store alone, and leaves the rest to `npm run test:hosts`. */
const SAMPLE = [fastifyKit('Fastify 5', 'fastify'), honoKit(), nestKit('Express', false)];
const OTHERS = [
  fetchKit(),
  fastifyKit('Fastify 4', 'fastify4'),
  nestKit('Express', true),
  nestKit('Fastify', false),
  nestKit('Fastify', true),
];

export const KITS = [...EXPRESS_AND_KOA, ...SAMPLE, ...OTHERS];

/** Whether the jest project that is running covers a framework on a kind of store. */
export function isInSuite(kit: Kit, store: string): boolean {
  const { HOSTS_SUITE } = globalThis as { HOSTS_SUITE?: string };
  const isInMemory = store === 'memory store';
  if (HOSTS_SUITE === 'Nest 10')
    return kit.name.startsWith('Nest') && kit.name.endsWith('after guards') && isInMemory;
  // What differs between versions of Node is the server, and not the store.
  if (HOSTS_SUITE === 'Node 24') return isInMemory && !kit.name.endsWith('before guards');
  const isInMain = EXPRESS_AND_KOA.includes(kit) || (SAMPLE.includes(kit) && isInMemory);
  return HOSTS_SUITE ? !isInMain : isInMain;
}
