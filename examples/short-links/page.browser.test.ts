import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type Page } from 'playwright-core';
import { serve, stopAll } from '../support/run';

jest.setTimeout(60_000);

function findChromium() {
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    process.env.PATH!.split(delimiter).map((folder) => join(folder, name)),
  );
  const path = process.env.CHROMIUM_PATH || candidates.find(existsSync);
  if (!path) throw new Error('No Chromium on PATH. Install it, or set CHROMIUM_PATH to its executable.');
  return path;
}

let browser: Browser, page: Page, service, faults: string[];

beforeAll(async () => {
  browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-gpu', '--disable-quic'],
  });
});
afterAll(() => browser?.close());

beforeEach(async () => {
  service = await serve('short-links/main');
  page = await browser.newPage();
  faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => {
    if (message.text().includes('Content Security Policy')) faults.push(message.text());
  });
  page.on('request', (request) => {
    if (!request.url().startsWith(service.url)) faults.push(`Requested ${request.url()}`);
  });
  await page.goto(service.url);
  await shows('#balance', '20');
});

afterEach(async () => {
  await stopAll();
  await page.close();
  expect(faults).toEqual([]);
});

const click = (name) => page.getByRole('button', { name }).click();
const shows = (selector, text) => page.locator(`${selector}:text-is("${text}")`).waitFor();
const answers = async (title) =>
  (await page.locator('#log li', { hasText: title }).first().innerText()).split('\n').slice(1);

/** The readings on a chart, for each series. */
const plotted = (id): Promise<number[][]> =>
  page.evaluate(
    `Chart.getChart('${id}').data.datasets.map(({ data }) => data.filter((value) => value !== null))`,
  );
const sum = (values) => values.reduce((total, value) => total + value, 0);

test('a burst shows as allowed and refused calls', async () => {
  await click('Say hello 15 times');
  expect((await answers('GET /hello')).slice(0, 2)).toEqual([
    '10 × 200 OK',
    expect.stringMatching(/429 by hello, retry in/),
  ]);
  await shows('#refused', '5');
  expect((await plotted('calls-chart')).map(sum)).toEqual([10, 5]);
});

test('guessing passwords is cut off after five', async () => {
  await click('Guess 8 passwords');
  expect((await answers('POST /login'))[0]).toBe('5 × 401 Wrong username or password.');
  await shows('#refused', '3');
});

test("links spend the chosen account's balance, and a pack adds to it", async () => {
  await page.getByLabel('Account').selectOption('demo-pro');
  await click('Create 10 links');
  await shows('#balance', '10');
  await click('Buy a pack');
  await shows('#balance', '35');
  expect((await plotted('balance-chart')).map((series) => series.at(-1))).toEqual([10, 25]);
  await page.getByLabel('Account').selectOption('demo-free');
  await shows('#balance', '20');
});

test('three of five exports run, and their permits come back', async () => {
  await click('Start 5 exports');
  expect(await answers('POST /exports')).toEqual(['3 × 200 OK', '2 × 429 by export.slots, retry in 1 s']);
  await shows('#permits', '0 of 3');
  expect(Math.max(...(await plotted('permits-chart'))[0])).toBe(3);
});

test('breaking the upstream opens the circuit, and repairing it closes it', async () => {
  await click('Break the upstream');
  await shows('#toggle-scanner', 'Repair the upstream');
  await click('Scan 6 links');
  await shows('#circuit', 'open');
  expect((await answers('POST /scans'))[0]).toBe('3 × 502 The scanner failed.');
  await click('Repair the upstream');
  await shows('#circuit', 'half-open');
  await click('Scan 6 links');
  await shows('#circuit', 'closed');
  expect([...new Set((await plotted('circuit-chart'))[0])]).toEqual([0, 2, 1]);
});

test('the four algorithms are drawn call by call', async () => {
  await page.locator('#algorithms .row').first().waitFor();
  const totals = { fixedWindow: 20, slidingWindow: 10, slidingCounter: 14, tokenBucket: 16 };
  for (const [name, total] of Object.entries(totals)) {
    const row = page.locator('#algorithms .row', { hasText: name });
    expect(await row.locator('.call.allowed').count()).toBe(total);
    expect(await row.locator('.total').innerText()).toBe(`${total} of 40`);
  }
});

test('an address is shortened, and markup in its place stays text', async () => {
  const shorten = async (text) => {
    await page.getByLabel('Address to shorten').fill(text);
    await click('Shorten');
  };
  await shorten('<img src=x onerror=alert(1)>');
  expect(await answers('<img src=x onerror=alert(1)>')).toEqual([
    expect.stringContaining('starts with http'),
  ]);
  expect(await page.locator('#log img').count()).toBe(0);

  await shorten(`${service.url}/hello`);
  await page.locator('#log a').click();
  await page.waitForURL(`${service.url}/hello`);
});

test('the page says when the service has stopped', async () => {
  expect(await service.stop('SIGINT')).toMatchObject({ code: 0 });
  await shows('#connection', 'The service is unreachable.');
});

test('the page fits a phone', async () => {
  await page.setViewportSize({ width: 375, height: 700 });
  await page.reload();
  await page.locator('#algorithms .row').first().waitFor();
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(375);
});
