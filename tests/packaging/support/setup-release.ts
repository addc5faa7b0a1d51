import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ZIG_CC } from '../../../scripts/binaries/recipes.ts';
import { root, run } from './project.ts';
import setupPacked, { install } from './setup.ts';

/** Without zig there is no release, and the tests of its addons and provider are skipped. */
export default function setup(): void {
  if (!existsSync(join(root, ZIG_CC))) {
    setupPacked();
    return;
  }
  install(() => {
    run('npm', ['run', 'release'], root);
    return join(root, 'build/release');
  });
}
