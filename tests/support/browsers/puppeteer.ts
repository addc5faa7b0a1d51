/** Drives Chromium over CDP, and Firefox over WebDriver BiDi. WebKitGTK speaks neither. */

import puppeteer, {
  type ElementHandle,
  type KeyInput,
  type LaunchOptions,
  type Page,
} from 'puppeteer-core';
import type { Launcher, Log, Modifier, Tab } from './driver.ts';

export const launchChromium: Launcher = ({ programs: [executablePath], args, downloads }) =>
  launch({
    executablePath,
    args: process.getuid?.() === 0 ? ['--no-sandbox', ...args] : args,
    downloadBehavior: { policy: 'allow', downloadPath: downloads },
  });

/** It prefers the dark theme, so that axe sees both. */
export const launchFirefox: Launcher = ({ programs: [executablePath], args, downloads }) =>
  launch({
    browser: 'firefox',
    executablePath,
    args,
    extraPrefsFirefox: {
      'browser.download.alwaysOpenPanel': false,
      'browser.download.dir': downloads,
      'browser.download.folderList': 2,
      'layout.css.prefers-color-scheme.content-override': 0,
    },
  });

async function launch(options: LaunchOptions): ReturnType<Launcher> {
  const browser = await puppeteer.launch(options);
  return {
    version: (await browser.version()).replace(/^\D+/, ''),
    openTab: async () => new PuppeteerTab(await browser.newPage()),
    close: () => browser.close(),
  };
}

export class PuppeteerTab implements Tab {
  private readonly errors: string[] = [];
  private readonly requests: string[] = [];

  constructor(readonly page: Page) {
    page.on('pageerror', (error) => this.errors.push(String(error)));
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
    page.on('request', (request) => this.requests.push(request.url()));
  }

  async navigate(url: string) {
    await this.page.goto(url);
  }

  async reload() {
    await this.page.reload();
  }

  evaluate(expression: string) {
    return this.page.evaluate(expression);
  }

  resize(width: number, height: number) {
    return this.page.setViewport({ width, height });
  }

  click(x: number, y: number, count: number) {
    return this.page.mouse.click(x, y, { count });
  }

  async press(key: string, count = 1, modifier?: Modifier) {
    const { keyboard } = this.page;
    if (modifier) {
      await keyboard.down(modifier);
    }
    for (let pressed = 0; pressed < count; pressed++) {
      await keyboard.press(key as KeyInput);
    }
    if (modifier) {
      await keyboard.up(modifier);
    }
  }

  type(text: string) {
    return this.page.keyboard.type(text);
  }

  async upload(selector: string, paths: string[]) {
    const input = (await this.page.$(selector)) as ElementHandle<HTMLInputElement>;
    await input.uploadFile(...paths);
  }

  bringToFront() {
    return this.page.bringToFront();
  }

  async takeLog(): Promise<Log> {
    return { errors: this.errors.splice(0), requests: this.requests.splice(0) };
  }

  close() {
    return this.page.close();
  }
}
