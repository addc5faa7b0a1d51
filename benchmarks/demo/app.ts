/** The app's production build, open in Chromium. */

import { fileURLToPath } from 'node:url';
import type { ElementHandle, Page } from 'puppeteer-core';
import { build, preview } from 'vite';
import type { Browser } from '../../tests/support/browsers/driver.ts';
import { launchBrowser } from '../../tests/support/browsers/launch.ts';
import type { PuppeteerTab } from '../../tests/support/browsers/puppeteer.ts';

export async function withApp(work: (page: Page, version: string) => Promise<void>): Promise<void> {
  const root = fileURLToPath(new URL('../../demo', import.meta.url));
  await build({ root, logLevel: 'warn' });
  const server = await preview({ root, preview: { host: '127.0.0.1', port: 0 } });
  let browser: Browser | undefined;
  try {
    browser = await launchBrowser('chromium');
    const { page } = (await browser.openTab()) as PuppeteerTab;
    await page.goto(server.resolvedUrls?.local[0] as string);
    await work(page, browser.version);
  } finally {
    await browser?.close();
    await server.close();
  }
}

/** Waits for the element with this ARIA role and name. */
export function find(page: Page, role: string, name: string): Promise<ElementHandle> {
  return page.locator(`::-p-aria([role="${role}"][name="${name}"])`).waitHandle();
}

/** By keyboard, since the app ignores a quick second click on one spot. */
export async function press(page: Page, name: string, role = 'button'): Promise<void> {
  await (await find(page, role, name)).press('Enter');
}

export async function fill(page: Page, label: string, text: string): Promise<void> {
  await (await find(page, 'textbox', label)).asLocator().fill(text);
}

export async function choose(page: Page, path: string): Promise<void> {
  const input = await page.locator('.drop-zone input').waitHandle();
  await input.uploadFile(path);
}
