import { bundle, inlinedModules } from '../packaging/support/bundle.ts';
import { poolWorks, SURVIVES_DEATH } from '../packaging/support/expectations.ts';
import {
  type Site,
  STRICT_POLICY,
  viteSite,
  webpackSite,
  withSite,
  withViteServer,
} from '../packaging/support/sites.ts';
import { describeInBrowsers, reportIn } from '../support/browsers/describe.ts';

const WORKER_SCRIPT = 'picnic-pq/pool/worker';
const DOOMED_WORKER = `onmessage = ({ data }) => {
  if (Array.isArray(data)) throw new Error();
  postMessage('ready');
};`;

async function esbuildSite(page: string): Promise<Site> {
  return {
    '/page.mjs': await bundle(`pool/${page}`),
    '/picnic-web-worker.js': await bundle(WORKER_SCRIPT),
  };
}

describeInBrowsers('the pool', (openPage) => {
  const reportAt = (url: string) => openPage(url).then(reportIn);
  const visit = (site: Site, policy?: string) => withSite(site, reportAt, policy);

  test("uses workers on Vite's dev server", async () => {
    expect(await withViteServer('pool', reportAt)).toEqual(poolWorks('workers'));
  });

  test('uses workers when built by Vite, with nothing of Node', async () => {
    const site = viteSite('pool');
    expect(await visit(site)).toEqual(poolWorks('workers'));
    expect(Object.values(site).join()).not.toMatch(/worker_threads|browser-external|blob:/);
  });

  test.each(['page.mjs', 'page.cjs'])('uses workers when webpack builds %s', async (page) => {
    expect(await visit(webpackSite(`pool/${page}`))).toEqual(poolWorks('workers'));
  });

  test('runs inline when esbuild drops the script', async () => {
    const site = { '/page.mjs': await bundle('pool/page.mjs') };
    expect(await visit(site)).toEqual(poolWorks('inline'));
  });

  test('uses workers when esbuild is given the script, which carries no module', async () => {
    const site = await esbuildSite('page.mjs');
    expect(await visit(site)).toEqual(poolWorks('workers'));
    expect(inlinedModules(site['/picnic-web-worker.js'])).toEqual([]);
  });

  test('runs inline when the policy blocks workers', async () => {
    const report = await visit(
      await esbuildSite('page.mjs'),
      `${STRICT_POLICY}; worker-src 'none'`,
    );
    expect(report).toEqual(poolWorks('inline'));
  });

  test('replaces a worker that dies', async () => {
    const site = { ...(await esbuildSite('dying-worker-page.mjs')), '/doomed.js': DOOMED_WORKER };
    expect(await visit(site)).toEqual(SURVIVES_DEATH);
  });

  test('runs inline in a service worker, which has no Worker and no import()', async () => {
    const site = {
      ...(await esbuildSite('service-worker-page.mjs')),
      '/service-worker.js': await bundle('pool/service-worker.mjs'),
    };
    expect(await visit(site)).toEqual(poolWorks('inline'));
  });
});
