/// <reference types="jest" />
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type Locator, type Page } from 'playwright-core';
import { serve, stopAll } from './run';

/** The short-link service and its page, as `openPage` last opened them. */
export let service: Awaited<ReturnType<typeof serve>>, page: Page;
let browser: Browser, faults: string[];

function findChromium(): string {
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    process.env.PATH!.split(delimiter).map((folder) => join(folder, name)),
  );
  const path = process.env.CHROMIUM_PATH || candidates.find(existsSync);
  if (!path) throw new Error('No Chromium on PATH. Install it, or set CHROMIUM_PATH to its executable.');
  return path;
}

export const launchBrowser = (): Promise<Browser> =>
  chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });

/** Gives a test file a browser. A test fails if its page throws, or asks another origin for anything. */
export function useBrowser(): void {
  jest.setTimeout(60_000);
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());
  afterEach(async () => {
    await stopAll();
    await page.close();
    expect(faults).toEqual([]);
  });
}

export async function openPage(env?: Record<string, string>): Promise<void> {
  service = await serve('short-links/main', env);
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
}

export const button = (name: string): Locator => page.getByRole('button', { name });
export const click = (name: string): Promise<void> => button(name).click();
export const shows = (selector: string, text: string): Promise<void> =>
  page.locator(`${selector}:text-is("${text}")`).waitFor();

/** Where the button with this name shows its answer. */
export const output = (name: string): Locator =>
  page.locator('section', { has: button(name) }).locator('output');

/** The lines of a button's answer, once it can be pressed again. */
export async function answer(name: string): Promise<string[]> {
  await page.getByRole('button', { name, disabled: false }).waitFor();
  return (await output(name).innerText()).split('\n');
}

export async function shorten(address: string): Promise<void> {
  await page.getByLabel('Address to shorten').fill(address);
  await click('Shorten');
}

/** The readings on a chart, for each series. */
export const plotted = (id: string): Promise<number[][]> =>
  page.evaluate(
    `Chart.getChart('${id}').data.datasets.map(({ data }) => data.filter((value) => value !== null))`,
  );
