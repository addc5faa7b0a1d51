/** Starts the browsers that are installed on this machine, headless. */

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import type { BrowserName } from '../options.ts';

export interface Tab {
  readonly name: BrowserName;
  readonly version: string;
  evaluate(expression: string): Promise<unknown>;
  /** Closes its browser too. */
  close(): Promise<void>;
}

/** What Playwright's and Puppeteer's browsers have in common. */
interface Browser {
  version(): string | Promise<string>;
  newPage(): Promise<{
    goto(url: string): Promise<unknown>;
    evaluate(expression: string): Promise<unknown>;
  }>;
  close(): Promise<void>;
}

export const launchChromium = () =>
  chromium.launch({ executablePath: findProgram('chromium', 'google-chrome') });

const LAUNCHERS: Record<BrowserName, () => Promise<Browser>> = {
  chromium: launchChromium,

  // Playwright drives only its own patched Firefox.
  firefox: () =>
    puppeteer.launch({ browser: 'firefox', executablePath: findProgram('firefox-esr', 'firefox') }),
};

export async function openTab(name: BrowserName, url: string): Promise<Tab> {
  const browser = await LAUNCHERS[name]();
  try {
    const page = await browser.newPage();
    await page.goto(url);
    return {
      name,
      version: (await browser.version()).replace(/^\D+/, ''),
      evaluate: (expression) => page.evaluate(expression),
      close: () => browser.close(),
    };
  } catch (error) {
    await browser.close();
    throw error;
  }
}

function findProgram(...names: string[]): string {
  const directories = (process.env.PATH ?? '').split(delimiter);
  const candidates = names.flatMap((name) => directories.map((directory) => join(directory, name)));
  const program = candidates.find(existsSync);
  if (program === undefined) {
    throw new Error(`Put ${names.join(' or ')} on PATH, or choose the other one with --browser`);
  }
  return program;
}
