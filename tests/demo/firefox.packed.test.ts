import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer, { type Browser, type Page } from 'puppeteer-core';
import { Folder } from '../command/support/folder.ts';
import { withSite } from '../packaging/support/sites.ts';
import { describeWithTool, findTool } from '../support/tools.ts';
import { buildDemo } from './site.ts';

async function eventually(isDone: () => unknown, what: string) {
  for (let tries = 0; !(await isDone()); tries++) {
    if (tries === 600) {
      throw new Error(`Waited in vain for "${what}".`);
    }
    await sleep(50);
  }
}

// Playwright drives only its own patched Firefox.
describeWithTool('firefox-esr', "the demo's production build in Firefox", () => {
  let folder: Folder;
  let browser: Browser;
  let page: Page;

  beforeAll(async () => {
    folder = new Folder();
    browser = await puppeteer.launch({
      browser: 'firefox',
      executablePath: findTool('firefox-esr'),
      extraPrefsFirefox: {
        'browser.download.folderList': 2,
        'browser.download.dir': folder.path(''),
      },
    });
    page = await browser.newPage();
  });
  afterAll(() => browser?.close());

  async function see(text: string) {
    const shows = `document.body.innerText.includes(${JSON.stringify(text)})`;
    await eventually(() => page.evaluate(shows), text);
  }

  async function choose(selector: string, ...names: string[]) {
    const input = await page.$(selector);
    await input.uploadFile(...names.map((name) => folder.path(name)));
  }

  async function download(selector: string, name: string) {
    await page.click(selector);
    // Firefox makes an empty file first.
    await eventually(() => existsSync(folder.path(name)) && folder.read(name).length > 0, name);
  }

  test('signs with a stored key, verifies, and shows tampering', () =>
    withSite(buildDemo(), async (url) => {
      folder.write('deed.txt', 'Alice pays Bob 10.\n'.repeat(200_000));
      folder.write('changed.txt', 'Alice pays Bob 99.');
      await page.goto(url);
      await page.click('#new-key');
      await see('Make key');
      await page.keyboard.type('alice');
      for (const input of await page.$$('[type=password]')) {
        await input.type('secret');
      }
      await page.keyboard.press('Enter');
      await see('Unlocked');

      await page.reload();
      await see('Locked');
      await choose('#sign-input', 'deed.txt');
      await page.click('#sign-files');
      await see('Unlock key');
      await page.keyboard.type('secret\n');
      await see('1 of 1 file signed.');
      await download('#jobs .primary', 'deed.txt.p7s');
      await download('#save-public-key', 'alice.pub');
      folder.succeed('verify deed.txt --key alice.pub');

      await page.click('[href="#verify"]');
      await see('No verdict yet');
      await choose('#verify-input', 'deed.txt.p7s', 'alice.pub', 'deed.txt');
      await see('Valid signature');
      await choose('#verify-input', 'changed.txt');
      await see('The document has changed');
    }));
});
