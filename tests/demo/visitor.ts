import { readFileSync } from 'node:fs';
import type { Browser, Page } from 'playwright-core';
import { Folder } from '../command/support/folder.ts';
import { type Site, withSite } from '../packaging/support/sites.ts';

export const PASSPHRASE = 'correct horse battery staple';

const AXE = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');

/** The markup is the same on both, so the second needs only the rule for colours. */
const SCREENS = [
  { width: 320, colorScheme: 'dark' },
  { width: 1100, colorScheme: 'light', runOnly: ['color-contrast'] },
];

/** Someone at the demo, with a folder for their files. */
export class Visitor {
  readonly folder = new Folder();

  constructor(readonly page: Page) {}

  press(name: string): Promise<void> {
    return this.page.getByRole('button', { name, exact: true }).click();
  }

  open(view: string): Promise<void> {
    return this.page.getByRole('link', { name: view }).click();
  }

  /** Waits until the text shows. */
  see(text: string | RegExp): Promise<void> {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  choose(input: string, ...names: string[]): Promise<void> {
    const paths = names.map((name) => this.folder.path(name));
    return this.page.setInputFiles(input, paths);
  }

  /** Drags files from the disk, as the system would. */
  async drop(...names: string[]): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    const files = names.map((name) => this.folder.path(name));
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', { type, x: 100, y: 200, data });
    }
  }

  async fill(fields: Record<string, string>): Promise<void> {
    for (const [label, value] of Object.entries(fields)) {
      await this.page.getByRole('dialog').getByLabel(label, { exact: true }).fill(value);
    }
  }

  /** Saves what a button downloads, and gives its name. */
  async download(button: string): Promise<string> {
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.press(button)]);
    await file.saveAs(this.folder.path(file.suggestedFilename()));
    return file.suggestedFilename();
  }

  async makeKey(name: string): Promise<void> {
    await this.press('New key');
    await this.fill({ Name: name, Passphrase: PASSPHRASE, 'Passphrase again': PASSPHRASE });
    await this.press('Make key');
    await this.page.getByRole('dialog').waitFor({ state: 'detached' });
    await this.see('Unlocked');
  }

  /** Waits for a verdict with this text, and gives all that it says. */
  async verdict(text: string): Promise<string> {
    const card = this.page.locator('#verdict', { hasText: text });
    return card.innerText();
  }

  /** The page as it is now, on a dark phone and on a wide light screen. */
  async expectAccessible(): Promise<void> {
    if (!(await this.page.evaluate(() => 'axe' in globalThis))) {
      await this.page.evaluate(AXE);
    }
    for (const { width, colorScheme, runOnly } of SCREENS) {
      await this.page.setViewportSize({ width, height: 800 });
      await this.page.emulateMedia({ colorScheme });
      const found = await this.page.evaluate(
        async (options) => {
          const { violations } = await axe.run(options);
          return {
            violations: violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html])),
            scrollsSideways: document.documentElement.scrollWidth > innerWidth,
          };
        },
        { runOnly, preload: false, resultTypes: ['violations'] },
      );
      expect(found).toEqual({ violations: [], scrollsSideways: false });
    }
  }
}

/** A visit in a fresh profile. It fails on any error, breach of the policy or foreign request. */
export function visit(browser: Browser, site: Site, act: (visitor: Visitor) => Promise<void>) {
  return withSite(site, async (url) => {
    const profile = await browser.newContext();
    profile.setDefaultTimeout(30_000);
    const faults: string[] = [];
    profile.on('weberror', (fault) => faults.push(fault.error().message));
    profile.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    profile.on('request', (request) => {
      const { origin, pathname, search } = new URL(request.url());
      if (origin !== new URL(url).origin || !(pathname + search in site) || request.postData()) {
        faults.push(`A request for ${request.url()}`);
      }
    });
    try {
      const page = await profile.newPage();
      await page.goto(url);
      await act(new Visitor(page));
      expect(faults).toEqual([]);
    } finally {
      await profile.close();
    }
  });
}
