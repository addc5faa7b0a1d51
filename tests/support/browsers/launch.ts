/** Starts a browser that is installed on this machine, with a new profile and no visible window. */

import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import type { Browser, Launcher } from './driver.ts';
import { launchChromium, launchFirefox } from './puppeteer.ts';
import { launchWebKit } from './webkit.ts';

interface Kind {
  readonly title: string;
  /** The programs that it needs on PATH, each under any of its names. */
  readonly programs: string[][];
  readonly launch: Launcher;
}

export const BROWSERS = {
  chromium: {
    title: 'Chromium',
    programs: [['chromium', 'google-chrome']],
    launch: launchChromium,
  },
  firefox: { title: 'Firefox', programs: [['firefox-esr', 'firefox']], launch: launchFirefox },
  webkit: { title: 'WebKit', programs: [['WebKitWebDriver'], ['Xvfb']], launch: launchWebKit },
} satisfies Record<string, Kind>;

export type BrowserName = keyof typeof BROWSERS;

const findAny = (names: string[]) =>
  names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);

/** As it should read in "needs ...". Empty if the browser can start. */
export function missingPrograms(name: BrowserName): string {
  const missing = BROWSERS[name].programs.filter((names) => !findAny(names));
  return missing.map((names) => names.join(' or ')).join(' and ');
}

/** `args` go on the browser's command line. */
export async function launchBrowser(name: BrowserName, args: string[] = []): Promise<Browser> {
  const missing = missingPrograms(name);
  if (missing) {
    throw new Error(`${BROWSERS[name].title} needs ${missing} on PATH`);
  }
  const programs = BROWSERS[name].programs.map(findAny) as string[];
  const directory = mkdtempSync(join(tmpdir(), `picnic-pq-${name}-`));
  const downloads = join(directory, 'downloads');
  const remove = () => rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
  mkdirSync(downloads);
  try {
    const browser = await BROWSERS[name].launch({ programs, args, directory, downloads });
    return { ...browser, downloads, close: () => browser.close().finally(remove) };
  } catch (error) {
    remove();
    throw error;
  }
}
