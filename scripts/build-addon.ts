/**
 * Builds the native addon for this machine, with `CC` and `CFLAGS` if they are set. The package
 * ships this script as dist/build-addon.js.
 *
 * `--prebuilt` is for a checkout. It builds the addon that a release would carry, if zig is there,
 * and does not fail without any compiler, because WebAssembly stands in.
 */

import { existsSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildUnlessCurrent, isCurrent } from './binaries/incremental.ts';
import { addonRecipe, PREBUILT, releaseRecipes, type Target, ZIG_CC } from './binaries/recipes.ts';

const { platform, arch, env } = process;

const OWN: Target = {
  name: `${platform}-${arch}`,
  platform,
  arch,
  compiler: env.CC || 'cc',
  flags: env.CFLAGS?.match(/\S+/g) ?? [],
};

function buildInCheckout(): void {
  const isAsReleased = existsSync(ZIG_CC) && !env.CC && !env.CFLAGS;
  const host = (isAsReleased && PREBUILT.find(({ name }) => name === OWN.name)) || OWN;
  const wanted = addonRecipe(host);
  // Packing takes every file that is there, so none may be left from older sources.
  const others = releaseRecipes().filter(({ output }) => output !== wanted.output);
  for (const recipe of [wanted, ...others]) {
    if (!isCurrent(recipe)) {
      rmSync(recipe.output, { force: true });
    }
  }
  try {
    buildUnlessCurrent(wanted);
  } catch (error) {
    console.error(`No addon for ${host.name}: ${(error as Error).message.split('\n')[0]}`);
  }
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
if (process.argv.includes('--prebuilt')) {
  buildInCheckout();
} else {
  try {
    const recipe = addonRecipe(OWN);
    buildUnlessCurrent(recipe);
    console.log(`Built ${recipe.output}.`);
  } catch (error) {
    console.error((error as Error).message);
    process.exitCode = 1;
  }
}
