/** `npm run release`: leaves what we would publish, and its checksums, in build/release. */

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { buildUnlessCurrent } from './binaries/incremental.ts';
import { releaseRecipes } from './binaries/recipes.ts';

const RELEASE = 'build/release';

/** A release is the same whoever builds it. */
const { CC: _compiler, CFLAGS: _flags, ...env } = process.env;

function run(program: string, ...args: string[]): void {
  execFileSync(program, args, { env, stdio: ['ignore', 2, 2] });
}

function checksumLine(path: string, name: string): string {
  return `${createHash('sha256').update(readFileSync(path)).digest('hex')}  ${name}\n`;
}

run('scripts/install-toolchain.sh', 'release');
const recipes = releaseRecipes();
for (const recipe of recipes) {
  buildUnlessCurrent(recipe);
}

rmSync(RELEASE, { recursive: true, force: true });
mkdirSync(RELEASE, { recursive: true });
run('npm', 'pack', '--silent', '--pack-destination', RELEASE);

const [tarball] = readdirSync(RELEASE);
const checksums = [
  checksumLine(`${RELEASE}/${tarball}`, tarball),
  ...recipes.map(({ output }) => checksumLine(output, `package/${output}`)),
];
writeFileSync(`${RELEASE}/SHA256SUMS`, checksums.join(''));
console.log(`Wrote ${RELEASE}/${tarball}.`);
