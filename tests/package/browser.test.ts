import { once } from 'node:events';
import { createServer } from 'node:http';
import { type Browser, chromium } from 'playwright-core';
import { describeWithTool, findTool } from '../support/tools.ts';
import { bundle } from './support/bundle.ts';
import { FORMATS_WORK, WORKS } from './support/project.ts';

const PAGE = '<!doctype html><output></output><script type="module" src="/page.js"></script>';
const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

describeWithTool('chromium', 'a page in Chromium', () => {
  let browser: Browser;

  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findTool('chromium') });
  });

  afterAll(() => browser?.close());

  /** Serves a bundled page on loopback under `policy`, and returns what it reports. */
  async function visitPage(entry: string, policy: string): Promise<unknown> {
    const script = await bundle(entry);
    const server = createServer((request, response) => {
      const isScript = request.url === '/page.js';
      response.setHeader('Content-Security-Policy', policy);
      response.setHeader('Content-Type', isScript ? 'text/javascript' : 'text/html');
      response.end(isScript ? script : PAGE);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const page = await browser.newPage();
    try {
      await page.goto(`http://127.0.0.1:${server.address().port}/`);
      return JSON.parse(await page.textContent('output:not(:empty)'));
    } finally {
      await page.close();
      server.close();
    }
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
