/** What only Chromium lets a driver do. */

import { mkdirSync } from 'node:fs';
import { BLANK_PAGE } from '../support/server.ts';
import type { Visitor } from '../support/visitor.ts';
import type { Scenarios } from '../support/visits.ts';

export const chromiumOnly: Scenarios = {
  async 'takes files that are dragged from the disk, and refuses a folder'(visitor) {
    mkdirSync(visitor.folder.path('pictures'));
    await visitor.open('Sign');
    await visitor.see('No key yet');
    await drag(visitor, 'pictures');
    await visitor.see('That is a folder.');
    await drag(visitor, 'deed', 'note.txt');
    await visitor.see('2 files added.');

    await visitor.open('Verify');
    await drag(visitor, 'deed', 'deed.p7s', 'alice.pub');
    await visitor.verdict('Valid signature');
    await drag(visitor, 'pictures');
    await visitor.see('That is a folder.');
    await visitor.verdict('Not checked');
  },

  async 'locks keys when the page is left for the back/forward cache'(visitor) {
    await visitor.open('Sign');
    await visitor.makeKey('alice');
    await visitor.run(() => {
      self.wasCached = true;
    });
    await visitor.tab.navigate(visitor.server.origin + BLANK_PAGE);
    await visitor.tab.page.goBack();
    await visitor.see(/^Locked$/, '.key .badge');
    expect(await visitor.run(() => self.wasCached)).toBe(true);
  },
};

/** As the system would. */
async function drag({ tab, folder }: Visitor, ...names: string[]): Promise<void> {
  const session = await tab.page.createCDPSession();
  const data = { items: [], files: names.map((name) => folder.path(name)), dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', { type, x: 4, y: 200, data });
  }
}
