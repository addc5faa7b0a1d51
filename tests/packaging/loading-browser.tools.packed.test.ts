import { copyFileSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeInBrowsers, reportIn } from '../support/browsers/describe.ts';
import { bundle } from './support/bundle.ts';
import { everyEntryWorks } from './support/expectations.ts';
import { inConsumer } from './support/project.ts';
import { viteSite, webpackSite, withSite, withViteServer } from './support/sites.ts';

const DOOMED_VAULT_WORKER = `import '/vault-worker.js';
addEventListener('message', ({ data }) => {
  if (JSON.stringify(data).includes('fatal')) throw new Error();
});`;

const esbuildSite = async (page: string) => ({ '/page.mjs': await bundle(`loading/${page}`) });

describeInBrowsers('loading', (openPage) => {
  /** What the page reports at each of some visits, in one profile. */
  async function reportsAt(url: string, visits = 1): Promise<unknown[]> {
    const tab = await openPage(url);
    const reports = [await reportIn(tab)];
    while (reports.length < visits) {
      await tab.reload();
      reports.push(await reportIn(tab));
    }
    return reports;
  }

  test.each([
    ['Vite', 'workers', () => viteSite('loading')],
    ['webpack', 'workers', () => webpackSite('loading/page.mjs')],
    ['esbuild', 'inline', () => esbuildSite('page.mjs')],
  ])('every entry works when %s builds it, with nothing of Node', async (_, mode, makeSite) => {
    const site = await makeSite();
    expect(await withSite(site, reportsAt)).toEqual([everyEntryWorks('wasm-simd', mode)]);
    expect(Object.values(site).join()).not.toMatch(/["'`]node:|worker_threads|browser-external/);
  });

  test("every entry works on Vite's dev server", async () => {
    // It takes a project's own files only as ES modules. The package is left for Vite to load.
    const folder = mkdtempSync(inConsumer('vite-dev-'));
    const page = await bundle('loading/page.mjs', { packages: 'external' });
    writeFileSync(join(folder, 'page.mjs'), page);
    copyFileSync(inConsumer('loading/index.html'), join(folder, 'index.html'));
    // With this, its cache is apart from those of the servers of other tests.
    writeFileSync(join(folder, 'package.json'), '{}');

    const reports = await withViteServer(folder, reportsAt);
    expect(reports).toEqual([everyEntryWorks('wasm-simd', 'workers')]);
  });

  test('the verify entry and the pool name the directive that a policy lacks', async () => {
    const failure = {
      code: 'ERR_BACKEND_UNAVAILABLE',
      message: expect.stringContaining("'wasm-unsafe-eval'"),
    };
    const site = await esbuildSite('forbidden-page.mjs');
    expect(await withSite(site, reportsAt, "default-src 'self'")).toEqual([[failure, failure]]);
  });

  test('a call to the vault fails when its worker dies, and the next one works', async () => {
    const site = {
      ...(await esbuildSite('dying-vault-page.mjs')),
      '/vault-worker.js': await bundle('picnic-pq/vault/worker'),
      '/doomed.js': DOOMED_VAULT_WORKER,
    };
    const expected = { code: 'ERR_WORKER_FAILED', keysAfterwards: [] };
    expect(await withSite(site, reportsAt)).toEqual([expected]);
  });

  test('IndexedDB refuses a bare Web Crypto key, and keeps a wrapped one', async () => {
    const site = await esbuildSite('stored-key-page.mjs');
    expect(await withSite(site, (url) => reportsAt(url, 2))).toEqual([
      { refusal: 'DataCloneError', stored: ['wrapped'] },
      { valid: true },
    ]);
  });
});
