/** What only Chromium lets a driver do. */

import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BLANK_PAGE } from '../support/server.ts';
import { createDatabases } from '../support/storage.ts';
import type { Visitor } from '../support/visitor.ts';
import type { Scenarios } from '../support/visits.ts';

/** What each view shows once it has read fixtures/storage-1.json. The others show nothing of it. */
const STORED = { Authority: 'Dave', Sign: 'note.txt', Keys: 'Carol', Trusted: 'Head office' };

export const chromiumOnly: Scenarios = {
  async 'takes files that are dragged from the disk, and refuses a folder'(visitor) {
    mkdirSync(visitor.folder.path('pictures'));
    await visitor.open('Sign');
    await drag(visitor, 'pictures');
    await visitor.see('That is a folder.');
    await drag(visitor, 'deed', 'note.txt');
    await visitor.see('2 files added.');

    await visitor.open('Verify');
    await drag(visitor, 'deed', 'deed.p7s', 'alice.pub');
    await visitor.verdict('Valid signature');
    await drag(visitor, 'pictures');
    await visitor.see('That is a folder.');
  },

  async 'moves nothing after the first paint, as stored things and verdicts arrive'(visitor) {
    const stored = JSON.parse(readFileSync(join(__dirname, '../fixtures/storage-1.json'), 'utf8'));
    await visitor.tab.resize(390, 664);
    await visitor.behindTheScenes(createDatabases, stored);
    for (const view of ['Authority', 'Sign', 'Keys', 'Trusted', 'Wallet', 'Compare', 'Verify']) {
      await visitor.open(view);
      await visitor.reload();
      await visitor.see(STORED[view] ?? view);
      expect([view, await visitor.run(layoutShift)]).toEqual([view, 0]);
    }
    await drag(visitor, 'deed', 'certified.p7s');
    await visitor.verdict('Unknown signer');
    await drag(visitor, 'alice.pub');
    await visitor.verdict('Say whether');
    expect(await visitor.run(layoutShift)).toBe(0);

    // The measure can fail.
    await visitor.run(() => document.querySelector('h1').style.setProperty('margin-top', '9rem'));
    expect(await visitor.run(layoutShift)).toBeGreaterThan(0);
  },

  async 'locks keys when the page is left for the back/forward cache'(visitor) {
    await visitor.makeKey('alice');
    await visitor.run(() => {
      self.wasCached = true;
    });
    await visitor.tab.navigate(visitor.server.origin + BLANK_PAGE);
    await visitor.tab.page.goBack();
    await visitor.see(/^Locked$/, '#key-list .badge');
    expect(await visitor.run(() => self.wasCached)).toBe(true);
  },
};

/** Runs in the page. It counts all shifts since the page began to load, even those after a click. */
async function layoutShift(): Promise<number> {
  // A shift is recorded once its frame has been drawn.
  for (const wait of [requestAnimationFrame, requestAnimationFrame, requestIdleCallback]) {
    await new Promise((resolve) => wait(resolve));
  }
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: 'layout-shift', buffered: true });
  return observer.takeRecords().reduce((sum, { value }) => sum + value, 0);
}

/** As the system would. */
async function drag({ tab, folder }: Visitor, ...names: string[]): Promise<void> {
  const session = await tab.page.createCDPSession();
  const data = { items: [], files: names.map((name) => folder.path(name)), dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', { type, x: 4, y: 200, data });
  }
}
