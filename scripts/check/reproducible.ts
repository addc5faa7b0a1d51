/**
 * `npm run check -- reproducible [FILE...]`: each addon, and the provider, has the same bytes when it
 * is built again in another folder, with an empty cache. A FILE is a name such as win32-x64.node.
 */

import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { Argument, program } from 'commander';
import { buildUnlessCurrent } from '../binaries/incremental.ts';
import { releaseRecipes } from '../binaries/recipes.ts';
import type { NativeBuild } from '../c/native.ts';

function bytesOf(recipe: NativeBuild): Buffer {
  buildUnlessCurrent(recipe);
  return readFileSync(recipe.output);
}

const nameOf = ({ output }: NativeBuild): string => basename(output);
const all = releaseRecipes();
const names = program.addArgument(new Argument('[file...]').choices(all.map(nameOf))).parse().args;
const recipes = all.filter((recipe) => names.length === 0 || names.includes(nameOf(recipe)));
const firstBuilds = recipes.map(bytesOf);

const elsewhere = mkdtempSync(join(tmpdir(), 'picnic-pq-'));
try {
  cpSync('core', join(elsewhere, 'core'), { recursive: true });
  for (const tools of ['.toolchain', 'node_modules']) {
    symlinkSync(join(process.cwd(), tools), join(elsewhere, tools));
  }
  process.chdir(elsewhere);
  process.env.ZIG_GLOBAL_CACHE_DIR = join(elsewhere, 'cache');
  for (const [at, recipe] of recipes.entries()) {
    const isSame = bytesOf(recipe).equals(firstBuilds[at]);
    console.log(`${recipe.output}: ${isSame ? 'the same bytes' : 'OTHER BYTES'}`);
    process.exitCode ||= isSame ? 0 : 1;
  }
} finally {
  rmSync(elsewhere, { recursive: true });
}
