/** Suites that run in a browser. */

import { afterAll, afterEach, beforeAll } from '@jest/globals';
import { eventually } from '../eventually.ts';
import { describeWith } from '../prerequisites.ts';
import type { Browser, Tab } from './driver.ts';
import { BROWSERS, type BrowserName, launchBrowser, missingPrograms } from './launch.ts';

/** Opens a page in a new tab, which is closed when the test ends. */
export type OpenPage = (url: string) => Promise<Tab>;

/** Like `describe`, but without the browser it is skipped, or fails if `CI` is set. */
export function describeWithBrowser(name: BrowserName, subject: string, body: () => void): void {
  const missing = missingPrograms(name);
  const prerequisite = { name: `${missing} on PATH`, isPresent: !missing };
  describeWith(prerequisite, `${subject} in ${BROWSERS[name].title}`, body);
}

/** Runs the browser for as long as the enclosing suite. */
export function pagesIn(name: BrowserName, args: string[] = []): OpenPage {
  let browser: Browser;
  const tabs: Tab[] = [];

  beforeAll(async () => {
    browser = await launchBrowser(name, args);
  });
  afterEach(() => Promise.all(tabs.splice(0).map((tab) => tab.close())));
  afterAll(() => browser?.close());

  return async (url) => {
    const tab = await browser.openTab();
    tabs.push(tab);
    await tab.navigate(url);
    return tab;
  };
}

/** Declares a suite once for each browser that the package's own pages are tested in. */
export function describeInBrowsers(
  subject: string,
  body: (openPage: OpenPage, name: BrowserName) => void,
): void {
  for (const name of ['chromium', 'webkit'] as const) {
    describeWithBrowser(name, subject, () => body(pagesIn(name), name));
  }
}

/** Waits for the JSON that a test's page puts in its `output` element. */
export function reportIn(tab: Tab): Promise<unknown> {
  return eventually(async () => {
    const text = await tab.evaluate("document.querySelector('output:not(:empty)')?.textContent");
    if (!text) {
      throw new Error('The page has reported nothing.');
    }
    return JSON.parse(text as string);
  });
}
