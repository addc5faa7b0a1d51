/** Writes the service worker, with the list of the site's files in it. */

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { type Plugin, transformWithOxc } from 'vite';

export const offline: Plugin = {
  name: 'offline',
  apply: 'build',
  generateBundle: {
    order: 'post',
    async handler(_, bundle) {
      // A browser looks for a new version by comparing this script, so any change must show in it.
      const version = createHash('sha256');
      for (const file of Object.values(bundle)) {
        version.update(file.type === 'chunk' ? file.code : file.source);
      }
      const files = Object.keys(bundle).map((name) => (name === 'index.html' ? './' : name));
      const site = { version: version.digest('hex'), files };
      const source = readFileSync(new URL('./service-worker.ts', import.meta.url), 'utf8');
      const { code } = await transformWithOxc(source, 'service-worker.ts');
      this.emitFile({
        type: 'asset',
        fileName: 'service-worker.js',
        source: `const SITE = ${JSON.stringify(site)};\n${code}`,
      });
    },
  },
};
