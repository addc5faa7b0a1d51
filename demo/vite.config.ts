import type { Plugin, UserConfig } from 'vite';
import { offline } from './offline/plugin.ts';

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

/** Only in the build: the development server injects its styles inline. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: (html) =>
    html.replace(
      '<title>',
      `<meta http-equiv="Content-Security-Policy" content="${POLICY}">\n    <title>`,
    ),
};

export default {
  base: './',
  plugins: [contentSecurityPolicy, offline],
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  // The policy allows no data: URL.
  build: { assetsInlineLimit: 0 },
  // Found late, a worker's dependencies would make the development server reload the page.
  optimizeDeps: { entries: ['index.html'], include: ['idb'] },
} satisfies UserConfig;
