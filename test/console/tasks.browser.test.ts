import { source as axeSource } from 'axe-core';
import {
  apps,
  button,
  confirm,
  dialog,
  eachAnswers,
  open,
  page,
  send,
  shows,
  tab,
  useConsole,
} from './browser';
import { Client } from './support';

useConsole();

const card = (name) => page.locator('section', { has: page.getByRole('heading', { name, exact: true }) });

test('from the chart to a refused customer, whose limit is lifted, restored and reset', async () => {
  expect(await send('/api?org=acme', 5)).toEqual([200, 200, 200, 429, 429]);
  await open();
  await shows('2 refused (40%)');
  await page.getByRole('link', { name: 'org acme' }).click();
  await shows(/Refused: the limit of “hourly” is used up\. A call can pass again in (1 hour|59 minutes)/);
  await shows('3 of 3 used');

  await button('Change limits: api').click();
  await page.getByLabel('Factor').fill('100');
  await page.getByLabel('Why').fill('launch day');
  await dialog().getByRole('button', { name: 'Add override' }).dblclick();
  await shows('3 of 300 used');
  await eachAnswers('/api?org=acme', 200);
  expect(await button(/^Remove/).count()).toBe(1);

  await button(/^Remove/).dblclick();
  await confirm('Remove');
  await eachAnswers('/api?org=acme', 429);

  await button('Reset: hourly for org acme').click();
  await confirm('Reset');
  await shows('Allowed: a call that costs up to 3');
  await eachAnswers('/api?org=acme', 200);

  await tab('History');
  await shows('launch day');
  expect(await page.locator('.row p:first-child').allInnerTexts()).toEqual([
    'ana reset org acme under hourly in api',
    'ana removed an override from api, org acme: hourly × 100',
    'ana added an override to api, org acme: hourly × 100, for 1 hour',
  ]);
});

test('a range is banned by keyboard alone, and an exact address is exempted from it', async () => {
  await send('/login');
  await open('#overrides', apps[1]);
  await button('Add an override').press('Enter');
  await page.locator('dialog input:focus').waitFor();
  await page.keyboard.type('127.0.0.0/33');
  await shows('Only the attribute “address” takes a range.');
  await dialog().getByLabel('Limiter').pressSequentially('login');
  await dialog().getByLabel('Effect').pressSequentially('B');
  await page.getByLabel('Why').press('Enter');
  await shows('Use an address, or a range');
  await dialog().getByRole('textbox', { name: 'address' }).fill(' 127.0.0.0/24 ');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await shows('1 override in force');
  expect(await page.locator(':focus').innerText()).toBe('Add an override');
  await eachAnswers('/login', 'blocked');

  await page.keyboard.type('/127.0.0.1\n');
  await shows('Refused: blocked by an override from ana.');
  await button('Change limits: login').click();
  await dialog().getByLabel('Effect').selectOption('exempt');
  await dialog().getByRole('button', { name: 'Add override' }).dblclick();
  await shows('Applies: address 127.0.0.1 exempt from');
  await shows('No effect: address 127.0.0.0/24 blocked');
  await eachAnswers('/login', 200);

  const ops = new Client(`${apps[0].url}/ops/console`, { cookie: 'user=bo' });
  const many = { limiter: await ops.idOf('api'), effect: { factor: 2 } };
  await Promise.all(
    Array.from({ length: 30 }, (_, org) => ops.call('addOverride', { ...many, subject: { org: `o${org}` } })),
  );
  await tab('Overrides');
  await button('Next').press('Enter');
  await shows('26 to 32 of 32');
  expect(await page.locator(':focus').innerText()).toBe('Next');
  await page.getByLabel('Filter by').fill('ana blocked');
  await shows('1 override found');
});

test('packs are granted and revoked, and what affects everybody is confirmed', async () => {
  await send('/pay', 2);
  expect(await send('/reports?org=acme', 3)).toEqual([200, 200, 429]);
  await open('#lookup');
  await page.getByLabel('Id or address').fill(' acme ');
  await button('Look up').click();
  await shows('Refused: no credits are left under “credits”.');

  await button(/^Grant a pack/).click();
  await page.getByLabel('Credits', { exact: true }).fill('1,000');
  await page.getByLabel("pack's id").fill('sorry');
  await dialog().getByRole('button', { name: 'Grant' }).dblclick();
  await shows('1,000 left of 1,000 in total');
  expect(await send('/reports?org=acme', 2)).toEqual([200, 200]);
  await button(/^Revoke/).click();
  await confirm('Revoke');
  expect(await send('/reports?org=acme', 2)).toEqual([429, 429]);

  await button(/^Grant a pack/).click();
  await page.getByLabel('Credits', { exact: true }).fill('7');
  await page.getByLabel("pack's id").fill('sorry');
  await page.keyboard.press('Enter');
  await dialog().getByText('has had a pack with that id').waitFor();
  expect(await page.getByLabel('Credits', { exact: true }).inputValue()).toBe('7');
  await page.keyboard.press('Escape');

  await button(/^Hold open/).click();
  await dialog().getByRole('button', { name: 'Hold open' }).click();
  await page.locator('input[type=checkbox]:focus').waitFor();
  expect(await send('/pay', 2)).toEqual([200, 200]);
  await page.getByLabel("refuses everybody's calls to payments").check();
  await confirm('Hold open');
  expect(await send('/pay', 2)).toEqual([503, 503]);

  await tab('Traffic');
  await card('Needs attention').getByRole('button', { name: 'Close circuit' }).click();
  await page.getByLabel('I understand').check();
  await confirm('Close circuit');
  expect(await send('/pay', 2)).toEqual([200, 200]);
});

