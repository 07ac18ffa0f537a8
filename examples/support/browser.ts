import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type Page } from 'playwright-core';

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

/** A list that grows whenever the page throws, breaks its policy or asks any other origin for something. */
export function faultsOf(page: Page, origins: readonly string[]): string[] {
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => {
    if (message.text().includes('Content Security Policy')) faults.push(message.text());
  });
  page.on('request', (request) => {
    if (!origins.some((origin) => request.url().startsWith(origin)))
      faults.push(`Requested ${request.url()}`);
  });
  return faults;
}
