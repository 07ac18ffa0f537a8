// One face over every framework, so that a test is written once and seldom asks which it runs on.
import assert from 'node:assert/strict';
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

export const KITS = [
  ...EXPRESS_AND_KOA,
  fastifyKit('Fastify 4', 'fastify4'),
  fastifyKit('Fastify 5', 'fastify'),
  honoKit(),
  fetchKit(),
  nestKit('Express', false),
  nestKit('Express', true),
  nestKit('Fastify', false),
  nestKit('Fastify', true),
];

/**
 * The frameworks that each jest project runs on each kind of store. A store differs only in whether it answers at once,
 * so between them the projects try every framework, and every adapter on both stores, rather than all their pairs.
 */
const SUITES: Record<string, Record<string, string[]>> = {
  main: {
    'memory store': ['Express 4', 'Koa 2', 'Fastify 5', 'Hono 4', 'Nest on Express, after guards'],
    'Redis store': ['Express 5', 'Koa 3'],
  },
  hosts: {
    'memory store': ['Nest on Fastify, before guards'],
    'Redis store': ['Fastify 4', 'fetch handlers', 'Nest on Fastify, after guards'],
  },
  nest10: { 'memory store': ['Nest on Express, before guards'] },
  node24: {
    'memory store': ['Express 5', 'Koa 3', 'fetch handlers'],
    'Redis store': ['Fastify 5', 'Hono 4'],
  },
};

const listed = new Set(Object.values(SUITES).flatMap((stores) => Object.values(stores).flat()));
assert.deepEqual(
  listed,
  new Set(KITS.map(({ name }) => name)),
  'SUITES must name every kit, and nothing else.',
);

/** Whether the jest project that is running covers a framework on a kind of store. */
export function isInSuite(kit: Kit, store: string): boolean {
  const { HTTP_SUITE = 'main' } = globalThis as { HTTP_SUITE?: string };
  return SUITES[HTTP_SUITE][store]?.includes(kit.name) ?? false;
}
