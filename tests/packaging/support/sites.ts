/** Builds the consumer's pages with each bundler, and serves them on loopback. */

import { spawn } from 'node:child_process';
import { on } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { listenOnFreshPort } from '../../support/ports.ts';
import { inConsumer, inWorkspace, root, run, runTool } from './project.ts';

/** The contents of files, by the path of their URL. */
export type Site = Record<string, string>;

type Visit<Result> = (url: string) => Promise<Result>;

export const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

const PAGE = '<!doctype html><script type="module" src="/page.mjs"></script>';
const TYPES = { '.html': 'text/html', '.css': 'text/css', '.svg': 'image/svg+xml' };

export function contentTypeOf(path: string): string {
  return TYPES[extname(path)] ?? 'text/javascript';
}

function readSite(directory: string): Site {
  const files = readdirSync(directory, { recursive: true, encoding: 'utf8' }).filter((name) =>
    statSync(join(directory, name)).isFile(),
  );
  return Object.fromEntries(
    files.map((name) => [`/${name}`, readFileSync(join(directory, name), 'utf8')]),
  );
}

export function viteSite(folder: string): Site {
  const directory = mkdtempSync(inWorkspace('vite-'));
  runTool('vite', ['build', folder, '--outDir', directory], inConsumer());
  return readSite(directory);
}

export function webpackSite(entry: string): Site {
  const directory = mkdtempSync(inWorkspace('webpack-'));
  const args = [require.resolve('webpack'), `./${entry}`, directory];
  run(process.execPath, ['build-with-webpack.cjs', ...args], inConsumer());
  // Webpack's default output is a classic script.
  const html = '<!doctype html><script defer src="/page.mjs"></script>';
  return { ...readSite(directory), '/index.html': html };
}

/** A site with no page of its own gets one that loads /page.mjs. */
export async function withSite<Result>(site: Site, visit: Visit<Result>, policy = STRICT_POLICY) {
  const files = { '/index.html': PAGE, ...site };
  const server = createServer(({ url }, response) => {
    response.writeHead(url in files ? 200 : 404, {
      'Content-Security-Policy': policy,
      'Content-Type': contentTypeOf(url),
    });
    response.end(files[url]);
  });
  const port = await listenOnFreshPort(server);
  try {
    return await visit(`http://127.0.0.1:${port}/index.html`);
  } finally {
    server.close();
  }
}

export async function withViteServer<Result>(folder: string, visit: Visit<Result>) {
  const args = [folder, '--host', '127.0.0.1', '--port', '0'];
  const env = { ...process.env, NODE_ENV: 'development', NO_COLOR: '1', FORCE_COLOR: undefined };
  const vite = spawn(join(root, 'node_modules/.bin/vite'), args, { cwd: inConsumer(), env });
  try {
    for await (const [output] of on(vite.stdout, 'data', { close: ['end'] })) {
      const url = /http:\/\/127\.0\.0\.1:\d+/.exec(output)?.[0];
      if (url) {
        return await visit(url);
      }
    }
    throw new Error('Vite ended without serving.');
  } finally {
    vite.kill();
  }
}
