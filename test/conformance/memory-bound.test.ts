import { concurrency, createLimiter, fixedWindow, memoryStore } from '@headgate/core';
import { SECOND } from '../support/clock';
import { type Limiter, World } from '../support/stores';
import { admitted, left } from './helpers';

const MAX_KEYS = 100;
const world = new World((now) => () => memoryStore({ maxKeys: MAX_KEYS, now }));
const hourly = () => world.limiter({ rate: fixedWindow({ limit: 3, window: '1h' }) });
const names = (group: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${group}${index}`);

async function visit(limiter: Limiter, subjects: string[]): Promise<void> {
  for (const subject of subjects) {
    await limiter.consume(subject);
    world.clock.advance(1);
  }
}

/** How many of the subjects still have usage on record. */
async function remembered(limiter: Limiter, subjects: string[]): Promise<number> {
  const remaining = await Promise.all(subjects.map((subject) => left(limiter, subject)));
  return remaining.filter((count) => count < 3).length;
}

test('keeps at most maxKeys subjects, and drops the idlest', async () => {
  const limiter = hourly();
  const subjects = names('visitor', 1000);
  await visit(limiter, subjects);
  expect(await remembered(limiter, subjects)).toBeLessThanOrEqual(MAX_KEYS);
  expect(await remembered(limiter, subjects.slice(-20))).toBe(20);
});

test('drops expired entries before idler ones that still count', async () => {
  const limiter = hourly();
  const brief = createLimiter({ name: 'brief', store: world.store, limit: 3, window: '1s' });
  await visit(limiter, names('old', 20));
  await visit(brief, names('brief', 80));
  world.clock.advance(2 * SECOND);
  await visit(limiter, names('new', 50));
  expect(await remembered(limiter, names('old', 20))).toBe(20);
});

test('a flood of new subjects frees nobody who is being refused', async () => {
  const limiter = hourly();
  await admitted(limiter, 4, 'refused');
  await limiter.block('blocked', '1h');
  await visit(limiter, names('visitor', 1000));
  expect((await limiter.consume('refused')).reason).toBe('limit');
  expect((await limiter.consume('blocked')).reason).toBe('blocked');
});

test('stays bounded when every subject is being refused', async () => {
  const limiter = hourly();
  const subjects = names('refused', 1000);
  for (const subject of subjects) await admitted(limiter, 4, subject);
  expect(await remembered(limiter, subjects)).toBeLessThanOrEqual(MAX_KEYS);
});

test('never drops granted packs or held permits, even beyond maxKeys', async () => {
  const credits = world.packs();
  const paid = world.limiter({ credits, slots: concurrency({ limit: 1 }) }, { name: 'paid' });
  const customers = names('customer', 2 * MAX_KEYS);
  for (const customer of customers) await credits.grant(customer, { id: 'p', limit: 5, per: 'total' });
  await visit(paid, customers);
  await visit(hourly(), names('visitor', 1000));
  for (const customer of customers) {
    expect((await paid.peek(customer)).rules).toMatchObject({
      credits: { remaining: 4 },
      slots: { remaining: 0 },
    });
  }
});

test('a store full of refused subjects still counts a new one', async () => {
  const limiter = hourly();
  for (const subject of names('refused', MAX_KEYS)) await limiter.consume(subject, { cost: 3 });
  await visit(limiter, names('refused', MAX_KEYS));
  await visit(limiter, ['new', 'new', 'new']);
  expect((await limiter.consume('new')).allowed).toBe(false);
});

describe('a store large enough to be split into shards', () => {
  const maxKeys = 40_000;
  const large = new World((now) => () => memoryStore({ maxKeys, now }));

  test('loses nothing until it is full, then keeps the recent, the refused and the granted', async () => {
    const limiter = large.limiter({ rate: fixedWindow({ limit: 3, window: '1h' }) });
    const packs = large.packs();
    await packs.grant('customer', { id: 'order', limit: 5, per: 'total' });
    for (let call = 0; call < 4; call++) await limiter.consume('offender');
    const subjects = names('user', 3 * maxKeys);
    const early = subjects.slice(0, maxKeys - 2);

    await visit(limiter, early);
    expect(await remembered(limiter, early)).toBe(early.length);

    await visit(limiter, subjects.slice(early.length));
    expect(await remembered(limiter, subjects)).toBeLessThan(maxKeys);
    expect(await remembered(limiter, subjects.slice(-maxKeys / 2))).toBe(maxKeys / 2);
    expect((await limiter.consume('offender')).allowed).toBe(false);
    expect((await packs.balance('customer')).remaining).toBe(5);
  });
});
