import { describeInBrowsers, reportIn } from '../support/browsers/describe.ts';
import { bundle } from './support/bundle.ts';
import { FORMATS_WORK, WORKS } from './support/project.ts';
import { STRICT_POLICY, withSite } from './support/sites.ts';

describeInBrowsers('a page', (openPage) => {
  /** Serves a bundled page on loopback under `policy`, and returns what it reports. */
  async function visitPage(entry: string, policy: string): Promise<unknown> {
    const html = '<!doctype html><output></output><script type="module" src="/page.js"></script>';
    const site = { '/index.html': html, '/page.js': await bundle(entry) };
    return withSite(site, (url) => openPage(url).then(reportIn), policy);
  }

  test('signs and verifies on the main thread under a strict policy', async () => {
    const report = await visitPage('page.mjs', STRICT_POLICY);
    expect(report).toEqual({ ...WORKS, backend: 'wasm-simd', backends: ['wasm-simd'] });
  });

  test('verifies with the verify entry under a strict policy', async () => {
    const report = await visitPage('verify/page.mjs', STRICT_POLICY);
    expect(report).toEqual({ ...WORKS, backend: 'wasm-simd' });
  });

  test('stores keys, and signs certificates and documents, under a strict policy', async () => {
    expect(await visitPage('formats-import.mjs', STRICT_POLICY)).toEqual(FORMATS_WORK);
  });

  test('is told which directive to add when its policy forbids WebAssembly', async () => {
    expect(await visitPage('page.mjs', "default-src 'self'")).toEqual({
      code: 'ERR_BACKEND_UNAVAILABLE',
      message: expect.stringContaining("'wasm-unsafe-eval'"),
    });
  });
});
