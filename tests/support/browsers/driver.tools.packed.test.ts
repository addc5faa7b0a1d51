/** A driver that lost errors would let every scenario pass. */

import { withSite } from '../../packaging/support/sites.ts';
import { eventually } from '../eventually.ts';
import { describeInBrowsers } from './describe.ts';

const PAGE = `self.misbehave = () => {
  setTimeout(() => { throw new Error('thrown'); });
  setTimeout(() => Promise.reject(new Error('rejected')));
  console.error('logged');
  document.body.append(Object.assign(new Image(), { src: 'data:,blocked' }));
};`;

describeInBrowsers('the driver', (openPage) => {
  test("logs a page's errors and requests", () =>
    withSite({ '/page.mjs': PAGE }, async (url) => {
      const tab = await openPage(url);
      await tab.evaluate('misbehave()');
      const seen: string[] = [];
      await eventually(async () => {
        const { errors, requests } = await tab.takeLog();
        seen.push(...errors, ...requests);
        for (const fault of [/thrown/, /rejected/, /logged/, /img-src|default-src/, /page\.mjs$/]) {
          expect(seen).toContainEqual(expect.stringMatching(fault));
        }
      });
    }));
});
