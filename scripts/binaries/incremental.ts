/** Builds a file from the C sources, unless it was already built from the same ones. */

import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { filesUnder } from '../c/core.ts';
import { compileNative, type NativeBuild } from '../c/native.ts';

const stampOf = ({ output }: NativeBuild): string => `${output}.inputs`;

function digestOfInputs(build: NativeBuild): string {
  const digest = createHash('sha256').update(JSON.stringify(build));
  const inCheckout = existsSync('scripts/c')
    ? [...filesUnder('scripts/c', /\.ts$/), 'scripts/install-toolchain.sh']
    : [];
  const files = [...filesUnder('core', /\.[ch]$/), ...inCheckout, fileURLToPath(import.meta.url)];
  for (const file of files) {
    digest.update(readFileSync(file));
  }
  return digest.digest('hex');
}

export function isCurrent(build: NativeBuild): boolean {
  return (
    existsSync(build.output) &&
    existsSync(stampOf(build)) &&
    readFileSync(stampOf(build), 'utf8') === digestOfInputs(build)
  );
}

export function buildUnlessCurrent(build: NativeBuild): void {
  if (isCurrent(build)) {
    return;
  }
  if (spawnSync(build.compiler, ['--version']).status !== 0) {
    throw new Error(`There is no C compiler named ${build.compiler}. Install one, or set CC.`);
  }
  const inputs = digestOfInputs(build);
  // Linkers write a file's name into it, and leave other files beside it.
  const folder = `${build.output}.${process.pid}`;
  const output = `${folder}/${basename(build.output)}`;
  try {
    compileNative({ ...build, output });
    renameSync(output, build.output);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  writeFileSync(stampOf(build), inputs);
}
