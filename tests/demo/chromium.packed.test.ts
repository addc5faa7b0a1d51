import { type Browser, chromium } from 'playwright-core';
import { type Site, STRICT_POLICY } from '../packaging/support/sites.ts';
import { describeWithTool, findTool } from '../support/tools.ts';
import * as keys from './keys.ts';
import * as showcases from './showcases.ts';
import * as signing from './signing.ts';
import { buildDemo } from './site.ts';
import * as verifying from './verifying.ts';
import { visit } from './visitor.ts';

describeWithTool('chromium', "the demo's production build in Chromium", () => {
  let browser: Browser;
  let site: Site;

  beforeAll(async () => {
    site = buildDemo();
    browser = await chromium.launch({
      executablePath: findTool('chromium'),
      ignoreDefaultArgs: ['--disable-back-forward-cache'],
    });
  });
  afterAll(() => browser?.close());

  test('carries the strict policy, before anything that it governs', () => {
    const [beforeResources] = site['/index.html'].split(/<(?:script|link)/);
    expect(beforeResources).toContain(`"Content-Security-Policy" content="${STRICT_POLICY}"`);
  });

  test.each([
    ['signs before and after a reload, and the command agrees', signing.signsInTwoVisits],
    ['imports, locks, backs up, deletes, restores and picks keys', signing.managesKeys],
    ['locks keys when the page is left for the cache', keys.locksOnLeaving],
    ["shows a dialog's failure despite Escape", keys.showsFailuresDespiteEscape],
    ['stops when another tab has deleted the picked key', keys.signsWithNoOtherKey],
    ['leaves the focus on Delete when that is cancelled', keys.keepsFocusOnDelete],
    ['restores a damaged key, and says why an import fails', keys.explainsImports],
    ['refuses a blank name, and clamps a long one', keys.boundsNames],
    ['goes on after a cancelled file and an unreadable one', signing.cancelsAndGoesOn],
    ['stays on the page when a file is dropped where none belongs', signing.ignoresStrayDrops],
    ['says so where there can be no vault', signing.saysWhenKeysCannotBeKept],
    ["verifies the command's signature, knowing files by content", verifying.verifiesInAnyOrder],
    ['says what was tampered with', verifying.showsTampering],
    ['withdraws a verdict when a file is replaced', verifying.showsNoStaleVerdict],
    ['verifies with a root, and keeps hostile names as text', verifying.keepsNamesAsText],
    ['lets no drop replace the trusted key', verifying.keepsTheTrustedKey],
    ['names the root that vouches, and its fingerprint', verifying.namesTheRoot],
    ['says why a file is of no use', verifying.saysWhyNothingWasChecked],
    ['scrolls to the verdict on a phone', verifying.bringsTheVerdictIntoView],
    ['turns an edited payment invalid', showcases.checksTheInbox],
    ['times and charts all twelve sets', showcases.comparesAllSets],
  ])('%s', (_, act) => visit(browser, site, act));
});
