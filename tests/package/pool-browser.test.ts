import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { describeWithTool, findTool } from '../support/tools.ts';
import { bundle, inlinedModules } from './support/bundle.ts';
import { poolWorks, SURVIVES_DEATH } from './support/pool.ts';
import { inConsumer, inWorkspace, root, run, runTool } from './support/project.ts';

/** The contents of files, by the path of their URL. */
type Site = Record<string, string>;

const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const WORKER_SCRIPT = 'picnic-pq/pool/worker';
const DOOMED_WORKER = `onmessage = ({ data }) => {
  if (Array.isArray(data)) throw new Error();
  postMessage('ready');
};`;

function readSite(directory: string): Site {
  const files = readdirSync(directory, { recursive: true, encoding: 'utf8' }).filter((name) =>
    statSync(join(directory, name)).isFile(),
  );
  return Object.fromEntries(
    files.map((name) => [`/${name}`, readFileSync(join(directory, name), 'utf8')]),
  );
}

async function esbuildSite(page: string): Promise<Site> {
  return {
    '/page.mjs': await bundle(`pool/${page}`),
    '/picnic-web-worker.js': await bundle(WORKER_SCRIPT),
  };
}

describeWithTool('chromium', 'the pool in Chromium', () => {
  let browser: Browser;

  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findTool('chromium') });
  });

  afterAll(() => browser?.close());

  async function reportAt(url: string): Promise<unknown> {
    const page = await browser.newPage();
    try {
      await page.goto(url);
      return JSON.parse(await page.textContent('output'));
    } finally {
      await page.close();
    }
  }

  /** Serves the site on loopback under `policy`, and returns what its page reports. */
  async function visit(site: Site, policy = STRICT_POLICY): Promise<unknown> {
    const files = { '/index.html': readFileSync(inConsumer('pool/index.html')), ...site };
    const server = createServer(({ url }, response) => {
      response.writeHead(url in files ? 200 : 404, {
        'Content-Security-Policy': policy,
        'Content-Type': url.endsWith('.html') ? 'text/html' : 'text/javascript',
      });
      response.end(files[url]);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    try {
      return await reportAt(`http://127.0.0.1:${server.address().port}/index.html`);
    } finally {
      server.close();
    }
  }

  test("uses workers on Vite's dev server", async () => {
    const args = ['pool', '--host', '127.0.0.1', '--port', '0'];
    const env = { ...process.env, NODE_ENV: 'development', NO_COLOR: '1', FORCE_COLOR: undefined };
    const vite = spawn(join(root, 'node_modules/.bin/vite'), args, { cwd: inConsumer(), env });
    try {
      let url: string | undefined;
      for await (const [output] of on(vite.stdout, 'data')) {
        url = /http:\/\/127\.0\.0\.1:\d+/.exec(output)?.[0];
        if (url) {
          break;
        }
      }
      expect(await reportAt(url)).toEqual(poolWorks('workers'));
    } finally {
      vite.kill();
    }
  });

  test('uses workers when built by Vite, with nothing of Node', async () => {
    const directory = inWorkspace('vite-site');
    runTool('vite', ['build', 'pool', '--outDir', directory], inConsumer());
    const site = readSite(directory);
    expect(await visit(site)).toEqual(poolWorks('workers'));
    expect(Object.values(site).join()).not.toMatch(/worker_threads|browser-external|blob:/);
  });

  test.each(['page.mjs', 'page.cjs'])('uses workers when webpack builds %s', async (page) => {
    const directory = inWorkspace(`webpack-${page}`);
    const args = [require.resolve('webpack'), `./pool/${page}`, directory];
    run(process.execPath, ['pool/build-with-webpack.cjs', ...args], inConsumer());
    // Webpack's default output is a classic script.
    const html = '<!doctype html><script defer src="/page.mjs"></script>';
    const site = { ...readSite(directory), '/index.html': html };
    expect(await visit(site)).toEqual(poolWorks('workers'));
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
