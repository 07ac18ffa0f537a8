import { createLimiter, quotaPacks, redisStore } from '@headgate/core';
import { source as axeSource } from 'axe-core';
import { DAY } from '../support/clock';
import { button, confirm, open, page, redis, send, shows, useConsole } from './browser';

useConsole();

const card = (name) => page.locator('section', { has: page.getByRole('heading', { name, exact: true }) });

/** Gives acme 70 days of use up to today, in a ledger with all its books on. */
async function keepBooks() {
  const today = Date.now();
  let now = today - 69 * DAY;
  const store = redisStore(redis.url, { timeout: '10s', now: () => now });
  const tokens = quotaPacks({ name: 'tokens', store, by: 'org', labels: ['route', 'model'], history: 25 });
  const limiter = createLimiter({ name: 'chat', store, by: 'org', rules: { tokens } });
  await tokens.grant('acme', { id: 'plan', limit: 700, per: 'week', startsAt: now, rollover: 1000 });
  await tokens.grant('acme', { id: 'overage', limit: Infinity, per: 'month' });
  await tokens.grant('acme', { id: 'next-year', limit: 5000, per: 'total', startsAt: today + 365 * DAY });
  for (let day = 69; day >= 0; day--) {
    now = today - day * DAY;
    const [route, cost] = day % 2 ? ['<b>POST /chat</b>', 120] : ['GET /models', 40];
    await limiter.consume({ org: 'acme', route, model: 'large' }, { cost, chargeId: `req-${day}` });
  }
  await tokens.adjust('acme', 'req-0', 30);
  await limiter.top('allowed');
  await store.close();
}

test("from a look-up to an account's packs, usage, statements and history", async () => {
  await keepBooks();
  await open('#lookup?is.org=acme');
  await page.locator('a[href*="ledger=tokens"]').click();
  await card('Packs, in spending order')
    .getByText('left of 1,700 (700 per week, and 1,000 carried over)')
    .waitFor();
  await shows(/Renews on .*; carries over up to 1,000/);
  await shows('0 used this month, with no ceiling');
  await shows('yet to start');

  await card('Usage').getByText('2,750 units').waitFor();
  await card('Usage').getByText('<b>POST /chat</b>').waitFor();
  const chart = page.getByRole('img', { name: 'Units used on each day' }).locator('.u-over');
  const { width } = await chart.boundingBox();
  await chart.hover({ position: { x: width - 3, y: 20 } });
  await shows(/^\d+ \w+: 30$/);
  await button('model').click();
  await card('Usage').getByText('large').waitFor();
  await button('Last 365 days').click();
  await card('Usage').getByText('5,590 units').waitFor();
  await card('Usage').getByText('2,750').waitFor();

  expect(await card('Statements').getByRole('listitem').count()).toBe(9);
  await card('Statements').getByText('plan: 600 used of 700').waitFor();
  await card('History').getByText('Refunded 10 to plan').waitFor();
  await card('History').getByRole('button', { name: 'Older' }).click();
  await card('History').getByText('No. 64,').waitFor();
  await card('History').getByRole('button', { name: 'Newer' }).click();
  await button('Revoke: next-year').click();
  await confirm('Revoke');
  await card('History').getByText('Revoked next-year').waitFor();

  await page.evaluate(axeSource);
  expect(await page.evaluate('axe.run().then(({ violations }) => violations.map(({ id }) => id))')).toEqual(
    [],
  );
  await page.setViewportSize({ width: 360, height: 740 });
  await page.waitForFunction('document.documentElement.scrollWidth <= innerWidth');
});

test('a ledger with no books says how to turn them on, and an unknown one is named', async () => {
  await send('/reports?org=acme');
  await open('#account?ledger=credits&is.org=acme');
  await shows('1 left of 2 per month');
  await shows(/keeps no usage.*labels/);
  await shows(/keeps no history/);
  await open('#account?ledger=credit&is.org=acme');
  await page
    .getByRole('alert')
    .getByText(/ledger.*credits/)
    .waitFor();
});
