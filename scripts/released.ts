/** The last release, built from git history, for tests and benchmarks to hold today's code against. */

import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const RELEASED_COMMIT = '05b0767';

const root = fileURLToPath(new URL('..', import.meta.url));

/** A shallow clone, or a copy without git, lacks it. */
export function hasReleasedCommit(): boolean {
  return spawnSync('git', ['cat-file', '-e', RELEASED_COMMIT], { cwd: root }).status === 0;
}

/**
 * Runs its own build once, and gives its folder. It finds its tools and dependencies among ours,
 * which is why `@noble/hashes` is a development dependency.
 */
export function buildReleased(script: 'build' | 'prepare' = 'build'): string {
  const folder = join(root, 'build/released', RELEASED_COMMIT, script);
  const doneMark = join(folder, 'built');
  if (!existsSync(doneMark)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    const input = execFileSync('git', ['archive', RELEASED_COMMIT], {
      cwd: root,
      maxBuffer: 2 ** 28,
    });
    execFileSync('tar', ['-x', '--exclude=tests'], { cwd: folder, input });
    execFileSync('npm', ['run', '--silent', script], { cwd: folder, stdio: ['ignore', 2, 2] });
    writeFileSync(doneMark, '');
  }
  return folder;
}
