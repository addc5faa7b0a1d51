/** Drives Chromium over CDP, and Firefox over WebDriver BiDi. Playwright needs a patched Firefox. */

import { mkdtempSync } from 'node:fs';
import puppeteer, { type LaunchOptions, type Page } from 'puppeteer-core';
import { inWorkspace } from '../../packaging/support/project.ts';
import { findTool } from '../../support/tools.ts';
import type { Browser, Log, Tab } from './driver.ts';

export function launchChromium(): Promise<Browser> {
  const downloads = mkdtempSync(inWorkspace('downloads-'));
  return launch(downloads, {
    executablePath: findTool('chromium'),
    args: process.getuid?.() === 0 ? ['--no-sandbox'] : [],
    downloadBehavior: { policy: 'allow', downloadPath: downloads },
  });
}

/** It prefers the dark theme, so that axe sees both. */
export function launchFirefox(): Promise<Browser> {
  const downloads = mkdtempSync(inWorkspace('downloads-'));
  return launch(downloads, {
    browser: 'firefox',
    executablePath: findTool('firefox-esr'),
    extraPrefsFirefox: {
      'browser.download.alwaysOpenPanel': false,
      'browser.download.dir': downloads,
      'browser.download.folderList': 2,
      'layout.css.prefers-color-scheme.content-override': 0,
    },
  });
}

async function launch(downloads: string, options: LaunchOptions): Promise<Browser> {
  const browser = await puppeteer.launch(options);
  return {
    downloads,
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

  async press(key: string, count = 1, modifier?: 'Shift' | 'Control') {
    const { keyboard } = this.page;
    if (modifier) {
      await keyboard.down(modifier);
    }
    for (let pressed = 0; pressed < count; pressed++) {
      await keyboard.press(key);
    }
    if (modifier) {
      await keyboard.up(modifier);
    }
  }

  type(text: string) {
    return this.page.keyboard.type(text);
  }

  async upload(selector: string, paths: string[]) {
    const input = await this.page.$(selector);
    await input.uploadFile(...paths);
  }

  bringToFront() {
    return this.page.bringToFront();
  }

  takeLog(): Log {
    return { errors: this.errors.splice(0), requests: this.requests.splice(0) };
  }

  close() {
    return this.page.close();
  }
}
