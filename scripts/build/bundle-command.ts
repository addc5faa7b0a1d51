import { chmodSync } from 'node:fs';
import type { Plugin } from 'esbuild';
import { bundle } from './bundle.ts';

const COMMAND = 'dist/cjs/command/main.cjs';
const ADDON_LOADER_FOLDER = "require('node:path').join(__dirname, '../engine/native')";

/** Node does not load these for itself, and most runs of the command use none of them. */
const SLOW_BUILT_INS = /^node:(child_process|crypto|net|os|readline\/promises|tty)$/;

/** Each is the text of a WebAssembly module, which goes unused where the addon loads. */
const MODULE_TEXTS = /^\.\/picnic-(simd|scalar)\.js$/;

/**
 * Most of a short run went on finding and linking a hundred modules. So the command is one file,
 * and CommonJS, which spares Node starting its loader of ES modules.
 */
export async function bundleCommand(): Promise<void> {
  await bundle(COMMAND, {
    entryPoints: ['dist/esm/command/main.js'],
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    // Node scans the whole text at every start.
    minify: true,
    supported: {
      // Node checks each such literal against Unicode's tables, even in code that never runs.
      // esbuild defers those that have a property outside of square brackets.
      'regexp-unicode-property-escapes': false,
      // It becomes `require`.
      'dynamic-import': false,
    },
    // The addon is looked for only by code that lies in its own folder of the package.
    banner: { js: `'use strict';\nconst addonLoaderFolder = ${ADDON_LOADER_FOLDER};` },
    define: { 'import.meta.dirname': 'addonLoaderFolder' },
    plugins: [loadOnFirstUse()],
  });
  // npm sets this only when it links the command, which `npx` in a checkout does just once.
  chmodSync(COMMAND, 0o755);
}

/** Puts a stand-in before each costly module, which requires it when an export is first read. */
function loadOnFirstUse(): Plugin {
  const namespace = 'on-first-use';
  const standIn = (path: string, names: string[]) => ({ path, namespace, pluginData: names });

  return {
    name: namespace,
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /./, namespace }, ({ path }) => ({ path, external: true }));
      onResolve({ filter: SLOW_BUILT_INS }, async ({ path }) =>
        standIn(path, Object.keys((await import(path)).default)),
      );
      onResolve({ filter: MODULE_TEXTS }, ({ path }) =>
        standIn(path.replace(/^\.\/(.*)\.js$/, '../generated/node/$1.cjs'), ['text']),
      );
      onLoad({ filter: /./, namespace }, ({ path, pluginData: names }) => ({
        contents: `
          for (const name of ${JSON.stringify(names)}) {
            const get = () => require('${path}')[name];
            Object.defineProperty(exports, name, { enumerable: true, get });
          }`,
      }));
    },
  };
}