test('a secret key is found in one process and banned in the other, and is never in the page or its address', async () => {
  const key = `sk_live_${'Zq8Lm2Xw7Rt4Vb9N'.repeat(6)}c3f1`;
  await send(`/keyed?apiKey=${key}`, 4);
  await open();
  const link = await page.getByRole('link', { name: '…c3f1#' }).getAttribute('href');
  await open(link, apps[1]);
  await shows('3 of 3 used');
  await button('Block: keyed').click();
  await confirm('Block');
  await eachAnswers(`/keyed?apiKey=${key}`, 'blocked');

  await tab('Traffic');
  await page.getByLabel('Look up an id or address').fill(key);
  await page.keyboard.press('Enter');
  await shows('Refused: blocked by an override from ana.');
  expect(page.url() + (await page.content())).not.toContain('Zq8Lm2');

  await page.getByRole('search').getByRole('textbox').fill('sk_unused_Zq8Lm2');
  await page.keyboard.press('Enter');
  await shows('This id may be a secret');
  expect(page.url() + (await page.content())).not.toContain('Zq8Lm2');
});

test('a new screen does not take the keyboard from an operator who has begun to type there', async () => {
  await open('#lookup');
  await button('Look up').waitFor();
  // The search box gets the keyboard in the moment that it appears, which no slower step could do.
  await page.evaluate(`new MutationObserver((_, observer) => {
    const box = document.querySelector('header input');
    if (box) observer.disconnect();
    box?.focus();
  }).observe(document.body, { childList: true, subtree: true })`);

  await tab('Traffic');
  await page.waitForFunction('document.title.startsWith("Traffic")');

  expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Look up an id or address');
});

test('every screen fits a phone, passes an accessibility check, and shows markup as text', async () => {
  const org = `<img src=x onerror=alert(1)>${'W'.repeat(80)}`;
  await send(`/api?org=${encodeURIComponent(org)}`, 4);
  await send('/search', 2);
  await page.setViewportSize({ width: 360, height: 700 });
  async function check(text) {
    await shows(text);
    await page.evaluate(axeSource);
    const { violations } = await page.evaluate('axe.run()');
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth <= innerWidth')).toBe(true);
    expect(await page.locator('main img, dialog img').count()).toBe(0);
  }
  await open();
  await check(org);
  await page.getByRole('link', { name: 'api', exact: true }).click();
  await check('Most allowed');
  await page.emulateMedia({ colorScheme: 'dark' });
  await card('Most refused').getByRole('link').click();
  await check('3 of 3 used');
  await button('Block: api').click();
  await page.getByLabel('Why').fill('<img src=y>');
  await check('For whom');
  await confirm('Block');
  for (const [name, text] of [
    ['Overrides', '<img src=y>'],
    ['Processes', 'shedding'],
    ['History', '<img src=y>'],
  ]) {
    await tab(name);
    await check(text);
  }

  await page.goto(`${apps[0].url}/ops/view/#overrides`);
  await check('Read-only');
  expect(await page.getByRole('button').count()).toBe(0);
});

test('no repeated press passes a warning about a range, and with large text on a phone all is in reach', async () => {
  await send('/login');
  await page.setViewportSize({ width: 360, height: 640 });
  await open('#overrides');
  await page.evaluate('document.documentElement.style.fontSize = "200%"');
  await button('Add an override').click();
  await dialog().getByLabel('Limiter').selectOption({ label: 'login' });
  await dialog().getByLabel('Effect').selectOption('block');
  for (const [range, warning] of [
    ['2001:db8::1', 'An IPv6 client is a whole network'],
    ['::ffff:0:0/96', 'This covers every IPv4 address'],
  ]) {
    await dialog().getByRole('textbox', { name: 'address' }).fill(range);
    await page.keyboard.press('Enter');
    await shows(warning);
    await dialog().getByRole('button', { name: 'Block' }).click();
    await page.locator('.confirmation input:focus').waitFor();
  }
  expect(await send('/login')).toEqual([200]);
  const isCutOff = (node) => node.scrollWidth > node.clientWidth;
  for (const part of await page.locator('html, nav, dialog form, .dialog-body').all())
    expect(await part.evaluate(isCutOff)).toBe(false);
  await page.getByLabel('I have read this').check();
  await confirm('Block');
  await eachAnswers('/login', 'blocked');
});
