/// <reference types="jest" />
import type { Browser, Locator, Page } from 'playwright-core';
import { faultsOf, launchBrowser } from './browser';
import { serve, stopAll } from './run';

/** The short-link service and its page, as `openPage` last opened them. */
export let service: Awaited<ReturnType<typeof serve>>, page: Page;
let browser: Browser, faults: string[];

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
  faults = faultsOf(page, [service.url]);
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
